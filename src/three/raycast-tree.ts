import type { AabbTree } from '../index.js';
import type { GeometryReader } from './geometry-reader.js';

/** Where a tree's primitives are in an object's geometry. */
export type PrimitivePlace = Pick<GeometryReader, 'object' | 'isPosed' | 'start' | 'firstVertex'>;

/** What a ray needs of a geometry's tree. It is a `BoundsTree`, or a tree of a `SceneIndex`. */
export interface RaycastTree {
  /** Null if there is no valid tree. */
  readonly current: AabbTree | null;
  readonly reader: PrimitivePlace;
  /** Returns true if these ids were out of date. `current` has then changed, and the ray starts again. */
  rebuildIfReordered(ids: ArrayLike<number>): boolean;
}
