export { exposeService, reportProgress } from './expose-service.js';
export type { StageProgress, WorkerFactory } from './running-worker.js';
export { serveTrees, type ReadStage, type TreeSettings } from './tree-service.js';
export {
  TreeWorker,
  type ReadResult,
  type TreeWorkerOptions,
  type WorkerBuildOptions,
  type WorkerReadOptions,
} from './tree-worker.js';
export { WorkerConnection, type CallOptions } from './worker-connection.js';
