// Points that follow one another through the same part of a tree find it in the cache, and each
// answer bounds the next. So a large batch is answered along a Z-order curve.

import type { Box } from '../../geometry/box.js';
import { blankVector, type Vec3 } from '../../geometry/vector.js';

/** Sorting fewer than this brings too few of them together. */
const SMALLEST_BATCH = 256;
const MOST_BITS_PER_AXIS = 5;
const CELLS = 1 << MOST_BITS_PER_AXIS;
const SAMPLES = 32;

/** Each cell number with two zeros put before each of its bits. */
const spreadBits = (cell: number): number =>
  (cell & 1) | ((cell & 2) << 2) | ((cell & 4) << 4) | ((cell & 8) << 6) | ((cell & 16) << 8);

/** The order to take `count` queries in, or null if the one they have will do. */
export function batchOrder(
  count: number,
  { min, max }: Box,
  placeOf: (index: number, target: Vec3) => void,
): Uint32Array | null {
  if (count < SMALLEST_BATCH) return null;
  const bits = Math.min(Math.floor(Math.log2(count) / 3), MOST_BITS_PER_AXIS);
  const scales = min.map((low, axis) => CELLS / (max[axis] - low));
  const place = blankVector();
  const keyOf = (index: number): number => {
    placeOf(index, place);
    let key = 0;
    for (let axis = 0; axis < 3; axis++) {
      // NaN, from a flat box or a bad query, falls into cell 0.
      const cell = Math.max(Math.min((place[axis] - min[axis]) * scales[axis], CELLS - 1), 0) | 0;
      key |= spreadBits(cell) << axis;
    }
    return key >> (3 * (MOST_BITS_PER_AXIS - bits));
  };
  return isInOrder(count, keyOf) ? null : countingSort(count, 8 ** bits, keyOf);
}

/** As the vertices of a scan mostly are. */
function isInOrder(count: number, keyOf: (index: number) => number): boolean {
  let together = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const index = Math.floor(((sample + 0.5) / SAMPLES) * (count - 1));
    if (keyOf(index) === keyOf(index + 1)) together++;
  }
  return together > SAMPLES / 2;
}

function countingSort(
  count: number,
  keyCount: number,
  keyOf: (index: number) => number,
): Uint32Array {
  const keys = new Uint16Array(count);
  const starts = new Uint32Array(keyCount + 1);
  for (let index = 0; index < count; index++) starts[(keys[index] = keyOf(index)) + 1]++;
  for (let key = 1; key < keyCount; key++) starts[key] += starts[key - 1];
  const order = new Uint32Array(count);
  for (let index = 0; index < count; index++) order[starts[keys[index]]++] = index;
  return order;
}
