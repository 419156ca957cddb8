import type { ClosestPoint } from './closest-point.js';
import type { Corners } from './corners.js';
import { ROUNDOFF, UNDERFLOW } from './rounding.js';
import { equal, type Vec3 } from './vector.js';

/**
 * Whether two primitives are surely equally far from a point, because both are closest to it on a
 * corner or an edge that they share. `closest` is as measured on the first. Most near ties are of
 * this kind, and so need no exact arithmetic.
 */
export function isProvenTie(
  from: Vec3,
  closest: ClosestPoint,
  first: Corners,
  second: Corners,
): boolean {
  const weights = closest.barycentric;
  const low = weights[0] > 0 ? 0 : weights[1] > 0 ? 1 : 2;
  const high = weights[2] > 0 ? 2 : weights[1] > 0 ? 1 : 0;
  const start = indexOf(second, first[low]);
  if (start < 0) return false;
  if (low === high)
    return isNearestCorner(from, first, low) && isNearestCorner(from, second, start);

  const end = indexOf(second, first[high]);
  if (end < 0 || end === start) return false;
  const third = 3 - low - high;
  if (weights[third] > 0) return equal(first[third], second[3 - start - end]);
  const t = weights[high];
  return (
    isNearestEdge(from, first[low], first[high], first[third], t, closest.error) &&
    isNearestEdge(from, first[low], first[high], second[3 - start - end], t, closest.error)
  );
}

function indexOf(corners: Corners, corner: Vec3): number {
  if (equal(corners[0], corner)) return 0;
  if (equal(corners[1], corner)) return 1;
  return equal(corners[2], corner) ? 2 : -1;
}

// A point of a convex shape is the closest if moving from it toward any corner brings it no nearer.

function isNearestCorner(from: Vec3, corners: Corners, index: number): boolean {
  const corner = corners[index];
  const next = corners[index === 2 ? 0 : index + 1];
  const last = corners[index === 0 ? 2 : index - 1];
  let toNext = 0;
  let toLast = 0;
  for (let axis = 0; axis < 3; axis++) {
    const away = corner[axis] - from[axis];
    toNext += leastProduct(away, next[axis] - corner[axis]);
    toLast += leastProduct(away, last[axis] - corner[axis]);
  }
  return toNext >= 0 && toLast >= 0;
}

/** A term of a dot product, minus a bound on its part of the rounding error. A product with 0 is exact. */
function leastProduct(a: number, b: number): number {
  return a === 0 || b === 0 ? 0 : a * b - 8 * ROUNDOFF * Math.abs(a * b) - UNDERFLOW;
}

/** The edge is closest at `t` of its way, to within `error`. */
function isNearestEdge(
  from: Vec3,
  start: Vec3,
  end: Vec3,
  third: Vec3,
  t: number,
  error: number,
): boolean {
  let least = 0;
  for (let axis = 0; axis < 3; axis++) {
    const along = t * (end[axis] - start[axis]);
    const away = start[axis] - from[axis] + along;
    const onward = third[axis] - start[axis] - along;
    least += away * onward - 2 * error * (Math.abs(away) + Math.abs(onward) + error);
  }
  return least >= 0 || equal(third, start) || equal(third, end);
}
