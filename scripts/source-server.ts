import { createServer } from 'vite';

export interface SourceServer {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/**
 * Serves the project from source on a free loopback port, and never reloads a page. In the mode
 * `built`, pages get the library from `dist`, as users do.
 *
 * @param three The package that pages get when they import three.js.
 */
export async function serveSource(mode?: 'built', three = 'three'): Promise<SourceServer> {
  const server = await createServer({
    mode,
    resolve: { alias: { three } },
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
  return { url: server.resolvedUrls!.local[0], close: () => server.close() };
}
