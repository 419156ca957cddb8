import type { Box } from '../../geometry/box.js';
import type { Corners } from '../../geometry/corners.js';
import type { Dimensions, Vec3 } from '../../geometry/vector.js';
import type { CustomPrimitives } from '../primitives/custom-primitives.js';
import type { DirectTarget } from '../wasm/kernel-tree.js';
import type { Counts, NearestVisitor, OverlapVisitor } from './walks.js';

/** The primitives and walks that a search runs on: those of a tree, a scene or a dynamic tree. */
export interface TreeSource {
  readonly dimensions: Dimensions;
  /** Null for triangles, segments and points, which `readCorners` reads. */
  readonly custom: CustomPrimitives | null;
  readonly size: number;
  /** Set if this source is a single 3D tree, for which the kernel may answer queries directly. */
  readonly directTarget: DirectTarget | null;
  /** A box around the primitives, if one is known without a search. */
  roughBounds(): Box | null;
  has(id: number): boolean;
  /** Whether the primitive exists and is not hidden. */
  isSearched(id: number): boolean;
  cornerCount(id: number): number;
  readCorners(id: number, target: Corners): Corners;
  /** Whether the primitive's front is the side from which its corners run clockwise. */
  isMirrored(id: number): boolean;
  walkOverlaps(visitor: OverlapVisitor): void;
  walkNearest(visitor: NearestVisitor): void;
}

/** Receives a primitive that meets the query. Returns true to stop the search. */
export type OnFound = (id: number) => boolean | undefined;

export interface QueryOptions {
  /** The query adds its work to these. It then runs in TypeScript, not in the kernel. */
  counts?: Counts;
}

/** A vector in a result: two numbers in 2D, and three in 3D. */
export type Vector<D extends Dimensions> = D extends 2 ? [x: number, y: number] : Vec3;

/** Where a ray meets a primitive, or where a primitive is closest to a point. */
export interface Hit<D extends Dimensions = 3> {
  id: number;
  /** A true length, whatever the length of the ray's direction. */
  distance: number;
  point: Vector<D>;
  /** The weights of the corners at `point`: (1, 0, 0) at the first, and for a custom primitive. */
  barycentric: Vec3;
}

/** Reads `near`, `far` or `maxDistance`. */
export function readDistance(value: number | undefined, name: string, otherwise: number): number {
  if (value === undefined) return otherwise;
  if (typeof value !== 'number' || Number.isNaN(value)) {
    throw new TypeError(`${name} is ${value}: it must be a number`);
  }
  return value;
}
