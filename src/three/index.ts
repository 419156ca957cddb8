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
  type BoundsTreeOptions,
} from './mesh-bvh-names.js';
export { SceneIndex, type TreeBuilder } from './scene-index.js';
export type { ScenePart } from './scene-part.js';
