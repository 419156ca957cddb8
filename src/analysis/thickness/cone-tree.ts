// The inward normals at the two ends of a wall point at each other. A cone of directions for each
// box of a tree (as in Johnson and Cohen 2001) rules out nearly all pairs of boxes, however near
// they are.

import type { AabbTree } from '../../tree/aabb-tree.js';
import type { MeshPrimitives } from '../../tree/primitives/mesh-primitives.js';
import { BoxHierarchy, ENTRY_SIZE, HIGH, LOW } from '../../tree/search/box-hierarchy.js';
import { PairWalk } from '../../tree/search/pair-walk.js';
import { AXIS, CONE_SIZE, SPREAD, axesDot, conesOf, isWithin, type ReadCone } from '../cones.js';

export interface ConeVisitor {
  /** Pairs farther apart than this are skipped. `visit` may lower it. */
  readonly limit: number;
  /** How far the line between the two may lie outside the first one's cone, and the second's. */
  readonly slacks: [first: number, second: number];
  visit(first: number, second: number): void;
}

/** A tree with a cone for each node, leaf and primitive. */
export class ConeTree {
  private readonly hierarchy: BoxHierarchy;
  private readonly cones: Float64Array;

  constructor(tree: AabbTree, readCone: ReadCone) {
    const primitives = tree.primitives as MeshPrimitives;
    this.hierarchy = new BoxHierarchy({ data: tree.data, primitives });
    this.cones = conesOf(this.hierarchy, readCone);
  }

  /** Visits the pairs that may face each other. Within one tree, each comes in both orders. */
  walkPairs(other: ConeTree, visitor: ConeVisitor): void {
    new PairWalk(this.hierarchy, other.hierarchy, {
      get limit() {
        return visitor.limit > 0 ? visitor.limit : -1;
      },
      visit: (first, second) =>
        visitor.visit(this.hierarchy.idOf(first), other.hierarchy.idOf(second)),
      excludes: (first, second) => !this.mayFace(first, other, second, visitor.slacks),
    }).between();
  }

  private mayFace(
    first: number,
    other: ConeTree,
    second: number,
    slacks: ConeVisitor['slacks'],
  ): boolean {
    const a = this.cones;
    const b = other.cones;
    const i = CONE_SIZE * first;
    const j = CONE_SIZE * second;
    if (a[i + SPREAD] < 0 || b[j + SPREAD] < 0) return false;
    const firstAngle = a[i + SPREAD] + slacks[0] + ANGLE_ROUNDING;
    const secondAngle = b[j + SPREAD] + slacks[1] + ANGLE_ROUNDING;
    if (!isWithin(-axesDot(a, i, b, j), firstAngle + secondAngle)) return false;

    const ownBoxes = this.hierarchy.boxes;
    const otherBoxes = other.hierarchy.boxes;
    let squaredDistance = 0;
    let alongFirst = 0;
    let alongSecond = 0;
    for (let axis = 0; axis < 3; axis++) {
      const step = centreOf(otherBoxes, second, axis) - centreOf(ownBoxes, first, axis);
      squaredDistance += step * step;
      alongFirst += step * a[i + AXIS + axis];
      alongSecond -= step * b[j + AXIS + axis];
    }
    // Any line between the two boxes is within this angle of the line between their centres.
    const distance = Math.sqrt(squaredDistance);
    const radii =
      (diagonalOf(ownBoxes, ENTRY_SIZE * first) + diagonalOf(otherBoxes, ENTRY_SIZE * second)) / 2;
    if (distance <= radii) return true;
    const sweep = Math.asin(radii / distance);
    return (
      isWithin(alongFirst / distance, firstAngle + sweep) &&
      isWithin(alongSecond / distance, secondAngle + sweep)
    );
  }
}

const centreOf = (boxes: Float64Array, entry: number, axis: number): number =>
  (boxes[ENTRY_SIZE * entry + LOW + axis] + boxes[ENTRY_SIZE * entry + HIGH + axis]) / 2;

const diagonalOf = (a: Float64Array, i: number): number =>
  Math.sqrt(
    (a[i + HIGH] - a[i + LOW]) ** 2 +
      (a[i + HIGH + 1] - a[i + LOW + 1]) ** 2 +
      (a[i + HIGH + 2] - a[i + LOW + 2]) ** 2,
  );

/** An arc cosine near 1 is no more accurate than this. */
const ANGLE_ROUNDING = 2 ** -22;
