import { wrap, type Remote } from 'comlink';
import { asControlMessage, type ControlMessage } from './control-messages.js';
import { handleOf, type NodeWorker, type WorkerHandle } from './worker-handle.js';

/** Makes a new Web Worker, or a `Worker` of `node:worker_threads`, each time that it is called. */
export type WorkerFactory = () => Worker | NodeWorker | Promise<Worker | NodeWorker>;

export type StageProgress = (stage: string, fraction: number) => void;

/** A worker crashed, failed to load or was terminated from outside. */
export class WorkerStoppedError extends Error {
  override readonly name = 'WorkerStoppedError';
}

const START_MILLISECONDS = 60_000;

/**
 * One worker's lifetime. It rejects the current call if the worker dies, which Comlink does not.
 */
export class RunningWorker<Service> {
  hasEnded = false;
  private worker: WorkerHandle | undefined;
  /** The proxy is wrapped in an object, since a promise would otherwise call its `then`. */
  private readonly ready: Promise<{ remote: Remote<Service> }>;
  private call: { reject(reason: unknown): void; onProgress?: StageProgress } | undefined;
  private readonly startTimer: ReturnType<typeof setTimeout>;

  constructor(createWorker: WorkerFactory) {
    this.startTimer = setTimeout(() => this.fail('it never began to listen'), START_MILLISECONDS);
    this.ready = this.start(createWorker);
    this.ready.catch((error: unknown) => this.end(error));
  }

  /**
   * Runs one task. The next may start once this one has settled. A thread of Node keeps its process
   * alive from its start until its first task has settled, and after that only during a task.
   */
  run<Result>(
    task: (remote: Remote<Service>) => Promise<Result>,
    onProgress?: StageProgress,
  ): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      this.call = { reject, onProgress };
      this.worker?.keepAlive(true);
      this.ready.then(({ remote }) => task(remote)).then(resolve, reject);
    }).finally(() => {
      this.call = undefined;
      this.worker?.keepAlive(false);
    });
  }

  /** Terminates the worker, and rejects the task in progress with `reason`. */
  end(reason: unknown): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    clearTimeout(this.startTimer);
    this.worker?.terminate();
    this.call?.reject(reason);
  }

  private fail(cause: string): void {
    this.end(new WorkerStoppedError(`The worker stopped: ${cause}`));
  }

  private async start(createWorker: WorkerFactory): Promise<{ remote: Remote<Service> }> {
    const worker = handleOf(await createWorker(), (cause) => this.fail(cause));
    this.worker = worker;
    if (this.hasEnded) worker.terminate();

    const lock = await new Promise<string | undefined>((resolve) => {
      worker.addEventListener('message', (event) => {
        const message = asControlMessage((event as MessageEvent).data);
        if (message?.boxwood === 'ready' && !this.hasEnded) resolve(message.lock);
        if (message?.boxwood === 'progress')
          this.call?.onProgress?.(message.stage, message.fraction);
      });
      worker.postMessage({ boxwood: 'hello' } satisfies ControlMessage);
    });
    clearTimeout(this.startTimer);
    // The worker holds this lock, so it is granted only once the worker is gone.
    if (lock) void navigator.locks.request(lock, () => this.fail('it was ended from outside'));
    return { remote: wrap<Service>(worker) };
  }
}
