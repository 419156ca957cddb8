import type { TreeData } from '../index.js';
import {
  CHILDREN,
  COUNT_BITS,
  COUNT_MASK,
  LINK,
  NODE_WORDS,
  NO_CHILD,
} from '../kernel/node-format.js';

/** For each entry of `order`, the depth of its leaf. A child of the root has depth 1. */
export function leafDepths({ links, order }: TreeData): Uint8Array {
  const nodeDepths = new Uint8Array(links.length / NODE_WORDS);
  const depths = new Uint8Array(order.length);
  nodeDepths.forEach((depth, node) => {
    for (let child = 0; child < CHILDREN; child++) {
      const link = links[node * NODE_WORDS + LINK + child];
      if (link === NO_CHILD) continue;
      const index = link >>> COUNT_BITS;
      const count = link & COUNT_MASK;
      if (count === 0) nodeDepths[index] = depth + 1;
      else depths.fill(depth + 1, index, index + count);
    }
  });
  return depths;
}

/** The largest coordinate of any box, without its sign. Rounding errors are bounded by it. */
export function boxRadius({ boxes }: TreeData): number {
  const rootBounds = boxes.subarray(0, LINK).filter(Number.isFinite);
  return Math.max(0, ...rootBounds.map(Math.abs));
}
