// A walk of a large tree spends most of its time waiting for memory, one miss after another.
// WebAssembly has no prefetch, but loads whose results decide nothing wait side by side.

import { COUNT_MASK, FETCH_BYTES, LINK } from '../node-format';
import { leafAddress, nodeAddress } from './leaf';

/** Takes what is loaded, or the compiler would drop the loads. */
const SINK = memory.data(1);

/** Loads four bytes, `step` apart. */
export function fetchAhead(start: usize, step: usize): void {
  const firstTwo = load<u8>(start) | load<u8>(start + step);
  store<u8>(SINK, firstTwo | load<u8>(start + 2 * step) | load<u8>(start + 3 * step));
}

/** Siblings of a kind lie side by side, and are mostly of one kind. */
export function fetchChildren(node: usize, nodes: usize, leaves: usize, cornerCount: u32): void {
  const link = load<u32>(node, 4 * LINK);
  const ifLeaf = -(<i32>((link & COUNT_MASK) !== 0));
  const first =
    (leafAddress(leaves, link, cornerCount) & ifLeaf) | (nodeAddress(nodes, link) & ~ifLeaf);
  fetchAhead(first, FETCH_BYTES / 8);
  fetchAhead(first + FETCH_BYTES / 2, FETCH_BYTES / 8);
}
