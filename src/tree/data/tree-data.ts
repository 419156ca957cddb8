import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import type { Vec3 } from '../../geometry/vector.js';
import {
  CHILDREN,
  COUNT_BITS,
  COUNT_MASK,
  HIGH_X,
  HIGH_Y,
  HIGH_Z,
  LINK,
  LOW_X,
  LOW_Y,
  LOW_Z,
  NODE_WORDS,
  NO_CHILD,
} from '../../kernel/node-format.js';

/** A whole tree in plain buffers, which can be transferred and uploaded as they are. */
export interface TreeData {
  /** The nodes, laid out as `docs/architecture.md` describes. Boxes are rounded outward. */
  boxes: Float32Array;
  /** The same buffer, read as integers. */
  links: Uint32Array;
  /** With `boxes: 'float64'`, the boxes again, unrounded and in the same layout. */
  preciseBoxes: Float64Array | null;
  /** The primitives' ids, in leaf order. */
  order: Uint32Array;
  /** Boxes are relative to this point. It is zero unless float64 data lies far from zero. */
  origin: Vec3;
  /** Levels of nodes. */
  depth: number;
}

/** The buffers of a tree, each once, as `postMessage` wants its transfer list. */
export function treeBuffers({ links, order, preciseBoxes }: TreeData): ArrayBuffer[] {
  const buffers = [links, order, preciseBoxes].flatMap((array) => array?.buffer ?? []);
  return [...new Set(buffers)] as ArrayBuffer[];
}

/** How many primitives a link's leaf holds; 0 if it leads to a node. */
export const leafSize = (link: number): number => link & COUNT_MASK;

/** Where a link's leaf starts in `order`. */
export const leafStart = (link: number): number => link >>> COUNT_BITS;

/** The first slot of the node that a link leads to. */
export const firstSlot = (link: number): number => (link >>> COUNT_BITS) * NODE_WORDS;

/** Calls back for each child in use, parents before their children. */
export function forEachChild(
  links: Uint32Array,
  visit: (slot: number, link: number) => void,
): void {
  for (let node = 0; node < links.length; node += NODE_WORDS) {
    for (let slot = node; slot < node + CHILDREN; slot++) {
      if (links[slot + LINK] !== NO_CHILD) visit(slot, links[slot + LINK]);
    }
  }
}

/** A child's box in the primitives' coordinates. Rounding is monotonic, so it still holds them. */
export function readChildBox(data: TreeData, slot: number, target: Box): Box {
  const boxes = data.preciseBoxes ?? data.boxes;
  const { origin } = data;
  const { min, max } = target;
  min[0] = boxes[slot + LOW_X] + origin[0];
  min[1] = boxes[slot + LOW_Y] + origin[1];
  min[2] = boxes[slot + LOW_Z] + origin[2];
  max[0] = boxes[slot + HIGH_X] + origin[0];
  max[1] = boxes[slot + HIGH_Y] + origin[1];
  max[2] = boxes[slot + HIGH_Z] + origin[2];
  return target;
}

/** The box around the root's children. Inside out for an empty tree. */
export function rootBox(data: TreeData): Box {
  const whole = emptyBox();
  const child = emptyBox();
  for (let slot = 0; slot < CHILDREN; slot++) {
    readChildBox(data, slot, child);
    growBox(whole, child.min, child.max);
  }
  return whole;
}

export function depthOf(links: Uint32Array): number {
  const levels = new Uint32Array(links.length / NODE_WORDS);
  let deepest = 0;
  forEachChild(links, (slot, link) => {
    if (leafSize(link) > 0) return;
    const level = levels[Math.floor(slot / NODE_WORDS)] + 1;
    levels[firstSlot(link) / NODE_WORDS] = level;
    deepest = Math.max(deepest, level);
  });
  return deepest + 1;
}
