export type { Box } from './geometry/box.js';
export type { MatrixLike } from './geometry/matrix.js';
export {
  box,
  capsule,
  convex,
  frustum,
  line,
  orientedBox,
  plane,
  ray,
  segment,
  sphere,
  triangle,
  type BoxQuery,
  type CapsuleQuery,
  type ConvexQuery,
  type FlatQuery,
  type HalfSpace,
  type LineQuery,
  type PlaneQuery,
  type Query,
  type RayQuery,
  type SegmentQuery,
  type Shape,
  type SphereQuery,
  type TriangleQuery,
} from './geometry/queries.js';
export { MAX_COORDINATE, type Dimensions, type Vec3, type VectorLike } from './geometry/vector.js';
export { AabbTree } from './tree/aabb-tree.js';
export type {
  CastRaysOptions,
  PointBatch,
  RayBatch,
  RayBatchOptions,
} from './tree/search/batches.js';
export { buildTreeData, type BuildOptions } from './tree/build/build-tree-data.js';
export {
  custom,
  type CustomInput,
  type CustomPrimitives,
} from './tree/primitives/custom-primitives.js';
export type { TreeStats } from './tree/data/statistics.js';
export type { KernelStatus } from './tree/wasm/kernel-copy.js';
export type { Contact, ContactOptions } from './tree/search/contact-search.js';
export type { SweepHit, SweepOptions, SweepQuery } from './tree/search/sweep-search.js';
export { DynamicTree } from './tree/dynamic-tree.js';
export type { Enclosing } from './tree/enclosing.js';
export {
  edges,
  points,
  segments,
  triangles,
  type FileRounding,
  type MeshInput,
  type MeshPrimitives,
} from './tree/primitives/mesh-primitives.js';
export type { ClosestPointOptions, DistanceOptions } from './tree/search/point-search.js';
export type { Primitives } from './tree/primitives/primitives.js';
export type { Queryable } from './tree/queryable.js';
export type { Intersection } from './tree/search/intersection-search.js';
export type { RayOptions } from './tree/search/ray-search.js';
export {
  SceneTree,
  type Instance,
  type InstanceInput,
  type SceneHit,
  type ScenePlace,
} from './tree/scene-tree.js';
export type { Hit, QueryOptions, Vector } from './tree/search/tree-source.js';
export type { SplitFunction, SplitRange } from './tree/build/median-splitter.js';
export { loadTree, saveTree } from './tree/data/storage.js';
export type { Visitor } from './tree/search/traverse.js';
export { treeBuffers, type TreeData } from './tree/data/tree-data.js';
export { closestPair, type ClosestPair } from './tree/search/closest-pair.js';
export {
  intersectingPairs,
  intersectionCurve,
  treesMeet,
  type PairIntersection,
} from './tree/search/pair-intersections.js';
export type { Placed } from './tree/search/pair-sides.js';
export type { Counts } from './tree/search/walks.js';
