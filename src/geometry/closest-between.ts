import { ClosestPoint } from './closest-point.js';
import type { Corners } from './corners.js';
import { advance, cross, dot, maxNorm, subtract, unitOf, type Vec3 } from './vector.js';

const closest = new ClosestPoint();

/**
 * The closest points of two primitives that do not meet. One of them is a corner, or lies on an
 * edge where that passes an edge of the other primitive.
 */
export function closestBetween(
  first: Corners,
  second: Corners,
): { points: [Vec3, Vec3]; distance: number } {
  let points: [Vec3, Vec3] = [first[0], second[0]];
  let least = Infinity;
  const tryPoint = (point: Vec3, isOnFirst: boolean): void => {
    closest.measure(point, isOnFirst ? second : first);
    if (closest.squaredDistance >= least) return;
    least = closest.squaredDistance;
    points = isOnFirst ? [point, [...closest.point]] : [[...closest.point], point];
  };

  const secondEdges = second.map((start, at) => subtract(second[(at + 1) % 3], start));
  first.forEach((start, index) => {
    tryPoint(start, true);
    tryPoint(second[index], false);
    const edge = subtract(first[(index + 1) % 3], start);
    secondEdges.forEach((otherEdge, otherIndex) => {
      const normal = cross(edge, otherEdge);
      const between = subtract(second[otherIndex], start);
      const t = dot(cross(between, otherEdge), normal) / dot(normal, normal);
      if (t > 0 && t < 1) tryPoint(advance(start, edge, t), true);
    });
  });
  return { points, distance: Math.sqrt(least) };
}

/**
 * Never more than the distance between two primitives: their gap along the first one's normal.
 * Between surfaces that run side by side it rules out most pairs, which their boxes cannot.
 */
export function gapAlongNormal([a, b, c]: Corners, second: Corners): number {
  const offsets = [b, c, ...second].map((corner) => subtract(corner, a));
  const normal = unitOf(cross(offsets[0], offsets[1]));
  const [toB, toC, ...others] = offsets.map((offset) => dot(offset, normal));
  const above = Math.min(...others) - Math.max(0, toB, toC);
  const below = Math.min(0, toB, toC) - Math.max(...others);
  return Math.max(above, below) - GAP_ROUNDING * Math.max(...offsets.map(maxNorm));
}

/** Far more than the rounding of a few products, so that no tie is ruled out. */
const GAP_ROUNDING = 2 ** -40;
