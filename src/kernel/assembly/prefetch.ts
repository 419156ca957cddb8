// A walk of a large tree spends most of its time waiting for memory, one cache miss after another.
// WebAssembly has no prefetch instruction, but the processor overlaps loads that nothing depends on.

import { COUNT_MASK, LINK, PREFETCH_BYTES } from '../node-format';
import { leafAddress, nodeAddress } from './leaf';

/** The loaded bytes are stored here, or the compiler would remove the loads. */
const SINK = memory.data(1);

/** Loads four bytes, `step` apart. */
export function prefetch(start: usize, step: usize): void {
  const firstTwo = load<u8>(start) | load<u8>(start + step);
  store<u8>(SINK, firstTwo | load<u8>(start + 2 * step) | load<u8>(start + 3 * step));
}

/** Sibling nodes are adjacent in memory, as are sibling leaves, so one range covers most children. */
export function prefetchChildren(node: usize, nodes: usize, leaves: usize, cornerCount: u32): void {
  const link = load<u32>(node, 4 * LINK);
  const ifLeaf = -(<i32>((link & COUNT_MASK) !== 0));
  const first =
    (leafAddress(leaves, link, cornerCount) & ifLeaf) | (nodeAddress(nodes, link) & ~ifLeaf);
  prefetch(first, PREFETCH_BYTES / 8);
  prefetch(first + PREFETCH_BYTES / 2, PREFETCH_BYTES / 8);
}
