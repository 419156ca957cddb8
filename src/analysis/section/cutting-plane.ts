import type { Corners } from '../../geometry/corners.js';
import { exactDot, exactSubtract, toIntegers, toNumber } from '../../geometry/exact-arithmetic.js';
import type { PlaneQuery } from '../../geometry/queries.js';
import { ROUNDOFF } from '../../geometry/rounding.js';
import {
  advance,
  cross,
  dominantAxis,
  dot,
  readDirection,
  readVector,
  subtract,
  type Vec3,
  type VectorLike,
} from '../../geometry/vector.js';
import { leastHeightOf } from '../../tree/surface/welded-mesh.js';

/** A plane by a point on it and its normal, which need not be a unit vector. */
export type PlaneLike = Pick<PlaneQuery, 'point' | 'normal'>;

/** Unit vectors in a plane, as seen from the side that its normal points to. */
export interface PlaneAxes {
  right: Vec3;
  up: Vec3;
}

/**
 * A height this many times its error bound has 30 correct bits, enough to place a crossing
 * accurately.
 */
const ACCURATE_HEIGHT = 2 ** 33 * ROUNDOFF;

function normalized(vector: Vec3): Vec3 {
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length + 0) as Vec3;
}

/**
 * Axes to draw a section in. `upward` stays up, unless the plane is nearly level, when x runs to
 * the right as on a floor plan.
 */
export function planeAxes(normal: VectorLike, upward: VectorLike = [0, 0, 1]): PlaneAxes {
  const facing = normalized(readDirection(normal, 3, "The plane's normal"));
  const sideways = cross(normalized(readDirection(upward, 3, 'The upward direction')), facing);
  const across: Vec3 = dominantAxis(facing) === 0 ? [0, 1, 0] : [1, 0, 0];
  const isLevel = Math.hypot(...sideways) < 0.1;
  const right = normalized(isLevel ? advance(across, facing, -dot(across, facing)) : sideways);
  return { right, up: normalized(cross(facing, right)) };
}

export class CuttingPlane {
  readonly point: Vec3;
  readonly normal: Vec3;
  /** The axis that the plane is perpendicular to, or -1. */
  private readonly axis: number;
  /** The ratio of `heightOf` to the true distance. */
  private readonly heightScale: number;

  constructor(plane: PlaneLike) {
    this.point = readVector(plane?.point, 3, "The plane's point");
    this.normal = readDirection(plane.normal, 3, "The plane's normal");
    const isAxisAligned = this.normal.filter((value) => value !== 0).length === 1;
    this.axis = isAxisAligned ? dominantAxis(this.normal) : -1;
    this.heightScale = isAxisAligned ? 1 : Math.hypot(...this.normal);
  }

  /** A fixed multiple of the distance above the plane. Its sign is exact. */
  heightOf(corner: Vec3): number {
    const { point, normal, axis } = this;
    if (axis >= 0) return (corner[axis] - point[axis]) * Math.sign(normal[axis]);
    const x = normal[0] * (corner[0] - point[0]);
    const y = normal[1] * (corner[1] - point[1]);
    const z = normal[2] * (corner[2] - point[2]);
    const height = x + y + z;
    if (Math.abs(height) > ACCURATE_HEIGHT * (Math.abs(x) + Math.abs(y) + Math.abs(z)))
      return height;
    const { integers, unit } = toIntegers([normal, corner, point]);
    return toNumber([exactDot(integers[0], exactSubtract(integers[1], integers[2])), unit * unit]);
  }

  /** Whether a corner is within a distance of the plane. */
  isNear(corner: Vec3, distance: number): boolean {
    return Math.abs(this.heightOf(corner)) <= distance * this.heightScale;
  }

  /**
   * Whether a whole face lies in the plane, to a resolution. Tiny faces and slivers do not count.
   */
  containsFace(corners: Corners, resolution: number): boolean {
    const isNear = corners.every((corner) => this.isNear(corner, resolution));
    return isNear && leastHeightOf(corners) > 2 * resolution;
  }

  /** The point of the plane under a corner. */
  project(corner: Vec3): Vec3 {
    const { point, normal, axis } = this;
    if (axis >= 0) return corner.with(axis, point[axis]) as Vec3;
    return advance(corner, normal, -this.heightOf(corner) / dot(normal, normal));
  }

  /** Where an edge crosses the plane. Every face on that edge gets a bit-identical point. */
  crossing(below: Vec3, depth: number, above: Vec3, height: number): Vec3 {
    if (height === 0) return above;
    const point = advance(below, subtract(above, below), depth / (depth - height));
    if (this.axis >= 0) point[this.axis] = this.point[this.axis];
    return point;
  }
}
