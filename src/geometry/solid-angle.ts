// The angle that one piece of a boundary subtends at a point, as a fraction of a full turn. Summed
// over a closed boundary, these give its winding number.

import type { Corners } from './corners.js';
import {
  exactCross,
  exactDot,
  exactRoot,
  exactSubtract,
  signOf,
  toIntegers,
  toNumber,
} from './exact-arithmetic.js';
import { ROUNDOFF, UNDERFLOW } from './rounding.js';
import { windingOf } from './span.js';
import { cross, dot, subtract, type Vec3 } from './vector.js';

/** A triangle's solid angle over 4π, positive from behind (Van Oosterom and Strackee 1983). */
export function triangleWinding(point: Vec3, corners: Corners): number {
  const a = subtract(corners[0], point);
  const b = subtract(corners[1], point);
  const c = subtract(corners[2], point);
  const lengthA = Math.sqrt(dot(a, a));
  const lengthB = Math.sqrt(dot(b, b));
  const lengthC = Math.sqrt(dot(c, c));
  const scale = lengthA * lengthB * lengthC;
  const sine = dot(a, cross(b, c));
  const cosine = scale + dot(a, b) * lengthC + dot(b, c) * lengthA + dot(c, a) * lengthB;

  // The angle jumps across the triangle, and swings fast around its edges.
  const error = 64 * ROUNDOFF * scale + UNDERFLOW;
  const isStable = cosine > 2 ** 16 * error || Math.abs(sine) > 2 ** 16 * error;
  return (isStable ? Math.atan2(sine, cosine) : exactHalfAngle(point, corners)) / (2 * Math.PI);
}

function exactHalfAngle(point: Vec3, corners: Corners): number {
  const [from, ...integers] = toIntegers([point, ...corners]).integers;
  const [a, b, c] = integers.map((corner) => exactSubtract(corner, from));
  // The sine may be as small as 1, so the roots need as many more bits as a product has.
  const extra =
    64n + 2n * BigInt((exactDot(a, a) + exactDot(b, b) + exactDot(c, c)).toString(2).length);
  const [lengthA, lengthB, lengthC] = [a, b, c].map((v) =>
    exactRoot(exactDot(v, v) << (2n * extra)),
  );
  const sine = exactDot(a, exactCross(b, c)) << extra;
  const cosine =
    ((lengthA * lengthB * lengthC) >> (2n * extra)) +
    exactDot(a, b) * lengthC +
    exactDot(b, c) * lengthA +
    exactDot(c, a) * lengthB;
  // In the triangle's plane the angle is 0 beside it; on it, the mean of both sides is 0 too.
  if (sine === 0n) return 0;
  const sign = signOf(sine);
  return Math.atan2(sign, toNumber([cosine, sine * BigInt(sign)]));
}

/** A segment's angle in the plane over 2π, positive from its left. */
export function segmentWinding(point: Vec3, [start, end]: Corners): number {
  const side = windingOf([point, start, end])?.sign ?? 0;
  const a = subtract(start, point);
  const b = subtract(end, point);
  return (side * Math.atan2(Math.abs(cross(a, b)[2]), dot(a, b))) / (2 * Math.PI);
}
