import { rootBelow } from '../../geometry/box.js';
import { ENTRY_SIZE, HIGH, LOW, SIZE, type BoxHierarchy } from './box-hierarchy.js';
import type { Counts } from './walks.js';

export interface PairVisitor {
  /** Boxes farther apart than this are skipped. `visit` may lower it, and a negative value ends the walk. */
  readonly limit: number;
  /** Receives the ids of two primitives, one from each tree. */
  visit(first: number, second: number): void;
  /** A further test on two entries whose boxes are within the limit. Returns true to skip them. */
  excludes?(first: number, second: number): boolean;
  readonly counts?: Counts;
}

/** Three numbers for each waiting pair: the distance between its boxes, and its two entries. */
const PAIR_SIZE = 3;

/** Walks two trees together. It opens the larger entry of a pair, and takes nearer pairs first. */
export class PairWalk {
  private readonly stack: number[] = [];

  constructor(
    private readonly first: BoxHierarchy,
    private readonly second: BoxHierarchy,
    private readonly visitor: PairVisitor,
  ) {}

  /** Visits the pairs of primitives below two entries, which are the roots by default. */
  between(firstEntry = 0, secondEntry = 0): void {
    const { first, second, visitor, stack } = this;
    for (let top = this.push(0, 0, firstEntry, secondEntry); top > 0;) {
      top -= PAIR_SIZE;
      if (stack[top] > visitor.limit) continue;
      const a = stack[top + 1] | 0;
      const b = stack[top + 2] | 0;
      const firstSize = first.boxes[ENTRY_SIZE * a + SIZE];
      const secondSize = second.boxes[ENTRY_SIZE * b + SIZE];
      const arePrimitives = firstSize < 0 && secondSize < 0;
      if (visitor.counts) visitor.counts[arePrimitives ? 'primitives' : 'nodes']++;

      const bottom = top;
      if (arePrimitives) {
        visitor.visit(first.links[a], second.links[b]);
      } else if (firstSize >= secondSize) {
        const start = first.open(a);
        for (let child = start, end = start + first.childCount[a]; child < end; child++) {
          top = this.push(bottom, top, child, b);
        }
      } else {
        const start = second.open(b);
        for (let child = start, end = start + second.childCount[b]; child < end; child++) {
          top = this.push(bottom, top, a, child);
        }
      }
    }
  }

  /** For a tree walked against itself: visits each pair of different primitives once. */
  within(onPrimitive?: () => void, entry = 0): void {
    const { first } = this;
    if (first.isPrimitive(entry)) return onPrimitive?.();
    const start = first.open(entry);
    const end = start + first.childCount[entry];
    for (let child = start; child < end && this.visitor.limit >= 0; child++) {
      this.within(onPrimitive, child);
      for (let earlier = start; earlier < child; earlier++) this.between(child, earlier);
    }
  }

  /** Inserts a pair among those from `bottom` up, the nearest on top, and returns the new top. */
  private push(bottom: number, top: number, a: number, b: number): number {
    const { visitor, stack } = this;
    const own = this.first.boxes;
    const other = this.second.boxes;
    const i = ENTRY_SIZE * a;
    const j = ENTRY_SIZE * b;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const ahead = other[j + LOW + axis] - own[i + HIGH + axis];
      const behind = own[i + LOW + axis] - other[j + HIGH + axis];
      const gap = ahead > behind ? ahead : behind;
      if (gap > 2 * visitor.limit) return top;
      if (gap > 0) squared += gap * gap;
    }
    const distance = squared > 0 ? rootBelow(squared) : 0;
    if (distance > visitor.limit || visitor.excludes?.(a, b)) return top;

    let at = top;
    for (; at > bottom && stack[at - PAIR_SIZE] <= distance; at -= PAIR_SIZE) {
      for (let field = 0; field < PAIR_SIZE; field++)
        stack[at + field] = stack[at - PAIR_SIZE + field];
    }
    stack[at] = distance;
    stack[at + 1] = a;
    stack[at + 2] = b;
    return top + PAIR_SIZE;
  }
}
