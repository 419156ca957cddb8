import type { Remote } from 'comlink';
import { nodeModule } from './node-modules.js';
import { raceAbort } from './race-abort.js';
import { WorkerStoppedError, type WorkerFactory } from './running-worker.js';
import { IDLE_MILLISECONDS, WorkerConnection, type CallOptions } from './worker-connection.js';

export interface PoolOptions {
  /** The most workers at once. @defaultValue One less than the cores, from 2 to 8. */
  size?: number;
  /** A worker that has been idle this long is ended, to free its memory. @defaultValue 20000 */
  idleMilliseconds?: number;
}

export interface PoolCallOptions extends CallOptions {
  /**
   * Whether aborting a task that has begun terminates its worker. Short tasks are better left to
   * finish, since a new worker must be sent its state again. @defaultValue true
   */
  interrupt?: boolean;
}

function defaultSize(): number {
  const cores =
    globalThis.navigator?.hardwareConcurrency ?? nodeModule('os')?.availableParallelism();
  return Math.min(Math.max((cores || 0) - 1, 2), 8);
}

/**
 * Spreads tasks over workers that run `exposeService`. Workers start as they are needed, and tasks
 * start in order. A task whose worker dies is tried once more in a new one, so it must not
 * transfer buffers that a second attempt would need.
 *
 * @example
 * const pool = new WorkerPool<Service>(createWorker);
 * const sums = await pool.map(arrays, (remote, values) => remote.sum(values), { signal });
 */
export class WorkerPool<Service> {
  readonly size: number;
  private readonly connections: WorkerConnection<Service>[];
  /**
   * A stack: the worker that finished last is the likeliest to be running and to hold the trees.
   */
  private readonly idle: WorkerConnection<Service>[];
  private readonly waiting = new Set<(connection: WorkerConnection<Service>) => void>();

  constructor(createWorker: WorkerFactory, options: PoolOptions = {}) {
    const { size = defaultSize(), idleMilliseconds = IDLE_MILLISECONDS } = options;
    if (!Number.isInteger(size) || size < 1) {
      throw new RangeError(`size is ${size}: it must be a whole number, 1 or more`);
    }
    const connect = (): WorkerConnection<Service> =>
      new WorkerConnection(createWorker, idleMilliseconds);
    this.size = size;
    this.connections = Array.from({ length: size }, connect);
    this.idle = [...this.connections];
  }

  /** Runs one task in the next free worker. An abort rejects at once, with `signal.reason`. */
  async call<Result>(
    task: (remote: Remote<Service>) => Promise<Result>,
    { signal, onProgress, interrupt = true }: PoolCallOptions = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    const run = (connection: WorkerConnection<Service>): Promise<Result> => {
      const attempt = (): Promise<Result> =>
        connection.call(task, { signal: interrupt ? signal : undefined, onProgress });
      return attempt()
        .catch((error: unknown) => {
          if (error instanceof WorkerStoppedError && !signal?.aborted) return attempt();
          throw error;
        })
        .finally(() => this.release(connection));
    };
    let start: (connection: WorkerConnection<Service>) => void;
    const result = new Promise<Result>((resolve) => {
      start = (connection) => resolve(run(connection));
      if (this.idle.length > 0) start(this.idle.pop()!);
      else this.waiting.add(start);
    });
    return raceAbort(result, signal, () => this.waiting.delete(start));
  }

  /**
   * Runs a task for each item, and gives the results in their order. The first failure cancels the
   * rest. `onProgress` gets the fraction of the items that are done.
   */
  async map<Item, Result>(
    items: readonly Item[],
    task: (remote: Remote<Service>, item: Item) => Promise<Result>,
    options: Omit<PoolCallOptions, 'onProgress'> & { onProgress?: (fraction: number) => void } = {},
  ): Promise<Result[]> {
    options.signal?.throwIfAborted();
    const failure = new AbortController();
    const signal = AbortSignal.any([failure.signal, options.signal ?? failure.signal]);
    let done = 0;
    const run = async (item: Item): Promise<Result> => {
      const { interrupt } = options;
      const result = await this.call((remote) => task(remote, item), { signal, interrupt });
      options.onProgress?.(++done / items.length);
      return result;
    };
    try {
      return await Promise.all(items.map(run));
    } catch (error) {
      failure.abort(error);
      throw error;
    }
  }

  /** Terminates the workers, and rejects every task, pending or later. */
  dispose(): void {
    for (const connection of this.connections) connection.dispose();
  }

  private release(connection: WorkerConnection<Service>): void {
    const [next] = this.waiting;
    if (this.waiting.delete(next)) next(connection);
    else this.idle.push(connection);
  }
}
