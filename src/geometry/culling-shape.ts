// The kernel knows five simple shapes. A search that can describe its query by one of them has its
// boxes and primitives culled four at a time, and tests only the primitives that remain.

import type { Vec3 } from './vector.js';

/** The ray or the point from which a nearest-first search measures. */
export type NearestShape =
  | { type: 'ray'; position: Vec3; /** Of length 1. */ vector: Vec3 }
  | {
      type: 'point';
      position: Vec3;
      /** True if only the nearest primitive is wanted, so the kernel may skip farther ones. */ isNearestOnly: boolean;
    };

/** The shape that an overlap search looks in. */
export interface OverlapShape {
  type: 'plane' | 'sphere' | 'box';
  /** A point on the plane, or the centre of the sphere or the box. */
  position: Vec3;
  /** The plane's normal, the sphere's radius on each axis, or half the box's size. */
  vector: Vec3;
}
