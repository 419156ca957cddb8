// Edits that keep the sum of the nodes' surface areas low. A leaf goes where it adds least to that
// sum (Bittner, Hapala and Havran 2013), and each node whose box changes then tries to exchange a
// child with its neighbours (Kopta and others 2012).

import { boxHolds, emptyBox, type Box } from '../../geometry/box.js';
import {
  AXIS_WORDS,
  CHILDREN,
  HIGH_X,
  HIGH_Y,
  HIGH_Z,
  LINK,
  LOW_X,
  LOW_Y,
  LOW_Z,
  NODE_WORDS,
} from '../../kernel/node-format.js';
import { readChildBox } from '../data/tree-data.js';
import { NO_SLOT, nodeOf, type Nodes } from './nodes.js';

/** Where boxes coincide, no bound rules out any place, so a search opens at most this many nodes. */
const SEARCH_NODES = 96;

/** The weight of a box's squared length in its cost. It tells apart boxes that have no area. */
const LENGTH_WEIGHT = 2 ** -10;

/** An exchange must save this share of a node's cost, which rounding alone cannot. */
const LEAST_GAIN = 2 ** -20;

// These hold boxes in the layout of a node.
const inserted = new Float64Array(NODE_WORDS);
const ownRest = new Float64Array(NODE_WORDS);
const otherRest = new Float64Array(NODE_WORDS);

const parentBox = emptyBox();

/** Inserts an id's leaf, or moves it to a new box. */
export function putLeaf(nodes: Nodes, id: number, box: Box): void {
  let slot = nodes.slotOf(id);
  if (slot === NO_SLOT || !staysInNode(nodes, nodeOf(slot), box)) {
    removeLeaf(nodes, id);
    slot = new PlaceSearch(nodes, box).slot;
    if (nodes.isUsed(slot)) slot = nodes.pushDown(slot) + 1;
  }
  nodes.setLeaf(slot, id, box);
  repairFrom(nodes, nodeOf(slot));
}

/** Does nothing for an id that has no leaf. */
export function removeLeaf(nodes: Nodes, id: number): void {
  const slot = nodes.slotOf(id);
  if (slot === NO_SLOT) return;
  nodes.removeLeaf(id);
  repairFrom(nodes, nodeOf(slot));
}

/** Only a node of leaves is small enough that any place within it is a good one. */
function staysInNode(nodes: Nodes, node: number, { min, max }: Box): boolean {
  if (node === 0) return false;
  const slot = nodes.parentSlotOf(node);
  return (
    nodes.heightAt(slot) === 1 && boxHolds(readChildBox(nodes.data, slot, parentBox), min, max)
  );
}

/** Finds, by branch and bound, the unused slot or the sibling that costs least for a new leaf. */
class PlaceSearch {
  slot = 0;
  private cost = Infinity;
  private opened = 0;

  constructor(
    private readonly nodes: Nodes,
    { min, max }: Box,
  ) {
    for (let axis = 0; axis < 3; axis++) {
      inserted[axis * AXIS_WORDS] = min[axis];
      inserted[axis * AXIS_WORDS + HIGH_X] = max[axis];
    }
    this.open(0, 0);
  }

  /** `inherited` is what the leaf adds to the cost of this node and of those above it. */
  private open(node: number, inherited: number): void {
    const { nodes } = this;
    const { boxes } = nodes;
    this.opened++;
    const free = nodes.freeSlot(node);
    if (free !== NO_SLOT) return this.offer(free, inherited);

    const children = [];
    for (let slot = node; slot < node + CHILDREN; slot++) {
      const joint = jointCost(boxes, slot, inserted, 0);
      const growth = joint - jointCost(boxes, slot, boxes, slot);
      children.push({ slot, joint, growth, height: nodes.heightAt(slot) });
    }
    // The first of several equal offers wins, so this order keeps coinciding boxes in balance.
    children.sort((a, b) => a.growth - b.growth || a.height - b.height);
    for (const { slot, joint, growth, height } of children) {
      if (height > 0 && inherited + growth < this.cost && this.opened < SEARCH_NODES) {
        this.open(nodes.nodeAt(slot), inherited + growth);
      }
      this.offer(slot, inherited + joint);
    }
  }

  private offer(slot: number, cost: number): void {
    if (cost >= this.cost) return;
    this.slot = slot;
    this.cost = cost;
  }
}

/** Fits and improves a node whose children have changed, and then each node above it. */
function repairFrom(nodes: Nodes, first: number): void {
  for (let node = first; node !== 0;) {
    const parent = nodeOf(nodes.parentSlotOf(node));
    if (nodes.childCount(node) + nodes.childCount(parent) - 1 <= CHILDREN) nodes.dissolve(node);
    else if (nodes.fit(node)) rotate(nodes, node);
    node = parent;
  }
  nodes.fit(0);
}

/** Makes the exchange that saves most, of a node's child with its sibling or its sibling's child. */
function rotate(nodes: Nodes, node: number): void {
  const { boxes } = nodes;
  const ownSlot = nodes.parentSlotOf(node);
  const ownCost = jointCost(boxes, ownSlot, boxes, ownSlot);
  const canGive = nodes.childCount(node) > 2;
  boxesOfRest(boxes, node, ownRest);
  let [bestGain, from, to] = [LEAST_GAIN * ownCost, NO_SLOT, NO_SLOT];

  for (let sibling = nodeOf(ownSlot), end = sibling + CHILDREN; sibling < end; sibling++) {
    if (sibling === ownSlot) continue;
    const other = nodes.nodeAt(sibling);
    const bothCost = other && ownCost + jointCost(boxes, sibling, boxes, sibling);
    const canTake = other !== 0 && nodes.childCount(other) > 2;
    if (other) boxesOfRest(boxes, other, otherRest);

    for (let child = 0; child < CHILDREN; child++) {
      const own = node + child;
      const gain = ownCost - jointCost(ownRest, child, boxes, sibling);
      if (gain > bestGain && (canGive || nodes.isUsed(sibling))) {
        [bestGain, from, to] = [gain, own, sibling];
      }
      for (let cousin = 0; other && cousin < CHILDREN; cousin++) {
        // Each node keeps at least two children.
        if (!(canGive || nodes.isUsed(other + cousin)) || !(canTake || nodes.isUsed(own))) continue;
        const gain =
          bothCost -
          jointCost(ownRest, child, boxes, other + cousin) -
          jointCost(otherRest, cousin, boxes, own);
        if (gain > bestGain) [bestGain, from, to] = [gain, own, other + cousin];
      }
    }
  }
  if (from === NO_SLOT) return;
  nodes.swap(from, to);
  nodes.fit(node);
  if (nodeOf(to) !== nodeOf(ownSlot)) nodes.fit(nodeOf(to));
}

/** For each child of a node, writes the box around the other three. */
function boxesOfRest(boxes: Float64Array, node: number, target: Float64Array): void {
  for (let low = 0; low < LINK; low += AXIS_WORDS) {
    const high = low + HIGH_X;
    for (let child = 0; child < CHILDREN; child++) {
      const a = node + (child ^ 1);
      const b = node + (child ^ 2);
      const c = node + (child ^ 3);
      target[low + child] = Math.min(boxes[a + low], boxes[b + low], boxes[c + low]);
      target[high + child] = Math.max(boxes[a + high], boxes[b + high], boxes[c + high]);
    }
  }
}

/** Half the surface area of the box around two slots, of which one may be unused. */
function jointCost(first: Float64Array, a: number, second: Float64Array, b: number): number {
  const x =
    Math.max(first[a + HIGH_X], second[b + HIGH_X]) - Math.min(first[a + LOW_X], second[b + LOW_X]);
  const y =
    Math.max(first[a + HIGH_Y], second[b + HIGH_Y]) - Math.min(first[a + LOW_Y], second[b + LOW_Y]);
  const z =
    Math.max(first[a + HIGH_Z], second[b + HIGH_Z]) - Math.min(first[a + LOW_Z], second[b + LOW_Z]);
  return x * y + y * z + z * x + LENGTH_WEIGHT * (x * x + y * y + z * z);
}
