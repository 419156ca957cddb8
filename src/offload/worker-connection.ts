import type { Remote } from 'comlink';
import { raceAbort } from './race-abort.js';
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
  private queue: Promise<unknown> = Promise.resolve();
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
    const result = this.queue.then(async () => {
      signal?.throwIfAborted();
      worker = this.ensureWorker();
      try {
        return await worker.run(task, onProgress);
      } finally {
        this.startIdleTimer(worker);
        worker = undefined;
      }
    });
    // The queue drops the result, which could otherwise keep a whole mesh alive.
    this.queue = result.then(ignore, ignore);
    return raceAbort(result, signal, () => worker?.end(signal?.reason));
  }

  /** Terminates the worker, and rejects every call, pending or later. */
  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.idleTimer);
    this.running?.end(disposedError());
  }

  private ensureWorker(): RunningWorker<Service> {
    if (this.isDisposed) throw disposedError();
    clearTimeout(this.idleTimer);
    if (this.running?.hasEnded !== false) this.running = new RunningWorker(this.createWorker);
    return this.running;
  }

  private startIdleTimer(worker: RunningWorker<Service>): void {
    if (this.idleMilliseconds === undefined || worker.hasEnded) return;
    this.idleTimer = setTimeout(() => worker.end(undefined), this.idleMilliseconds);
    // In Node a timer would keep the process alive. In a browser it is a number.
    this.idleTimer.unref?.();
  }
}

const ignore = (): void => {};
const disposedError = (): Error => new Error('The worker has been disposed');
