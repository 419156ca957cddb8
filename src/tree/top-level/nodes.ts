import type { Box } from '../../geometry/box.js';
import {
  AXIS_WORDS,
  CHILDREN,
  COUNT_BITS,
  HIGH_X,
  LINK,
  NODE_WORDS,
  NO_CHILD,
} from '../../kernel/node-format.js';
import { firstSlot, leafSize, leafStart, type TreeData } from '../data/tree-data.js';

/** The slot of an id that is in no leaf. */
export const NO_SLOT = -1;

/** The first slot of the node that a slot belongs to. A node is named by its first slot. */
export const nodeOf = (slot: number): number => slot - (slot % NODE_WORDS);

/**
 * Nodes that can be edited. They have the usual layout, so the usual walks read `data`, with three
 * differences: boxes are in float64 only, each leaf holds one id, and nodes lie in any order, with
 * unused ones between them.
 */
export class Nodes {
  /** Its arrays are replaced when they are full. `order` maps each id to itself. */
  readonly data: TreeData;
  boxes: Float64Array;
  links: Uint32Array;
  leafCount = 0;
  /** For each node, the slot that links to it. */
  private parentSlots: Uint32Array;
  /** For each node, the levels of nodes from it down to its deepest leaf. */
  private heights: Uint32Array;
  private leafSlots = new Int32Array();
  private end = 0;
  private readonly freeNodes: number[] = [];

  /** Starts with an empty root, and with room for about `idCount` leaves. */
  constructor(idCount: number) {
    const capacity = 1 + (idCount >> 1);
    this.boxes = new Float64Array(capacity * NODE_WORDS);
    this.links = new Uint32Array(capacity * NODE_WORDS);
    this.parentSlots = new Uint32Array(capacity);
    this.heights = new Uint32Array(capacity);
    this.data = {
      boxes: new Float32Array(),
      links: this.links,
      preciseBoxes: this.boxes,
      order: new Uint32Array(),
      origin: [0, 0, 0],
      depth: 1,
    };
    this.reserveIds(idCount);
    this.newNode();
  }

  get nodeCount(): number {
    return this.end / NODE_WORDS - this.freeNodes.length;
  }

  slotOf(id: number): number {
    return id < this.leafSlots.length ? this.leafSlots[id] : NO_SLOT;
  }

  parentSlotOf(node: number): number {
    return this.parentSlots[node / NODE_WORDS];
  }

  isUsed(slot: number): boolean {
    return this.links[slot + LINK] !== NO_CHILD;
  }

  /** The node that a slot links to, or 0 for a leaf or an unused slot. */
  nodeAt(slot: number): number {
    const link = this.links[slot + LINK];
    return leafSize(link) === 0 ? firstSlot(link) : 0;
  }

  /** The levels of nodes below a slot. */
  heightAt(slot: number): number {
    const node = this.nodeAt(slot);
    return node && this.heights[node / NODE_WORDS];
  }

  childCount(node: number): number {
    let count = 0;
    for (let slot = node; slot < node + CHILDREN; slot++) if (this.isUsed(slot)) count++;
    return count;
  }

  /** The first unused slot of a node, or `NO_SLOT`. */
  freeSlot(node: number): number {
    for (let slot = node; slot < node + CHILDREN; slot++) if (!this.isUsed(slot)) return slot;
    return NO_SLOT;
  }

  setLeaf(slot: number, id: number, { min, max }: Box): void {
    if (id >= this.leafSlots.length) this.reserveIds(2 * id + 1);
    if (this.leafSlots[id] === NO_SLOT) this.leafCount++;
    this.setLink(slot, (id << COUNT_BITS) | 1);
    for (let axis = 0; axis < 3; axis++) {
      this.boxes[slot + axis * AXIS_WORDS] = min[axis];
      this.boxes[slot + axis * AXIS_WORDS + HIGH_X] = max[axis];
    }
  }

  removeLeaf(id: number): void {
    this.clear(this.leafSlots[id]);
    this.leafSlots[id] = NO_SLOT;
    this.leafCount--;
  }

  /** Puts a new node into a slot. What the slot held becomes that node's first child. */
  pushDown(slot: number): number {
    const node = this.newNode();
    if (this.isUsed(slot)) this.swap(slot, node);
    this.setLink(slot, (node / NODE_WORDS) << COUNT_BITS);
    return node;
  }

  /** Moves a node's children into its parent, which must have room, and frees the node. */
  dissolve(node: number): void {
    const parentSlot = this.parentSlotOf(node);
    this.clear(parentSlot);
    for (let slot = node; slot < node + CHILDREN; slot++) {
      if (this.isUsed(slot)) this.swap(slot, this.freeSlot(nodeOf(parentSlot)));
    }
    this.freeNodes.push(node);
  }

  /** Exchanges the contents of two slots, of which neither lies below the other. */
  swap(first: number, second: number): void {
    const { boxes, links } = this;
    for (let row = 0; row < LINK; row += CHILDREN) {
      const bound = boxes[first + row];
      boxes[first + row] = boxes[second + row];
      boxes[second + row] = bound;
    }
    const link = links[first + LINK];
    this.setLink(first, links[second + LINK]);
    this.setLink(second, link);
  }

  /** Sets a node's height and its box from its children. Returns whether the box changed. */
  fit(node: number): boolean {
    let height = 0;
    for (let slot = node; slot < node + CHILDREN; slot++) {
      height = Math.max(height, this.heightAt(slot));
    }
    this.heights[node / NODE_WORDS] = height + 1;
    if (node === 0) {
      this.data.depth = height + 1;
      return false;
    }
    const { boxes } = this;
    const slot = this.parentSlotOf(node);
    let isChanged = false;
    for (let row = 0; row < LINK; row += AXIS_WORDS) {
      const at = node + row;
      const to = at + HIGH_X;
      const low = Math.min(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
      const high = Math.max(boxes[to], boxes[to + 1], boxes[to + 2], boxes[to + 3]);
      isChanged ||= low !== boxes[slot + row] || high !== boxes[slot + row + HIGH_X];
      boxes[slot + row] = low;
      boxes[slot + row + HIGH_X] = high;
    }
    return isChanged;
  }

  private setLink(slot: number, link: number): void {
    this.links[slot + LINK] = link;
    if (leafSize(link) > 0) this.leafSlots[leafStart(link)] = slot;
    else if (link !== NO_CHILD) this.parentSlots[link >>> COUNT_BITS] = slot;
  }

  private clear(slot: number): void {
    this.links[slot + LINK] = NO_CHILD;
    for (let at = slot; at < slot + LINK; at += AXIS_WORDS) {
      this.boxes[at] = Infinity;
      this.boxes[at + HIGH_X] = -Infinity;
    }
  }

  private newNode(): number {
    // A node is freed only once it is empty.
    if (this.freeNodes.length > 0) return this.freeNodes.pop()!;
    const node = this.end;
    if (node === this.links.length) {
      this.data.preciseBoxes = this.boxes = doubled(this.boxes, Float64Array);
      this.data.links = this.links = doubled(this.links, Uint32Array);
      this.parentSlots = doubled(this.parentSlots, Uint32Array);
      this.heights = doubled(this.heights, Uint32Array);
    }
    this.end += NODE_WORDS;
    for (let slot = node; slot < node + CHILDREN; slot++) this.clear(slot);
    return node;
  }

  private reserveIds(count: number): void {
    const leafSlots = new Int32Array(count).fill(NO_SLOT);
    leafSlots.set(this.leafSlots);
    this.leafSlots = leafSlots;
    const order = (this.data.order = new Uint32Array(count));
    for (let id = 0; id < count; id++) order[id] = id;
  }
}

function doubled<Numbers extends Float64Array | Uint32Array>(
  array: Numbers,
  Type: new (length: number) => Numbers,
): Numbers {
  const larger = new Type(2 * array.length);
  larger.set(array);
  return larger;
}
