import type { AnyTree } from '../../analysis/any-tree.js';
import { startEmbeddedWorker } from '../../offload/embedded-worker.js';
import type { WorkerFactory } from '../../offload/running-worker.js';
import { sendTrees } from '../../offload/send-trees.js';
import { WorkerPool, type PoolOptions } from '../../offload/worker-pool.js';
import { Projection } from '../projection.js';
import type { TileStyle } from './render-tile.js';
import type { TileSource } from './tile-layer.js';
import type { TileService } from './tile-service.js';

export interface TileWorkersOptions extends PoolOptions {
  /**
   * Makes a worker whose script calls `serveTiles()`.
   * @defaultValue A worker that is embedded in this package.
   */
  createWorker?: WorkerFactory;
}

const createEmbeddedWorker: WorkerFactory = async () => {
  const { default: script } = await import('../../../workers/tiles.ts?embedded');
  return startEmbeddedWorker(script, 'boxwood tiles');
};

/** Renders tiles on several cores. Each worker is sent a copy of a tree once. */
export class TileWorkers {
  private readonly pool: WorkerPool<TileService>;

  constructor({ createWorker = createEmbeddedWorker, ...options }: TileWorkersOptions = {}) {
    this.pool = new WorkerPool(createWorker, options);
  }

  /** The most tiles that are rendered at once. */
  get size(): number {
    return this.pool.size;
  }

  /** For `TileLayer.setSource`. Null if the tree shows nothing. Ask again after the tree changes. */
  source(tree: AnyTree, style: TileStyle): TileSource | null {
    const bounds = tree.bounds();
    if (!bounds) return null;
    return {
      extent: new Projection(style.view, style.up).rectOf(bounds),
      // The pool is not given the signal: it would drop a late bitmap, which the layer must close.
      render: (tile, signal) =>
        this.pool.call(async (remote) => {
          signal.throwIfAborted();
          const [key] = await sendTrees(remote, [tree]);
          signal.throwIfAborted();
          return remote.render(key, tile, style);
        }),
    };
  }

  dispose(): void {
    this.pool.dispose();
  }
}
