import { expose } from 'comlink';
import { asSignal, type WorkerSignal } from './signals.js';

const send = (signal: WorkerSignal): void => postMessage(signal);

/** In a worker: answers the calls of a `WorkerConnection` with the methods of `service`. */
export function exposeService(service: object): void {
  expose(service);
  const held = holdLock();
  const announce = (): void => void held.then((lock) => send({ boxwood: 'ready', lock }));
  // Either side may be listening first, so each speaks once.
  addEventListener('message', ({ data }) => {
    if (asSignal(data)?.boxwood === 'hello') announce();
  });
  announce();
}

/** In a worker: tells the call in progress how far it is. */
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
