import type { Endpoint } from 'comlink';

/** What is used of a `Worker` from `node:worker_threads`. */
export interface NodeWorker {
  postMessage(message: unknown, transfer?: never[]): void;
  on(event: string, listener: (value: unknown) => void): unknown;
  ref(): void;
  unref(): void;
  terminate(): unknown;
}

/** A Web Worker or a thread of Node, behind one interface. */
export interface WorkerHandle extends Endpoint {
  /** Sets whether the worker keeps a Node process from ending. */
  keepAlive(isKept: boolean): void;
  terminate(): void;
}

/** A browser does not tell a script that is missing from one that is forbidden. */
const NOT_LOADED =
  'its script could not be loaded. If the page has a content security policy, allow the script ' +
  'in worker-src (blob: for an embedded worker), or pass createWorker with a script of your own';
const NOT_RECEIVED = 'its answer could not be received';

/** `onFailure` gets the cause when the worker can no longer answer. It may be called again later. */
export function handleOf(
  worker: Worker | NodeWorker,
  onFailure: (cause: string) => void,
): WorkerHandle {
  return 'addEventListener' in worker
    ? webHandle(worker, onFailure)
    : nodeHandle(worker, onFailure);
}

function webHandle(worker: Worker, onFailure: (cause: string) => void): WorkerHandle {
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onFailure(event.message || NOT_LOADED);
  });
  worker.addEventListener('messageerror', () => onFailure(NOT_RECEIVED));
  return Object.assign(endpointOf(worker, worker), { keepAlive() {} });
}

function nodeHandle(worker: NodeWorker, onFailure: (cause: string) => void): WorkerHandle {
  const events = new EventTarget();
  worker.on('message', (data) => events.dispatchEvent(new MessageEvent('message', { data })));
  worker.on('error', (error) => onFailure((error as Error | null)?.message ?? String(error)));
  worker.on('messageerror', () => onFailure(NOT_RECEIVED));
  worker.on('exit', (code) => onFailure(`it exited with code ${code as number}`));
  const keepAlive = (isKept: boolean): void => (isKept ? worker.ref() : worker.unref());
  return Object.assign(endpointOf(worker, events), { keepAlive });
}

function endpointOf(
  worker: Worker | NodeWorker,
  events: EventTarget,
): Omit<WorkerHandle, 'keepAlive'> {
  return {
    postMessage: (message, transfer = []) => worker.postMessage(message, transfer as never[]),
    addEventListener: (type, listener) => events.addEventListener(type, listener),
    removeEventListener: (type, listener) => events.removeEventListener(type, listener),
    terminate: () => void worker.terminate(),
  };
}
