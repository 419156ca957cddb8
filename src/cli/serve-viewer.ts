import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname } from 'node:path';
import send from 'send';
import { DECODER_ROUTES, unescapeUri } from '../models/index.js';
import { checkReadable, isSideFile } from './disk-file.js';
import { installedFile } from './installed-file.js';
import { modelRoutes, routeOf } from './model-routes.js';

const LOOPBACK = '127.0.0.1';
/** A page of another site can reach loopback by rebinding its own name, but it sends that name. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** A browser keeps annotations by port, so a new default would hide all that users have saved. */
export const DEFAULT_PORT = 26996;
/** While the default is taken, this many ports after it are tried before any free one. */
const SPARE_PORTS = 9;

/**
 * The ports to try. Their order is fixed, so that a second viewer also finds its annotations again.
 */
export function portsFrom(first: number): number[] {
  const ports = Array.from({ length: 1 + SPARE_PORTS }, (_, step) => first + step);
  return [...ports.filter((port) => port < 2 ** 16), 0];
}

/** What to tell the user when the viewer is not on its usual port. */
export function movedPortNote(usual: number, port: number): string {
  return [
    `Port ${usual} is in use, so this viewer is on port ${port}.`,
    `Your browser keeps annotations by port: those saved on ${usual} are safe, but do not show here.`,
    `To see them, stop the program on port ${usual} and run this command again. If that program is`,
    `boxwood, you can instead open the model there, press Export in Plan, and import the file here.`,
    `To return later to annotations that you make here, add --port ${port}.`,
  ].join('\n');
}

/**
 * Serves the viewer, the models among `files` and their side files, on the first of `ports` that is
 * free. Returns the page's address.
 */
export async function serveViewer(
  viewerFolder: string,
  files: string[],
  ports = [0],
): Promise<{ url: string; port: number; server: Server }> {
  for (const file of files) await checkReadable(file);
  // A wildcard in the shell also matches the side files.
  const models = files.filter((file) => !isSideFile(file));
  if (files.length > 0 && models.length === 0) throw new Error(`${files[0]} is not a model`);
  const fileForRoute = await modelRoutes(models);
  // Other users of this machine can reach loopback too, but they cannot guess this prefix.
  const prefix = `/files-${randomBytes(12).toString('hex')}`;

  const server = createServer((request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    if (!OWN_HOST.test(request.headers.host ?? '')) return refuse(response, 403);
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405);
    const [path] = request.url!.split('?');
    const decoder = DECODER_ROUTES.get(path.slice(1));
    if (!decoder && !path.startsWith(prefix))
      return sendViewerFile(request, response, viewerFolder, path);
    const file = decoder
      ? installedFile(decoder)
      : fileForRoute(unescapeUri(path.slice(prefix.length)));
    if (file) sendBytes(request, response, file);
    else refuse(response, 404);
  });
  const port = await listen(server, ports);

  const url = new URL(`http://${LOOPBACK}:${port}`);
  for (const model of models) {
    const route = routeOf(model).split('/').map(encodeURIComponent).join('/');
    url.searchParams.append('model', prefix + route);
  }
  return { url: url.href.replaceAll('%2F', '/'), port, server };
}

async function listen(server: Server, ports: number[]): Promise<number> {
  for (const port of ports) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      // Windows reserves ranges of ports, and refuses them as if they were privileged.
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'EADDRINUSE' && !(code === 'EACCES' && ports.length > 1)) throw error;
    }
  }
  throw new Error(`port ${ports[0]} is in use`);
}

/**
 * Every release is served at the same address, and its files may have the same sizes and dates as
 * the last one's, so a browser must not keep them.
 */
function sendViewerFile(
  request: IncomingMessage,
  response: ServerResponse,
  root: string,
  path: string,
): void {
  send(request, path, { root, etag: false, lastModified: false }).pipe(response);
}

/** Sends plain bytes, so that no file can run as a page of this origin. */
function sendBytes(request: IncomingMessage, response: ServerResponse, file: string): void {
  response.setHeader('Content-Type', 'application/octet-stream');
  const options = { root: dirname(file), dotfiles: 'allow' } as const;
  send(request, encodeURIComponent(basename(file)), options).pipe(response);
}

function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status).end();
}
