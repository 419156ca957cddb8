// Writes parts of a tree over its copy in the kernel's memory, after a partial refit.

import { LINK } from '../../kernel/node-format.js';
import type { TreeLayout } from '../../kernel/query-instance.js';
import { leafSize, leafStart, type TreeData } from '../data/tree-data.js';

/** Copies the boxes of some nodes. Their links never change. */
export function copyNodes(
  words: Uint32Array,
  layout: TreeLayout,
  { links }: TreeData,
  nodes: number[],
): void {
  const start = layout.nodes >>> 2;
  for (const node of nodes) {
    for (let at = node; at < node + LINK; at++) words[start + at] = links[at];
  }
}

/** Writes corners in the layout of `kernel/assembly/leaf.ts`. Returns how many coordinates it read. */
export function copyLeaves(
  floats: Float32Array,
  layout: TreeLayout,
  { links, origin }: TreeData,
  slots: number[],
  coordinates: Float64Array,
): number {
  const originX = origin[0];
  const originY = origin[1];
  const originZ = origin[2];
  const rowCount = 3 * layout.cornerCount;
  let from = 0;
  for (const slot of slots) {
    const size = leafSize(links[slot + LINK]);
    const leaf = (layout.leaves >>> 2) + leafStart(links[slot + LINK]) * (1 + rowCount);
    for (let column = leaf; column < leaf + size; column++) {
      for (let at = column + size; at <= column + rowCount * size; at += 3 * size, from += 3) {
        floats[at] = coordinates[from] - originX;
        floats[at + size] = coordinates[from + 1] - originY;
        floats[at + 2 * size] = coordinates[from + 2] - originZ;
      }
    }
  }
  return from;
}
