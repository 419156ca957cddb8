// The two ends of a wall look at each other. A cone of directions for each box of a tree (as in
// Johnson and Cohen 2001) rules out nearly all pairs of boxes, however near they are.

import { emptyBox } from '../../geometry/box.js';
import { blankCorners, boxOfCorners } from '../../geometry/corners.js';
import { CHILDREN, LINK, NODE_WORDS, NO_CHILD } from '../../kernel/node-format.js';
import type { AabbTree } from '../../tree/aabb-tree.js';
import { firstSlot, leafSize, leafStart, readChildBox } from '../../tree/data/tree-data.js';
import { angleOf } from './angles.js';

// An entry: a box, the axis of a cone, and the angle between that axis and the cone's side.
const LOW = 0;
const HIGH = 3;
const AXIS = 6;
const SPREAD = 9;
const ENTRY_SIZE = 10;

/** Writes a primitive's axis and spread to a cone. A negative spread leaves the primitive out. */
export type ReadCone = (id: number, cone: Float64Array) => void;

/** What a walk over pairs looks for. */
export interface PairVisitor {
  /** Pairs that are this far apart or more are left out. Visiting may lower it. */
  readonly limit: number;
  /** How far the line between the two may lie outside the first one's cone, and the second's. */
  readonly slacks: [first: number, second: number];
  visit(first: number, second: number): void;
}

/** A tree with a cone for each child and each primitive. Both are entries, children first. */
export class ConeTree {
  private readonly entries: Float64Array;
  private readonly links: Uint32Array;
  private readonly order: Uint32Array;
  private readonly firstPrimitive: number;

  constructor(tree: AabbTree, readCone: ReadCone) {
    ({ links: this.links, order: this.order } = tree.data);
    this.firstPrimitive = (this.links.length / NODE_WORDS) * CHILDREN;
    const entries = new Float64Array(ENTRY_SIZE * (this.firstPrimitive + this.order.length));
    this.entries = entries;
    const [box, corners, cone] = [emptyBox(), blankCorners(), new Float64Array(4)];
    const writeBox = (entry: number): void => {
      for (let axis = 0; axis < 3; axis++) {
        entries[ENTRY_SIZE * entry + LOW + axis] = box.min[axis];
        entries[ENTRY_SIZE * entry + HIGH + axis] = box.max[axis];
      }
    };
    this.order.forEach((id, place) => {
      boxOfCorners(tree.source.readCorners(id, corners), box);
      writeBox(this.firstPrimitive + place);
      readCone(id, cone);
      const at = ENTRY_SIZE * (this.firstPrimitive + place) + AXIS;
      for (let part = 0; part < 4; part++) entries[at + part] = cone[part];
    });
    for (let entry = this.firstPrimitive - 1; entry >= 0; entry--) {
      readChildBox(tree.data, slotOf(entry), box);
      writeBox(entry);
      this.gatherCone(entry);
    }
  }

  /** Visits the pairs that may look at each other. Within one tree, each comes in both orders. */
  walkPairs(other: ConeTree, visitor: PairVisitor): void {
    for (let first = 0; first < CHILDREN; first++) {
      for (let second = 0; second < CHILDREN; second++) this.descend(first, other, second, visitor);
    }
  }

  private descend(first: number, other: ConeTree, second: number, visitor: PairVisitor): void {
    if (!mayFace(this.entries, ENTRY_SIZE * first, other.entries, ENTRY_SIZE * second, visitor))
      return;
    const firstSize = this.sizeOf(first);
    const secondSize = other.sizeOf(second);
    if (firstSize < 0 && secondSize < 0) {
      visitor.visit(
        this.order[first - this.firstPrimitive],
        other.order[second - other.firstPrimitive],
      );
    } else if (firstSize >= secondSize) {
      const start = this.firstBelow(first);
      for (let below = start, end = start + this.countBelow(first); below < end; below++) {
        this.descend(below, other, second, visitor);
      }
    } else {
      const start = other.firstBelow(second);
      for (let below = start, end = start + other.countBelow(second); below < end; below++) {
        this.descend(first, other, below, visitor);
      }
    }
  }

  /** The larger of two entries is opened first. A primitive, which cannot be, has the size -1. */
  private sizeOf(entry: number): number {
    return entry < this.firstPrimitive ? diagonalOf(this.entries, ENTRY_SIZE * entry) : -1;
  }

  private firstBelow(entry: number): number {
    const link = this.links[slotOf(entry) + LINK];
    if (leafSize(link) > 0) return this.firstPrimitive + leafStart(link);
    return (firstSlot(link) / NODE_WORDS) * CHILDREN;
  }

  private countBelow(entry: number): number {
    const link = this.links[slotOf(entry) + LINK];
    return link === NO_CHILD ? 0 : leafSize(link) || CHILDREN;
  }

  private gatherCone(entry: number): void {
    const { entries } = this;
    const start = ENTRY_SIZE * this.firstBelow(entry);
    const end = start + ENTRY_SIZE * this.countBelow(entry);
    let [x, y, z] = [0, 0, 0];
    for (let below = start; below < end; below += ENTRY_SIZE) {
      if (entries[below + SPREAD] < 0) continue;
      x += entries[below + AXIS];
      y += entries[below + AXIS + 1];
      z += entries[below + AXIS + 2];
    }
    const length = Math.sqrt(x * x + y * y + z * z);
    const at = ENTRY_SIZE * entry;
    entries[at + AXIS] = length > 0 ? x / length : 1;
    entries[at + AXIS + 1] = length > 0 ? y / length : 0;
    entries[at + AXIS + 2] = length > 0 ? z / length : 0;
    let spread = -1;
    for (let below = start; below < end; below += ENTRY_SIZE) {
      if (entries[below + SPREAD] < 0) continue;
      const turn = angleOf(axesDot(entries, at, entries, below));
      spread = Math.max(spread, turn + entries[below + SPREAD]);
    }
    entries[at + SPREAD] = spread;
  }
}

const slotOf = (entry: number): number =>
  Math.floor(entry / CHILDREN) * NODE_WORDS + (entry % CHILDREN);

const axesDot = (a: Float64Array, i: number, b: Float64Array, j: number): number =>
  a[i + AXIS] * b[j + AXIS] + a[i + AXIS + 1] * b[j + AXIS + 1] + a[i + AXIS + 2] * b[j + AXIS + 2];

const diagonalOf = (a: Float64Array, i: number): number =>
  Math.sqrt(
    (a[i + HIGH] - a[i + LOW]) ** 2 +
      (a[i + HIGH + 1] - a[i + LOW + 1]) ** 2 +
      (a[i + HIGH + 2] - a[i + LOW + 2]) ** 2,
  );

/** An arc cosine near 1 is no more accurate than this. */
const ANGLE_ROUNDING = 2 ** -22;

function mayFace(
  a: Float64Array,
  i: number,
  b: Float64Array,
  j: number,
  { limit, slacks }: PairVisitor,
): boolean {
  if (a[i + SPREAD] < 0 || b[j + SPREAD] < 0) return false;
  let squaredGap = 0;
  let squaredDistance = 0;
  let alongFirst = 0;
  let alongSecond = 0;
  for (let axis = 0; axis < 3; axis++) {
    const ahead = b[j + LOW + axis] - a[i + HIGH + axis];
    const behind = a[i + LOW + axis] - b[j + HIGH + axis];
    squaredGap += Math.max(ahead, behind, 0) ** 2;
    const step = (ahead - behind) / 2;
    squaredDistance += step * step;
    alongFirst += step * a[i + AXIS + axis];
    alongSecond -= step * b[j + AXIS + axis];
  }
  if (limit <= 0 || squaredGap >= limit * limit) return false;

  const firstRoom = a[i + SPREAD] + slacks[0] + ANGLE_ROUNDING;
  const secondRoom = b[j + SPREAD] + slacks[1] + ANGLE_ROUNDING;
  if (!isWithin(-axesDot(a, i, b, j), firstRoom + secondRoom)) return false;

  // Any line between the two boxes is within this angle of the line between their middles.
  const distance = Math.sqrt(squaredDistance);
  const radii = (diagonalOf(a, i) + diagonalOf(b, j)) / 2;
  if (distance <= radii) return true;
  const sweep = Math.asin(radii / distance);
  return (
    isWithin(alongFirst / distance, firstRoom + sweep) &&
    isWithin(alongSecond / distance, secondRoom + sweep)
  );
}

const isWithin = (cosine: number, angle: number): boolean =>
  angle >= Math.PI || cosine >= Math.cos(angle);
