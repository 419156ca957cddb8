import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname } from 'node:path';
import send from 'send';
import { unescapeUri } from '../viewer/model/sources/file-names.js';
import { checkReadable, isSideFile } from './disk-file.js';
import { modelRoutes, routeOf } from './model-routes.js';

const LOOPBACK = '127.0.0.1';
/** A page of another site can reach loopback by rebinding its own name, but it sends that name. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** Serves the viewer, the models among `files` and their side files. Returns the page's address. */
export async function serveViewer(
  viewerFolder: string,
  files: string[],
  port = 0,
): Promise<{ url: string; server: Server }> {
  for (const file of files) await checkReadable(file);
  // A shell's * brings the side files along.
  const models = files.filter((file) => !isSideFile(file));
  if (files.length > 0 && models.length === 0) throw new Error(`${files[0]} is not a model`);
  const routes = await modelRoutes(models);
  // Other users of this machine can reach loopback too, but cannot guess this.
  const prefix = `/files-${randomBytes(12).toString('hex')}`;

  const server = createServer((request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    if (!OWN_HOST.test(request.headers.host ?? '')) return refuse(response, 403);
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405);
    const [path] = request.url!.split('?');
    if (!path.startsWith(prefix))
      return void send(request, path, { root: viewerFolder }).pipe(response);
    const file = routes.get(unescapeUri(path.slice(prefix.length)));
    if (file) sendModelFile(request, response, file);
    else refuse(response, 404);
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`port ${port} is in use`) : error;
  });

  const url = new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}`);
  for (const model of models) {
    const route = routeOf(model).split('/').map(encodeURIComponent).join('/');
    url.searchParams.append('model', prefix + route);
  }
  return { url: url.href.replaceAll('%2F', '/'), server };
}

/** As plain bytes, so that no file runs as a page of this origin. */
function sendModelFile(request: IncomingMessage, response: ServerResponse, file: string): void {
  response.setHeader('Content-Type', 'application/octet-stream');
  const options = { root: dirname(file), dotfiles: 'allow' } as const;
  send(request, encodeURIComponent(basename(file)), options).pipe(response);
}

function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status).end();
}
