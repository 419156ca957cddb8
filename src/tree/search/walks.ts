// The two walks that serve every query. They keep their state on the call stack, so a visitor may
// query again, or throw.

import { Overlap, emptyBox, type Box } from '../../geometry/box.js';
import type { Vec3 } from '../../geometry/vector.js';
import { CHILDREN, LINK, NO_CHILD } from '../../kernel/node-format.js';
import { firstSlot, leafSize, leafStart, readChildBox, type TreeData } from '../data/tree-data.js';

/** The work of queries, which add to it. A node has up to four boxes. */
export interface Counts {
  nodes: number;
  primitives: number;
}

/** A query that the kernel can walk for, as its `SHAPE`, `POSITION` and `DIRECTION`. */
export interface SimpleShape {
  shape: number;
  point: Vec3;
  vector: Vec3;
}

export interface OverlapVisitor {
  /** The box is only valid during the call. The root's children have depth 1. */
  locate(box: Box, depth: number): Overlap;
  /** `isInside` if the primitive is known to count, as when a box around it was `Inside`. Returns true to stop the walk. */
  visit(id: number, isInside: boolean): boolean;
  readonly simple?: SimpleShape;
  /** Orders the children of each node, lowest first. */
  readonly priority?: (box: Box) => number;
  readonly counts?: Counts;
}

export interface NearestVisitor {
  /** Boxes further than this are left out. Visiting may lower it; below 0 it ends the walk. */
  readonly limit: number;
  /** Infinity leaves the box out. The box is only valid during the call. */
  distanceTo(box: Box): number;
  visit(id: number): void;
  readonly counts?: Counts;
}

/** Visits the primitives in every leaf that is not `Outside`. Returns whether it was stopped. */
export function walkOverlaps(data: TreeData, visitor: OverlapVisitor, isInside = false): boolean {
  return overlapNode(data, visitor, emptyBox(), 0, 1, isInside);
}

function overlapNode(
  data: TreeData,
  visitor: OverlapVisitor,
  box: Box,
  node: number,
  depth: number,
  isNodeInside: boolean,
): boolean {
  const { links, order } = data;
  if (visitor.counts) visitor.counts.nodes++;
  const turns = visitor.priority && slotsByPriority(data, node, visitor.priority);
  for (let turn = 0; turn < CHILDREN; turn++) {
    const slot = turns ? turns[turn] : node + turn;
    const link = links[slot + LINK];
    if (link === NO_CHILD) continue;
    const overlap = isNodeInside
      ? Overlap.Inside
      : visitor.locate(readChildBox(data, slot, box), depth);
    if (overlap === Overlap.Outside) continue;
    const isInside = overlap === Overlap.Inside;
    if (leafSize(link) === 0) {
      if (overlapNode(data, visitor, box, firstSlot(link), depth + 1, isInside)) return true;
    }
    for (let place = leafStart(link), end = place + leafSize(link); place < end; place++) {
      if (visitor.visit(order[place], isInside)) return true;
    }
  }
  return false;
}

function slotsByPriority(data: TreeData, node: number, priority: (box: Box) => number): number[] {
  const slots = Array.from({ length: CHILDREN }, (_, child) => node + child);
  const ranks = slots.map((slot) =>
    data.links[slot + LINK] === NO_CHILD ? 0 : priority(readChildBox(data, slot, emptyBox())),
  );
  return slots.sort((a, b) => ranks[a - node] - ranks[b - node]);
}

/** Goes depth first, the nearest child of each node first, within the visitor's limit. */
export function walkNearest(data: TreeData, visitor: NearestVisitor): void {
  const { links, order } = data;
  const box = emptyBox();
  // Two numbers for each waiting child: its distance and its link. The root comes first.
  const waiting = [0, 0];
  for (let top = 2; top > 0;) {
    top -= 2;
    if (waiting[top] > visitor.limit) continue;
    const link = waiting[top + 1];

    if (leafSize(link) > 0) {
      for (let place = leafStart(link), end = place + leafSize(link); place < end; place++) {
        if (visitor.limit >= 0) visitor.visit(order[place]);
      }
      continue;
    }
    if (visitor.counts) visitor.counts.nodes++;
    const bottom = top;
    for (let slot = firstSlot(link), end = slot + CHILDREN; slot < end; slot++) {
      if (links[slot + LINK] === NO_CHILD) continue;
      const distance = visitor.distanceTo(readChildBox(data, slot, box));
      if (distance === Infinity || distance > visitor.limit) continue;
      let at = top;
      for (; at > bottom && waiting[at - 2] <= distance; at -= 2) {
        waiting[at] = waiting[at - 2];
        waiting[at + 1] = waiting[at - 1];
      }
      waiting[at] = distance;
      waiting[at + 1] = links[slot + LINK];
      top += 2;
    }
  }
}
