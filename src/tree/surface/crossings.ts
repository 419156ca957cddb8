import { blankCorners, type Corners } from '../../geometry/corners.js';
import {
  exactCross,
  exactDot,
  exactSubtract,
  signOf,
  toIntegers,
} from '../../geometry/exact-arithmetic.js';
import { ray, type Query } from '../../geometry/queries.js';
import { ROUNDOFF, UNDERFLOW } from '../../geometry/rounding.js';
import { cross, dot, maxNorm, subtract, type Vec3 } from '../../geometry/vector.js';
import type { TreeSource } from '../search/tree-source.js';

/** A tree or a scene. */
export interface RayTarget {
  readonly source: TreeSource;
  intersectedIds(query: Query): number[];
}

/** A triangle that a ray passes through. */
export interface Crossing {
  id: number;
  /** 1 if the ray comes out of its front, and -1 if it goes in there. */
  sign: number;
}

/** How many directions to try. They can all fail only for a point that lies on an edge. */
const DIRECTIONS = 32;

const corners = blankCorners();

/**
 * The triangles that one ray from a point passes through. Over a closed surface, their signs add
 * up to its winding number, exactly. A ray that meets an edge would count twice, so another
 * direction is tried then. Null for a point on an edge.
 */
export function crossingsFrom(tree: RayTarget, point: Vec3): Crossing[] | null {
  const { source } = tree;
  for (let attempt = 1; attempt <= DIRECTIONS; attempt++) {
    const direction: Vec3 = [Math.cos(attempt), Math.cos(2.3 * attempt), Math.cos(3.7 * attempt)];
    const crossings = tree
      .intersectedIds(ray(point, direction))
      .filter((id) => source.cornerCount(id) === 3)
      .map((id) => {
        const sign = crossingSign(point, direction, source.readCorners(id, corners));
        return { id, sign: source.isMirrored(id) ? -sign : sign };
      });
    if (crossings.every(({ sign }) => sign !== 0)) return crossings;
  }
  return null;
}

/** A line through the inside of a triangle passes all three edges the same way. Otherwise 0. */
function crossingSign(origin: Vec3, direction: Vec3, [a, b, c]: Corners): number {
  const sign = edgeOrientation(origin, direction, a, b);
  const isInside =
    edgeOrientation(origin, direction, b, c) === sign &&
    edgeOrientation(origin, direction, c, a) === sign;
  return isInside ? sign : 0;
}

/** The exact sign of the way that an edge passes a line. No component of `direction` is past 1. */
function edgeOrientation(origin: Vec3, direction: Vec3, from: Vec3, to: Vec3): number {
  const [u, v] = [subtract(from, origin), subtract(to, origin)];
  const volume = dot(direction, cross(u, v));
  // The determinant has six terms, each of which is rounded at most eight times.
  if (Math.abs(volume) > 48 * ROUNDOFF * maxNorm(u) * maxNorm(v) + UNDERFLOW)
    return Math.sign(volume);
  const [start, step, p, q] = toIntegers([origin, direction, from, to]).integers;
  return signOf(exactDot(step, exactCross(exactSubtract(p, start), exactSubtract(q, start))));
}
