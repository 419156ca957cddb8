import { expose, type Endpoint } from 'comlink';
import { asControlMessage, type ControlMessage } from './control-messages.js';
import { nodeModule } from './node-modules.js';

const isWebWorker = (): boolean => typeof postMessage === 'function';

/** The worker's end of the channel to whoever started it. */
function parent(): Endpoint {
  const port = isWebWorker() ? globalThis : nodeModule('worker_threads')?.parentPort;
  if (!port) throw new Error('A service must run in a worker, not on the main thread');
  return port as unknown as Endpoint;
}

const send = (message: ControlMessage): void => parent().postMessage(message);

/** In a worker: answers the calls of a `WorkerConnection` with the methods of `service`. */
export function exposeService(service: object): void {
  const port = parent();
  expose(service, port);
  // Node has an event for the end of a thread, so it needs no lock.
  const held = isWebWorker() ? holdLock() : Promise.resolve(undefined);
  const announce = (): void => void held.then((lock) => send({ boxwood: 'ready', lock }));
  // The page may not be listening yet, so the announcement is repeated when the page says hello.
  port.addEventListener('message', (event) => {
    if (asControlMessage((event as MessageEvent).data)?.boxwood === 'hello') announce();
  });
  announce();
}

/** In a worker: reports progress to the `onProgress` of the current call. */
export function reportProgress(stage: string, fraction: number): void {
  send({ boxwood: 'progress', stage, fraction });
}

/**
 * A worker that is terminated from outside fires no event, but the browser does release its
 * locks. Pages that are not secure contexts have no locks, and sandboxed ones are refused them.
 */
function holdLock(): Promise<string | undefined> {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(undefined);
    const name = `boxwood-worker-${crypto.randomUUID()}`;
    const holdForEver = (): Promise<never> => new Promise(() => resolve(name));
    navigator.locks.request(name, holdForEver).catch(() => resolve(undefined));
  });
}
