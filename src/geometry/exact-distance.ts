import type { Arithmetic, Ratio } from './arithmetic/arithmetic.js';
import { exactly } from './arithmetic/exactly.js';
import type { Corners } from './corners.js';
import { equal, type Vec3 } from './vector.js';

/** Whether a point is within a finite distance of a primitive. */
export function isWithinExactly(point: Vec3, corners: Corners, distance: number): boolean {
  return exactly((math) => {
    const limit = math.of(distance);
    return (
      math.compare(exactSquaredDistance(math, point, corners), [
        math.multiply(limit, limit),
        math.of(1),
      ]) <= 0
    );
  });
}

/** The squared distance from a point to a primitive, without rounding. */
export function exactSquaredDistance(math: Arithmetic, point: Vec3, [a, b, c]: Corners): Ratio {
  const toFace = equal(b, c) ? null : squaredDistanceToFace(math, point, a, b, c);
  if (toFace) return toFace;

  // The closest point is on the boundary: on the edge or at the corner that the point lies beyond.
  const corners = [a, b, c];
  for (let at = 0; at < 3; at++) {
    const [start, end, third] = [corners[at], corners[(at + 1) % 3], corners[(at + 2) % 3]];
    const offset = math.between(start, point);
    const edge = math.between(start, end);
    const toThird = math.between(start, third);
    if (math.sign(math.dot(offset, edge)) <= 0) {
      if (math.sign(math.dot(offset, toThird)) <= 0) return [math.dot(offset, offset), math.of(1)];
    } else if (math.sign(math.dot(math.between(end, point), edge)) < 0) {
      const moment = math.cross(edge, offset);
      const isBeyond = math.sign(math.dot(moment, math.cross(edge, toThird))) <= 0;
      if (isBeyond) return [math.dot(moment, moment), math.dot(edge, edge)];
    }
  }
  // Only signs that are in doubt lead here, and `exactly` then discards the result.
  return [math.of(NaN), math.of(1)];
}

/** The squared distance to a triangle's plane, if the point projects into the triangle. */
function squaredDistanceToFace(
  math: Arithmetic,
  point: Vec3,
  a: Vec3,
  b: Vec3,
  c: Vec3,
): Ratio | null {
  const normal = math.cross(math.between(a, b), math.between(a, c));
  const isInside = (from: Vec3, to: Vec3): boolean =>
    math.sign(math.dot(math.cross(normal, math.between(from, to)), math.between(from, point))) > 0;
  if (!(isInside(a, b) && isInside(b, c) && isInside(c, a))) return null;
  const height = math.dot(math.between(a, point), normal);
  return [math.multiply(height, height), math.dot(normal, normal)];
}
