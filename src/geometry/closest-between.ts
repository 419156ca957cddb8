import { ClosestPoint } from './closest-point.js';
import type { Corners } from './corners.js';
import { advance, cross, dot, subtract, type Vec3 } from './vector.js';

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
