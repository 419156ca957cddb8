import { expose } from 'comlink';
import { asControlMessage, type ControlMessage } from './control-messages.js';

const send = (message: ControlMessage): void => postMessage(message);

/** In a worker: answers the calls of a `WorkerConnection` with the methods of `service`. */
export function exposeService(service: object): void {
  expose(service);
  const held = holdLock();
  const announce = (): void => void held.then((lock) => send({ boxwood: 'ready', lock }));
  // The page may not be listening yet, so the announcement is repeated when the page says hello.
  addEventListener('message', ({ data }) => {
    if (asControlMessage(data)?.boxwood === 'hello') announce();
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
