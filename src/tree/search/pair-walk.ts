import { rootBelow } from '../../geometry/box.js';
import { ENTRY_SIZE, HIGH, LOW, SIZE, type BoxHierarchy } from './box-hierarchy.js';
import { OrientedBoxes } from './oriented-boxes.js';
import type { Counts } from './walks.js';

export interface PairVisitor {
  /** Entries farther apart than this are skipped. `visit` may lower it, and a negative value ends the walk. */
  readonly limit: number;
  /** Receives the entries of two primitives, one from each tree. */
  visit(firstEntry: number, secondEntry: number): void;
  /** A further test on two entries whose boxes are within the limit. Returns true to skip them. */
  excludes?(firstEntry: number, secondEntry: number): boolean;
  readonly counts?: Counts;
}

/** Walks two trees together. It opens the larger entry of a pair, and takes nearer pairs first. */
export class PairWalk {
  // A stack of the waiting pairs: the distance between their boxes, and their two entries.
  private readonly distances: number[] = [NaN];
  private readonly firstEntries: number[] = [0];
  private readonly secondEntries: number[] = [0];
  private readonly firstOriented: OrientedBoxes;
  private readonly secondOriented: OrientedBoxes;

  constructor(
    private readonly first: BoxHierarchy,
    private readonly second: BoxHierarchy,
    private readonly visitor: PairVisitor,
  ) {
    this.firstOriented = new OrientedBoxes(first);
    this.secondOriented = first === second ? this.firstOriented : new OrientedBoxes(second);
  }

  /** Visits the pairs of primitives that have one in each tree. */
  between(): void {
    if (!this.first.isEmpty && !this.second.isEmpty) this.drain(this.push(0, 0, 1, 0, true));
  }

  /** For a tree walked against itself: visits each pair of different primitives once. */
  within(onPrimitive?: () => void, entry = 0): void {
    const { first } = this;
    if (first.isPrimitive(entry)) return onPrimitive?.();
    const start = first.open(entry);
    const end = start + first.childCount(entry);
    for (let child = start; child < end && this.visitor.limit >= 0; child++) {
      this.within(onPrimitive, child);
      this.drain(this.push(0, start, child, child, false));
    }
  }

  /** Works through the stack until it is empty. */
  private drain(top: number): void {
    const { first, second, visitor, distances, firstEntries, secondEntries } = this;
    const { counts } = visitor;
    while (top > 0) {
      if (distances[--top] > visitor.limit) continue;
      const a = firstEntries[top];
      const b = secondEntries[top];
      const firstSize = first.boxes[ENTRY_SIZE * a + SIZE];
      const secondSize = second.boxes[ENTRY_SIZE * b + SIZE];
      const arePrimitives = firstSize < 0 && secondSize < 0;
      if (counts) counts[arePrimitives ? 'primitives' : 'nodes']++;
      if (arePrimitives) {
        visitor.visit(a, b);
      } else if (firstSize >= secondSize) {
        const start = first.open(a);
        top = this.push(top, start, start + first.childCount(a), b, true);
      } else {
        const start = second.open(b);
        top = this.push(top, start, start + second.childCount(b), a, false);
      }
    }
  }

  /**
   * Pairs each entry from `start` to just before `end` with one entry of the other tree. Pushes the
   * pairs that are within the limit, with the nearest on top, and returns the new top.
   */
  private push(
    bottom: number,
    start: number,
    end: number,
    other: number,
    areFirst: boolean,
  ): number {
    const { visitor, distances, firstEntries, secondEntries } = this;
    const { limit } = visitor;
    const { boxes } = areFirst ? this.first : this.second;
    const otherBoxes = (areFirst ? this.second : this.first).boxes;
    const lowX = otherBoxes[ENTRY_SIZE * other + LOW];
    const lowY = otherBoxes[ENTRY_SIZE * other + LOW + 1];
    const lowZ = otherBoxes[ENTRY_SIZE * other + LOW + 2];
    const highX = otherBoxes[ENTRY_SIZE * other + HIGH];
    const highY = otherBoxes[ENTRY_SIZE * other + HIGH + 1];
    const highZ = otherBoxes[ENTRY_SIZE * other + HIGH + 2];
    let top = bottom;
    for (let entry = start; entry < end; entry++) {
      const at = ENTRY_SIZE * entry;
      const x = Math.max(boxes[at + LOW] - highX, lowX - boxes[at + HIGH], 0);
      const y = Math.max(boxes[at + LOW + 1] - highY, lowY - boxes[at + HIGH + 1], 0);
      const z = Math.max(boxes[at + LOW + 2] - highZ, lowZ - boxes[at + HIGH + 2], 0);
      // The sum is less than twice the distance, and rules out most pairs without a square root.
      if (x + y + z > 2 * limit) continue;
      const aligned = x + y + z > 0 ? rootBelow(x * x + y * y + z * z) : 0;
      const a = areFirst ? entry : other;
      const b = areFirst ? other : entry;
      if (aligned > limit || visitor.excludes?.(a, b)) continue;
      const distance = Math.max(aligned, this.firstOriented.distance(a, this.secondOriented, b));
      if (distance > limit) continue;

      let place = top++;
      for (; place > bottom && distances[place - 1] < distance; place--) {
        distances[place] = distances[place - 1];
        firstEntries[place] = firstEntries[place - 1];
        secondEntries[place] = secondEntries[place - 1];
      }
      distances[place] = distance;
      firstEntries[place] = a;
      secondEntries[place] = b;
    }
    return top;
  }
}
