import type { Corners } from './corners.js';
import {
  compareFractions,
  exactCross,
  exactDot,
  exactSubtract,
  toIntegers,
  type ExactVector,
  type Fraction,
} from './exact-arithmetic.js';
import type { Vec3 } from './vector.js';

/** The squared distance from a point to a primitive, without rounding. */
export function exactSquaredDistance(point: Vec3, corners: Corners): Fraction {
  const { integers, unit } = toIntegers([point, ...corners]);
  const [a, b, c] = integers.slice(1).map((corner) => exactSubtract(corner, integers[0]));
  const [numerator, denominator] =
    toFace(a, b, c) ?? [toEdge(a, b), toEdge(b, c), toEdge(c, a)].sort(compareFractions)[0];
  return [numerator, denominator * unit * unit];
}

/** From zero to a triangle's plane, if zero projects onto the triangle. */
function toFace(a: ExactVector, b: ExactVector, c: ExactVector): Fraction | null {
  const normal = exactCross(exactSubtract(b, a), exactSubtract(c, a));
  const isInside = (from: ExactVector, to: ExactVector): boolean =>
    exactDot(exactCross(from, to), normal) > 0n;
  if (!(isInside(a, b) && isInside(b, c) && isInside(c, a))) return null;
  return [exactDot(a, normal) ** 2n, exactDot(normal, normal)];
}

/** From zero to a segment. */
function toEdge(start: ExactVector, end: ExactVector): Fraction {
  const edge = exactSubtract(end, start);
  if (exactDot(start, edge) >= 0n) return [exactDot(start, start), 1n];
  if (exactDot(end, edge) <= 0n) return [exactDot(end, end), 1n];
  const moment = exactCross(start, edge);
  return [exactDot(moment, moment), exactDot(edge, edge)];
}
