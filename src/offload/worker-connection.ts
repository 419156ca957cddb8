import type { Remote } from 'comlink';
import { RunningWorker, type StageProgress, type WorkerFactory } from './running-worker.js';

/** WebAssembly memory never shrinks, so only ending a worker frees what a large task took. */
export const IDLE_MILLISECONDS = 20_000;

export interface CallOptions {
  signal?: AbortSignal;
  /** Receives what the service passes to `reportProgress`. */
  onProgress?: StageProgress;
}

/**
 * Calls into a worker that runs `exposeService`, one at a time and in order.
 *
 * Busy code cannot be asked to stop, so aborting the call in progress terminates the worker. The
 * next call starts a new one, as it does after a crash. Each worker has a `remote` of its own, so
 * a task that keeps state in the worker can tell by its identity when to send that state again.
 */
export class WorkerConnection<Service> {
  private running: RunningWorker<Service> | undefined;
  private lastTurn: Promise<unknown> = Promise.resolve();
  private idleTimer: ReturnType<typeof setTimeout> | undefined;
  private isDisposed = false;

  /** @param idleMilliseconds Ends a worker that has had no call for so long, to free its memory. */
  constructor(
    private readonly createWorker: WorkerFactory,
    private readonly idleMilliseconds?: number,
  ) {}

  call<Result>(
    task: (remote: Remote<Service>) => Promise<Result>,
    { signal, onProgress }: CallOptions = {},
  ): Promise<Result> {
    let worker: RunningWorker<Service> | undefined;
    const turn = this.lastTurn.then(async () => {
      signal?.throwIfAborted();
      worker = this.wake();
      try {
        return await worker.run(task, onProgress);
      } finally {
        this.rest(worker);
        worker = undefined;
      }
    });
    // Only that the turn is over: keeping its result would keep a whole mesh alive.
    this.lastTurn = turn.then(ignore, ignore);

    return new Promise((resolve, reject) => {
      const abort = (): void => {
        worker?.end(signal?.reason);
        reject(signal?.reason as Error);
      };
      if (signal?.aborted) abort();
      signal?.addEventListener('abort', abort);
      void turn.then(resolve, reject).then(() => signal?.removeEventListener('abort', abort));
    });
  }

  /** Terminates the worker, and rejects every call, pending or later. */
  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.idleTimer);
    this.running?.end(disposedError());
  }

  private wake(): RunningWorker<Service> {
    if (this.isDisposed) throw disposedError();
    clearTimeout(this.idleTimer);
    if (this.running?.hasEnded !== false) this.running = new RunningWorker(this.createWorker);
    return this.running;
  }

  private rest(worker: RunningWorker<Service>): void {
    if (this.idleMilliseconds === undefined || worker.hasEnded) return;
    this.idleTimer = setTimeout(() => worker.end(undefined), this.idleMilliseconds);
  }
}

const ignore = (): void => {};
const disposedError = (): Error => new Error('The worker has been disposed');
