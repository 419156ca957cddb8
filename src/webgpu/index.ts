export type { GpuClosestPoints, GpuHits, GpuQueryOptions } from '../gpu/query-batch.js';
export { GpuQueries } from './gpu-queries.js';
export type {
  HitFilter,
  HitNodes,
  RayCandidateNodes,
  RayHitNodes,
  TriangleNodes,
} from './hit-nodes.js';
export {
  TreeBuffers,
  type PointNodeOptions,
  type RayNodeOptions,
  type TreeBuffersOptions,
} from './tree-buffers.js';
