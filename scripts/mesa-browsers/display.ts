import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WINDOW_SIZE } from './browser.js';

export interface Display {
  /** Puts a program on this display, with Mesa's software renderer and no settings of the user's. */
  environment: NodeJS.ProcessEnv;
  close(): Promise<void>;
}

/** Starts Xvfb on a free display. Without a display, neither Firefox nor WebKit offers WebGL. */
export async function startDisplay(): Promise<Display> {
  const screen = `${WINDOW_SIZE.width}x${WINDOW_SIZE.height}x24`;
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', screen, '-nolisten', 'tcp']);
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  const ended = new Promise((resolve) => server.once('exit', resolve));
  // It prints the display's number once it is ready.
  const number = await new Promise<number>((resolve, reject) => {
    server.stdout.once('data', (text) => resolve(Number(text)));
    server.once('error', reject);
    void ended.then(() => reject(new Error(`Xvfb did not start: ${log}`)));
  });
  const home = mkdtempSync(join(tmpdir(), 'boxwood-home-'));
  return {
    environment: {
      PATH: process.env.PATH,
      HOME: home,
      DISPLAY: `:${number}`,
      LIBGL_ALWAYS_SOFTWARE: '1',
      // There is no session bus, on which GTK would look for assistive technology.
      NO_AT_BRIDGE: '1',
    },
    async close() {
      server.kill();
      await ended;
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
