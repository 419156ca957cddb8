import { emptyBox, type Box } from '../../geometry/box.js';
import { subtract } from '../../geometry/vector.js';
import { CHILDREN, LINK, NODE_WORDS, NO_CHILD } from '../../kernel/node-format.js';
import type { KernelStatus } from '../wasm/kernel-copy.js';
import type { KernelTree } from '../wasm/kernel-tree.js';
import {
  firstSlot,
  forEachChild,
  leafSize,
  leafStart,
  readChildBox,
  rootBox,
  treeBuffers,
  type TreeData,
} from './tree-data.js';

/** The result of `AabbTree.stats`. */
export interface TreeStats {
  primitives: number;
  nodes: number;
  leaves: number;
  /** Levels of nodes. */
  depth: number;
  /** The nodes visited plus the primitives tested by an average line through the root's box. */
  sahCost: number;
  /** The size of the buffers in `data`. */
  bytes: number;
  /** The size of the kernel's copy of the tree, or 0 if it has none. */
  kernelBytes: number;
  /** Whether the kernel serves this tree's queries and, if not, why. */
  kernel: KernelStatus;
}

export function statsOf(data: TreeData, kernel: KernelTree): TreeStats {
  const whole = rootBox(data);
  // A line meets a box in proportion to its area or, if even the root has none, its length.
  const measure = areaOf(whole) > 0 ? areaOf : lengthOf;
  const box = emptyBox();
  let leaves = 0;
  let sahCost = 1;
  forEachChild(data.links, (slot, link) => {
    const chance = measure(whole) > 0 ? measure(readChildBox(data, slot, box)) / measure(whole) : 1;
    sahCost += chance * (leafSize(link) || 1);
    if (leafSize(link) > 0) leaves++;
  });
  return {
    primitives: data.order.length,
    nodes: data.links.length / NODE_WORDS,
    leaves,
    depth: data.depth,
    sahCost,
    bytes: treeBuffers(data).reduce((sum, buffer) => sum + buffer.byteLength, 0),
    kernelBytes: kernel.bytes,
    kernel: kernel.status,
  };
}

function areaOf({ min, max }: Box): number {
  const [x, y, z] = subtract(max, min);
  return x * y + y * z + z * x;
}

function lengthOf({ min, max }: Box): number {
  const [x, y, z] = subtract(max, min);
  return x + y + z;
}

/** One line for each child, down to `levels` levels below the node. */
export function dumpLines(data: TreeData, levels: number, node = 0): string[] {
  if (levels < 1) return [];
  const show = (vector: number[]): string => vector.map((x) => +x.toPrecision(7)).join(', ');
  const lines: string[] = [];
  for (let slot = node; slot < node + CHILDREN; slot++) {
    const link = data.links[slot + LINK];
    if (link === NO_CHILD) continue;
    const { min, max } = readChildBox(data, slot, emptyBox());
    const extent = `(${show(min)}) to (${show(max)})`;
    if (leafSize(link) > 0) {
      const ids = data.order.subarray(leafStart(link), leafStart(link) + leafSize(link));
      lines.push(`leaf ${extent}: ${ids.join(' ')}`);
    } else {
      lines.push(`node ${firstSlot(link) / NODE_WORDS} ${extent}`);
      lines.push(...dumpLines(data, levels - 1, firstSlot(link)).map((line) => `  ${line}`));
    }
  }
  return lines;
}
