import type { Box } from '../../geometry/box.js';
import type { Corners } from '../../geometry/corners.js';
import type { Ray } from '../../geometry/ray.js';
import type { Dimensions, Vec3 } from '../../geometry/vector.js';
import type { KernelCopy } from '../../kernel/kernel-copy.js';
import type { KernelVisitor } from '../../kernel/walker.js';
import type { CustomPrimitives } from '../primitives/custom-primitives.js';
import type { Counts, NearestVisitor, OverlapVisitor } from './walks.js';

/** A nearest-first visitor that measures along a ray, so the kernel can walk for it. */
export interface RayVisitor extends KernelVisitor, Omit<NearestVisitor, 'visit'> {
  readonly ray: Ray;
}

/** A nearest-first visitor that measures from a point, so the kernel can walk for it. */
export interface PointVisitor extends KernelVisitor, Omit<NearestVisitor, 'visit'> {
  readonly point: Vec3;
  /** 1 if a primitive rules out all that are further away; Infinity if it rules out none. */
  readonly spread: number;
}

/** What a search needs of a tree, a scene or a dynamic tree. */
export interface Searchable {
  readonly dimensions: Dimensions;
  /** If there are none, `readCorners` gives the primitives. */
  readonly custom: CustomPrimitives | null;
  readonly size: number;
  /** A copy in the kernel whose ids and 3D coordinates are those of this whole source. */
  readonly wholeCopy: KernelCopy | null;
  /** A box about the primitives, if one is at hand. */
  roughBounds(): Box | null;
  has(id: number): boolean;
  /** Whether a walk could come to the primitive: it exists and is not hidden. */
  isSearched(id: number): boolean;
  cornerCount(id: number): number;
  readCorners(id: number, target: Corners): Corners;
  /** Whether the primitive's front is the side from which its corners run clockwise. */
  isMirrored(id: number): boolean;
  walkOverlaps(visitor: OverlapVisitor): void;
  walkRay(visitor: RayVisitor): void;
  walkPoint(visitor: PointVisitor): void;
}

/** Takes a primitive that meets the query. Returns true to stop the search. */
export type OnFound = (id: number) => boolean | undefined;

export interface QueryOptions {
  /** The query adds its work to these. It then runs in TypeScript, not in the kernel. */
  counts?: Counts;
}

/** A vector of a result. */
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
