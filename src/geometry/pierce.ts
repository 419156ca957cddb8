// Where an edge passes through the plane of a triangle: the exact point, rounded.

import type { Real } from './arithmetic/arithmetic.js';
import { highHalf, sumError } from './arithmetic/error-free.js';
import { exactly } from './arithmetic/exactly.js';
import type { Corners } from './corners.js';
import { edgeCrossing } from './plane-cut.js';
import { crossingByHeights, storeHeight } from './split-heights.js';
import { blankVector, type Vec3 } from './vector.js';

// A split number is its first 26 bits, the remainder, and the whole rounded to float64.
const REST = 1;
const WHOLE = 2;
const SPLIT_SIZE = 3;
// Four vectors of split numbers: two sides of the triangle, its normal, and a point's offset.
const AB = 0;
const AC = 9;
const NORMAL = 18;
const OFFSET = 27;
const splits = new Float64Array(36);
/** For each component of the normal, the size of its two terms before they cancelled. */
const normalSizes = new Float64Array(3);
const known = blankVector();

/** The ends of the edge must lie strictly on opposite sides of the plane. */
export function pierce(from: Vec3, to: Vec3, corners: Corners): Vec3 {
  const a = corners[0];
  for (let axis = 0; axis < 3; axis++) {
    const isShared = a[axis] === corners[1][axis] && a[axis] === corners[2][axis];
    known[axis] = isShared ? a[axis] + 0 : NaN;
  }
  loadNormal(corners);
  if (loadHeight(a, from, 0) * loadHeight(a, to, 3) < 0) {
    const point = crossingByHeights(from, to, 0, 3, known);
    if (!Number.isNaN(point[0] + point[1] + point[2])) return point;
  }
  return pierceExactly(from, to, corners);
}

function pierceExactly(from: Vec3, to: Vec3, [a, b, c]: Corners): Vec3 {
  return exactly((math) => {
    const normal = math.cross(math.between(a, b), math.between(a, c));
    const heightOf = (point: Vec3): Real => math.dot(normal, math.between(a, point));
    return edgeCrossing(math, from, to, heightOf(from), heightOf(to), [...known]);
  });
}

// In units of 2⁻⁷⁹ of the terms' size, a product of split numbers is off by 7, a component of the
// normal by 11, and a height by 26. That is within `HEIGHT_ERROR`.

function loadNormal(corners: Corners): void {
  loadDifference(corners[0], corners[1], AB);
  loadDifference(corners[0], corners[2], AC);
  for (let axis = 0; axis < 3; axis++) {
    const u = SPLIT_SIZE * (axis === 2 ? 0 : axis + 1);
    const v = SPLIT_SIZE * (axis === 0 ? 2 : axis - 1);
    const left = splits[AB + u] * splits[AC + v];
    const right = splits[AB + v] * splits[AC + u];
    const high = left - right;
    const rest = restOfProduct(AB + u, AC + v) - restOfProduct(AB + v, AC + u);
    storeSum(NORMAL + SPLIT_SIZE * axis, high, sumError(left, -right, high) + rest);
    normalSizes[axis] = Math.abs(left) + Math.abs(right);
  }
}

/** Returns the sign of the point's height over the loaded plane, or 0 if it is in doubt. */
function loadHeight(base: Vec3, point: Vec3, at: number): number {
  loadDifference(base, point, OFFSET);
  let high = 0;
  let low = 0;
  let size = 0;
  for (let axis = 0; axis < 3; axis++) {
    const place = SPLIT_SIZE * axis;
    const product = splits[NORMAL + place] * splits[OFFSET + place];
    const sum = high + product;
    low += sumError(high, product, sum) + restOfProduct(NORMAL + place, OFFSET + place);
    high = sum;
    size += normalSizes[axis] * Math.abs(splits[OFFSET + place]);
  }
  return storeHeight(at, high, low, size);
}

function loadDifference(from: Vec3, to: Vec3, at: number): void {
  for (let axis = 0; axis < 3; axis++) storeSum(at + SPLIT_SIZE * axis, to[axis], -from[axis]);
}

function storeSum(at: number, a: number, b: number): void {
  const whole = a + b;
  const high = highHalf(whole);
  splits[at] = high;
  splits[at + REST] = whole - high + sumError(a, b, whole);
  splits[at + WHOLE] = whole;
}

/** What the product of two split numbers has beyond the product of their first bits. */
const restOfProduct = (a: number, b: number): number =>
  splits[a] * splits[b + REST] + splits[a + REST] * splits[b + WHOLE];
