// The two walks over a single tree. They keep their state on the call stack, so a visitor may start
// another query, or throw.

import { Overlap, emptyBox, type Box } from '../../geometry/box.js';
import type { Corners } from '../../geometry/corners.js';
import type { NearestShape, OverlapShape, SweptShape } from '../../geometry/culling-shape.js';
import { CHILDREN, LINK, NO_CHILD } from '../../kernel/node-format.js';
import { firstSlot, leafSize, leafStart, readChildBox, type TreeData } from '../data/tree-data.js';

/** The work that queries have done. Each query adds to it. A node has up to four boxes. */
export interface Counts {
  nodes: number;
  primitives: number;
}

export interface OverlapVisitor {
  /** The box is only valid during the call. The root's children have depth 1. */
  locate(box: Box, depth: number): Overlap;
  /** `isInside` means that the primitive is known to meet the query. Returns true to stop. */
  visit(id: number, isInside: boolean, isLoaded?: boolean): boolean;
  /** If given, the kernel may copy each primitive into this before it is visited, and say so by `isLoaded`. */
  readonly corners?: Corners;
  /** If given, the kernel may walk the tree for this shape, and `locate` is then not called. */
  readonly cullingShape?: OverlapShape | SweptShape;
  /** Orders the children of each node, lowest first. */
  readonly priority?: (box: Box) => number;
  readonly counts?: Counts;
}

export interface NearestVisitor {
  /** Boxes farther than this are skipped. `visit` may lower it, and a negative value ends the walk. */
  readonly limit: number;
  /** A lower bound on the distance, or Infinity to skip the box. The box is only valid during the call. */
  distanceTo(box: Box): number;
  /** `isLoaded` means that the kernel has already copied the primitive into `corners`. */
  visit(id: number, isLoaded?: boolean): void;
  /** If given, the kernel may walk the tree for this shape, and `distanceTo` is then not called. */
  readonly cullingShape?: NearestShape;
  readonly corners?: Corners;
  readonly counts?: Counts;
}

/** Passes a nearest-first walk on to another visitor, with its boxes or its ids changed. */
export class ForwardingVisitor implements NearestVisitor {
  readonly counts: Counts | undefined;

  constructor(
    private readonly target: NearestVisitor,
    readonly visit: (id: number) => void,
    readonly distanceTo = (box: Box): number => target.distanceTo(box),
  ) {
    this.counts = target.counts;
  }

  get limit(): number {
    return this.target.limit;
  }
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
  const slots = visitor.priority && slotsByPriority(data, node, visitor.priority);
  for (let child = 0; child < CHILDREN; child++) {
    const slot = slots ? slots[child] : node + child;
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
  const stack = [0, 0];
  for (let top = 2; top > 0;) {
    top -= 2;
    if (stack[top] > visitor.limit) continue;
    const link = stack[top + 1];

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
      for (; at > bottom && stack[at - 2] <= distance; at -= 2) {
        stack[at] = stack[at - 2];
        stack[at + 1] = stack[at - 1];
      }
      stack[at] = distance;
      stack[at + 1] = links[slot + LINK];
      top += 2;
    }
  }
}
