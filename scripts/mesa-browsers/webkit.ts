import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { findOnPath } from '../find-on-path.js';
import { COMMAND_MILLISECONDS, type BrowserPage, type MesaBrowser } from './browser.js';

/** WebDriver's code for the Enter key. */
const ENTER = '\uE006';
const POLL_MILLISECONDS = 100;

/** The driver cannot choose a port by itself. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Sends one command of the W3C WebDriver protocol, and returns its value. */
async function send(method: string, url: string, body?: object): Promise<unknown> {
  const signal = AbortSignal.timeout(COMMAND_MILLISECONDS);
  const response = await fetch(url, { method, body: JSON.stringify(body), signal });
  const { value } = (await response.json()) as { value: unknown };
  if (!response.ok) throw new Error(`WebKit failed at ${method} ${url}: ${JSON.stringify(value)}`);
  return value;
}

async function startDriver(
  program: string,
  environment: NodeJS.ProcessEnv,
): Promise<{ url: string; stop(): Promise<void> }> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // In a process group of its own, so that the browser can be ended with it.
  const driver = spawn(program, ['--host=127.0.0.1', `--port=${port}`], {
    env: environment,
    detached: true,
    stdio: 'ignore',
  });
  await once(driver, 'spawn');
  const isRunning = (): boolean => driver.exitCode === null && driver.signalCode === null;
  async function stop(): Promise<void> {
    if (!isRunning()) return;
    process.kill(-driver.pid!);
    await once(driver, 'exit');
  }

  for (let waited = 0; waited < COMMAND_MILLISECONDS && isRunning(); waited += POLL_MILLISECONDS) {
    if (await send('GET', `${url}/status`).catch(() => false)) return { url, stop };
    await sleep(POLL_MILLISECONDS);
  }
  await stop();
  throw new Error(`${program} did not start`);
}

function pageOf(session: string, stop: () => Promise<void>): BrowserPage {
  const post = (path: string, body: object): Promise<unknown> =>
    send('POST', `${session}/${path}`, body);
  const act = async (type: string, actions: object[]): Promise<void> => {
    await post('actions', { actions: [{ type, id: type, actions }] });
  };
  return {
    goto: async (url) => void (await post('url', { url })),
    evaluate: (expression) => post('execute/sync', { script: `return ${expression}`, args: [] }),
    type: (text) =>
      act(
        'key',
        [...text.replaceAll('\n', ENTER)].flatMap((value) => [
          { type: 'keyDown', value },
          { type: 'keyUp', value },
        ]),
      ),
    click: (x, y) =>
      act('pointer', [
        { type: 'pointerMove', x, y },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ]),
    screenshot: () => send('GET', `${session}/screenshot`) as Promise<string>,
    close: async () => void (await send('DELETE', session).finally(stop)),
  };
}

async function launch(program: string, environment: NodeJS.ProcessEnv): Promise<BrowserPage> {
  const { url, stop } = await startDriver(program, environment);
  try {
    const capabilities = { alwaysMatch: { timeouts: { script: COMMAND_MILLISECONDS } } };
    const { sessionId } = (await send('POST', `${url}/session`, { capabilities })) as {
      sessionId: string;
    };
    return pageOf(`${url}/session/${sessionId}`, stop);
  } catch (error) {
    await stop();
    throw error;
  }
}

/** WebKitGTK's MiniBrowser, through its WebDriver server. */
export const webkit: MesaBrowser = {
  name: 'WebKit',
  debianPackage: 'webkit2gtk-driver',
  find: () => findOnPath('WebKitWebDriver'),
  launch,
};
