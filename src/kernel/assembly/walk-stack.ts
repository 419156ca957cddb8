// The children that a nearest-first walk has yet to enter, nearest on top. A distance is never
// negative, so its bits sort as an integer; those bits are its key.

import { LINK, MAX_DEPTH } from '../node-format';

/** Room for four more, since a push always writes four. */
const CAPACITY = 3 * MAX_DEPTH + 8;
const KEYS = memory.data(4 * CAPACITY, 16);
const LINKS = memory.data(4 * CAPACITY, 16);

/** Stack positions are byte offsets. */
export const ENTRY_BYTES: usize = 4;

export function keyAt(position: usize): i32 {
  return load<i32>(position, KEYS);
}

export function linkAt(position: usize): u32 {
  return load<u32>(position, LINKS);
}

/** The link of the child of `node` in the lowest set lane of `lanes`. */
export function firstLink(node: usize, lanes: i32): u32 {
  return load<u32>(node + (ctz(lanes) << 2), 4 * LINK);
}

/** Writes a node's children at `top`, farthest first, with those that `misses` marks after them. */
export function writeSorted(top: usize, node: usize, distances: v128, misses: v128): void {
  // The lane rides in the two lowest bits, which can only lower a distance.
  const tagged = v128.or(v128.and(distances, i32x4.splat(~3)), i32x4(0, 1, 2, 3));
  let keys = v128.or(tagged, misses);

  // A sorting network: lanes 0-1 and 2-3, then 0-2 and 1-3, then 1-2.
  let other = i32x4.shuffle(keys, keys, 1, 0, 3, 2);
  keys = i32x4.shuffle(i32x4.max_s(keys, other), i32x4.min_s(keys, other), 0, 4, 2, 6);
  other = i32x4.shuffle(keys, keys, 2, 3, 0, 1);
  keys = i32x4.shuffle(i32x4.max_s(keys, other), i32x4.min_s(keys, other), 0, 1, 4, 5);
  other = i32x4.shuffle(keys, keys, 0, 2, 1, 3);
  keys = i32x4.shuffle(i32x4.max_s(keys, other), i32x4.min_s(keys, other), 0, 1, 6, 3);

  const lanes = v128.and(keys, i32x4.splat(3));
  const bytes = i32x4.add(i32x4.mul(lanes, i32x4.splat(0x04040404)), i32x4.splat(0x03020100));
  v128.store(top, i8x16.swizzle(v128.load(node, 4 * LINK), bytes), LINKS);
  v128.store(top, v128.andnot(keys, i32x4.splat(3)), KEYS);
}
