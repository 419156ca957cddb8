// Where an edge crosses a plane, from the heights of its ends to about 75 bits. Each number is split
// into 26 leading bits, whose products are exact, and a small remainder.

import { highHalf, sumError } from './arithmetic/error-free.js';
import { UNDERFLOW } from './rounding.js';
import type { Vec3 } from './vector.js';

/** A height is off by less than 2⁻⁷⁴ of the size of its terms, from roundings of 2⁻⁷⁸ each. */
export const HEIGHT_ERROR = 2 ** -73;

/** Covers the roundings in a quotient of heights and in its product with an edge, as a fraction of the edge. */
const EDGE_ERROR = 2 ** -71;

// For each of three corners, its height over the plane: a high part, a low part and an error bound.
export const LOW = 1;
export const ERROR = 2;
export const heights = new Float64Array(9);

/** Stores the height `high + low`, whose terms had this size. Returns its sign, or 0 if in doubt. */
export function storeHeight(at: number, high: number, low: number, size: number): number {
  const height = high + low;
  const error = HEIGHT_ERROR * size + UNDERFLOW;
  heights[at] = height;
  heights[at + LOW] = sumError(high, low, height);
  heights[at + ERROR] = error;
  return height > 2 * error ? 1 : height < -2 * error ? -1 : 0;
}

/**
 * The crossing of an edge whose ends' heights are stored at `from` and `to`. A coordinate whose
 * rounding is in doubt is NaN. `known` has the coordinates that the whole plane shares, or NaN.
 */
export function crossingByHeights(
  tail: Vec3,
  head: Vec3,
  from: number,
  to: number,
  known: Vec3,
): Vec3 {
  // The heights have opposite signs, so their difference does not cancel.
  const drop = heights[from] - heights[to];
  const dropHigh = highHalf(drop);
  const dropRest =
    drop -
    dropHigh +
    (sumError(heights[from], -heights[to], drop) + (heights[from + LOW] - heights[to + LOW]));
  const inverse = 1 / drop;
  const tHigh = highHalf(heights[from] * inverse);
  const tRest =
    (heights[from] - tHigh * dropHigh + (heights[from + LOW] - tHigh * dropRest)) * inverse;
  const tError = EDGE_ERROR + 2 * (heights[from + ERROR] + heights[to + ERROR]) * Math.abs(inverse);

  const point: Vec3 = [known[0], known[1], known[2]];
  for (let axis = 0; axis < 3; axis++) {
    if (!Number.isNaN(known[axis])) continue;
    const start = tail[axis];
    const end = head[axis];
    const step = end - start;
    const stepHigh = highHalf(step);
    const product = tHigh * stepHigh;
    const sum = start + product;
    const rest = tHigh * (step - stepHigh + sumError(end, -start, step)) + tRest * step;
    const low = sumError(start, product, sum) + rest;
    const margin = step === 0 ? 0 : Math.abs(step) * tError + Math.abs(sum) * 2 ** -100 + UNDERFLOW;
    const above = sum + (low + margin);
    point[axis] = above === sum + (low - margin) ? above : NaN;
  }
  return point;
}
