// The kernel knows six simple shapes. A search that can describe its query by one of them has its
// boxes and primitives culled four at a time, and tests only the primitives that remain.

import type { Vec3 } from './vector.js';

/**
 * A solid that moves from `position` along `vector`, which has length 1. The solid is a segment, grown
 * by a box and by a sphere. Any of the three may have no size.
 */
export interface SweptShape {
  type: 'swept';
  position: Vec3;
  vector: Vec3;
  /** From the solid's centre to one end of the segment. */
  halfAxis: Vec3;
  halfSize: Vec3;
  radius: number;
  /** How far it moves in an overlap walk. In a nearest-first walk, the visitor's limit says that. */
  length: number;
}

/** The shape from which a nearest-first search measures. */
export type NearestShape =
  | SweptShape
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
