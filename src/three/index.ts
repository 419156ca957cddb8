export {
  accelerateRaycasts,
  accelerateRaycastsAsync,
  refitRaycasts,
  restoreRaycasts,
  type AccelerateAsyncOptions,
} from './accelerate-raycasts.js';
export { BoundsTreeHelper } from './bounds-tree-helper.js';
export { boundsTreeOf } from './bounds-tree-of.js';
export type { BoundsTree } from './bounds-tree.js';
export { closestPointToObject } from './closest-point-to-object.js';
export type { Drawable } from './drawn-attribute.js';
export { geometryPrimitives, type DrawMode, type DrawRange } from './geometry-primitives.js';
export {
  acceleratedRaycast,
  computeBatchedBoundsTree,
  computeBoundsTree,
  disposeBatchedBoundsTree,
  disposeBoundsTree,
} from './mesh-bvh-names.js';
export type { BVHCastCallbacks } from './mesh-bvh/bvhcast.js';
export {
  AVERAGE,
  CENTER,
  CONTAINED,
  INTERSECTED,
  NOT_INTERSECTED,
  SAH,
  STOP_TRAVERSAL,
  type ShapecastIntersection,
  type SplitStrategy,
} from './mesh-bvh/constants.js';
export type { HitPointInfo } from './mesh-bvh/closest-points.js';
export { getBVHExtremes, validateBounds, type ExtremeInfo } from './mesh-bvh/diagnostics.js';
export { ExtendedTriangle } from './mesh-bvh/extended-triangle.js';
export { MeshBVH, type SerializedBVH } from './mesh-bvh/mesh-bvh.js';
export type { BoundsTreeOptions, BoundsTreeOptions as BVHOptions } from './mesh-bvh/options.js';
export { OrientedBox } from './mesh-bvh/oriented-box.js';
export type { ShapecastCallbacks } from './mesh-bvh/shapecast.js';
export { getTriangleHitPointInfo, type HitTriangleInfo } from './mesh-bvh/triangle-hit-info.js';
export { SceneIndex, type TreeBuilder } from './scene-index.js';
export type { ScenePart } from './scene-part.js';
