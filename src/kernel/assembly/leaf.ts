// The kernel's copy of a leaf of n primitives is rows of n words: the ids, then x, y and z of each
// corner. There is no padding: a load of four may run into the next row, and `liveLanes` drops it.

import { COUNT_BITS, COUNT_MASK, NODE_BYTES } from '../node-format';

/** Eight words of zeros, then four of ones. */
const DEAD_LANES = memory.data<i32>([0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1], 16);

export function nodeAddress(nodes: usize, link: u32): usize {
  return nodes + link * (NODE_BYTES >> COUNT_BITS);
}

export function leafAddress(leaves: usize, link: u32, cornerCount: u32): usize {
  return leaves + (link >>> COUNT_BITS) * (4 + 12 * cornerCount);
}

export function rowBytesOf(link: u32): usize {
  return (link & COUNT_MASK) << 2;
}

/** Segments and points repeat their last corner: `min(corner, cornerCount - 1)`, with no branch. */
export function storedCorner(corner: u32, cornerCount: u32): u32 {
  return (corner * (cornerCount - 1) + 1) >> 1;
}

/** The byte offset of a corner's x row. */
export function cornerOffset(corner: u32, cornerCount: u32, rowBytes: usize): usize {
  return (1 + 3 * storedCorner(corner, cornerCount)) * rowBytes;
}

/** A bit for each lane from `column` on that holds a primitive. */
export function liveLanes(column: usize, rowEnd: usize): i32 {
  const left = (<i32>(rowEnd - column)) >> 2;
  return ((1 << left) - 1) & 15;
}

/** All ones in each lane that `liveLanes` drops. */
export function deadLanes(column: usize, rowEnd: usize): v128 {
  return v128.load(DEAD_LANES + 32 - (rowEnd - column));
}

/** The address of the id in the lowest of `lanes`. */
export function firstLane(column: usize, lanes: i32): usize {
  return column + (ctz(lanes) << 2);
}
