// The children that a walk has yet to enter. In a nearest-first walk the nearest is on top: a
// distance is never negative, so its bits sort as an integer, and those bits are its key.

import { LINK, MAX_DEPTH } from '../node-format';
import { minUnsigned, swapHalves, swapPairs } from './lanes';

/** Room for four more, since a push always writes four. */
const CAPACITY = 3 * MAX_DEPTH + 8;
const KEYS: usize = 0;
const LINKS: usize = 4 * CAPACITY;
export const STACK_BYTES: usize = 8 * CAPACITY;
export const WALK_STACK = memory.data(<i32>STACK_BYTES, 16);

/** Kept in memory, because V8 would rebuild a vector constant for each node. */
const LANES = memory.data<i32>([0, 1, 2, 3], 16);

/** A position in a stack is the address of its key. */
export const ENTRY_BYTES: usize = 4;

export function keyAt(position: usize): i32 {
  return load<i32>(position, KEYS);
}

export function linkAt(position: usize): u32 {
  return load<u32>(position, LINKS);
}

/** Returns the new top. */
export function push(top: usize, key: i32, link: u32): usize {
  store<i32>(top, key, KEYS);
  store<u32>(top, link, LINKS);
  return top + ENTRY_BYTES;
}

/** A missed child gets a negative key. The two lowest bits of a key hold the child's lane. */
export function keysOf(distances: v128, misses: v128): v128 {
  const tagged = v128.or(v128.and(distances, i32x4.splat(~3)), v128.load(LANES));
  return v128.or(tagged, misses);
}

/** Negative if every child is missed. */
export function nearestKey(keys: v128): i32 {
  return i32x4.extract_lane(minUnsigned(keys), 0);
}

export function linkOf(node: usize, key: i32): u32 {
  return load<u32>(node + ((key & 3) << 2), 4 * LINK);
}

/**
 * Pushes the children that are hit, except the nearest, and returns the new top. It has no branch
 * to mispredict. The nearest child is written at the new top. If all four are missed, the new top
 * is one entry lower, so it holds the next child from the stack.
 */
export function pushFarther(top: usize, node: usize, keys: v128): usize {
  // A sorting network, in shuffles that are one instruction each.
  let other = swapPairs(keys);
  const paired = i32x4.shuffle(i32x4.max_s(keys, other), i32x4.min_s(keys, other), 0, 4, 2, 6);
  other = swapHalves(paired);
  const high = i32x4.max_s(paired, other);
  const low = i32x4.min_s(paired, other);
  const upper = i32x4.max_s(swapPairs(high), low);
  const lower = i32x4.min_s(high, swapPairs(low));
  const descending = swapPairs(i32x4.shuffle(upper, lower, 2, 3, 4, 5));

  const lanes = v128.and(descending, i32x4.splat(3));
  const bytes = i32x4.add(i32x4.mul(lanes, i32x4.splat(0x04040404)), i32x4.splat(0x03020100));
  v128.store(top, i8x16.swizzle(v128.load(node, 4 * LINK), bytes), LINKS);
  v128.store(top, v128.xor(descending, lanes), KEYS);

  let misses = i32x4.shr_u(keys, 31);
  misses = i32x4.add(misses, swapPairs(misses));
  return top + (3 - i32x4.extract_lane(i32x4.add(misses, swapHalves(misses)), 0)) * ENTRY_BYTES;
}

/** Removes the entries above `bottom` that are beyond the limit, and returns the new top. */
export function dropBeyond(bottom: usize, top: usize, limitKey: i32): usize {
  let kept = bottom;
  for (let entry = bottom; entry < top; entry += ENTRY_BYTES) {
    const key = keyAt(entry);
    push(kept, key, linkAt(entry));
    kept += <usize>(key <= limitKey) * ENTRY_BYTES;
  }
  return kept;
}
