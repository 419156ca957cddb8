// The package bundles Comlink, and only the bundled copy's `proxy` and `transfer` work with it.
export { proxy, transfer } from 'comlink';
export { exposeService, reportProgress } from './expose-service.js';
export {
  QueryPool,
  type BatchOptions,
  type PoolRayOptions,
  type QueryPoolOptions,
} from './query-pool.js';
export { serveQueries } from './query-service.js';
export { WorkerStoppedError, type StageProgress, type WorkerFactory } from './running-worker.js';
export { sendTrees } from './send-trees.js';
export { serveTrees, type ReadStage, type TreeSettings } from './tree-service.js';
export { TreeShelf } from './tree-shelf.js';
export {
  TreeWorker,
  type ReadResult,
  type TreeWorkerOptions,
  type WorkerBuildOptions,
  type WorkerReadOptions,
} from './tree-worker.js';
export { WorkerConnection, type CallOptions } from './worker-connection.js';
export type { NodeWorker } from './worker-handle.js';
export { WorkerPool, type PoolCallOptions, type PoolOptions } from './worker-pool.js';
