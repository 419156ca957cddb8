// The inward normals at the two ends of a wall point at each other. A cone of directions for each
// box of a tree (as in Johnson and Cohen 2001) rules out nearly all pairs of boxes, however near
// they are.

import type { AabbTree } from '../../tree/aabb-tree.js';
import type { MeshPrimitives } from '../../tree/primitives/mesh-primitives.js';
import { BoxHierarchy, ENTRY_SIZE, HIGH, LOW } from '../../tree/search/box-hierarchy.js';
import { PairWalk } from '../../tree/search/pair-walk.js';
import { angleOf } from './angles.js';

// A cone: its axis, and the angle between that axis and its side.
const AXIS = 0;
const SPREAD = 3;
const CONE_SIZE = 4;

/** Writes a primitive's axis and spread to a cone. A negative spread leaves the primitive out. */
export type ReadCone = (id: number, cone: Float64Array) => void;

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
    const hierarchy = new BoxHierarchy(tree.data, tree.primitives as MeshPrimitives);
    const { links } = hierarchy;
    for (let entry = 0; entry < links.length; entry++) {
      if (!hierarchy.isPrimitive(entry)) hierarchy.open(entry);
    }
    this.hierarchy = hierarchy;
    this.cones = new Float64Array(CONE_SIZE * links.length);
    const cone = new Float64Array(CONE_SIZE);
    for (let entry = links.length - 1; entry >= 0; entry--) {
      if (hierarchy.isPrimitive(entry)) readCone(links[entry], cone);
      else this.mergeCones(entry, cone);
      for (let part = 0; part < CONE_SIZE; part++)
        this.cones[CONE_SIZE * entry + part] = cone[part];
    }
  }

  /** Visits the pairs that may face each other. Within one tree, each comes in both orders. */
  walkPairs(other: ConeTree, visitor: ConeVisitor): void {
    new PairWalk(this.hierarchy, other.hierarchy, {
      get limit() {
        return visitor.limit > 0 ? visitor.limit : -1;
      },
      visit: (first, second) => visitor.visit(first, second),
      excludes: (first, second) => !this.mayFace(first, other, second, visitor.slacks),
    }).between();
  }

  private mergeCones(entry: number, merged: Float64Array): void {
    const { cones, hierarchy } = this;
    const start = CONE_SIZE * hierarchy.firstChild[entry];
    const end = start + CONE_SIZE * hierarchy.childCount[entry];
    let [x, y, z] = [0, 0, 0];
    for (let below = start; below < end; below += CONE_SIZE) {
      if (cones[below + SPREAD] < 0) continue;
      x += cones[below + AXIS];
      y += cones[below + AXIS + 1];
      z += cones[below + AXIS + 2];
    }
    const length = Math.sqrt(x * x + y * y + z * z);
    merged[AXIS] = length > 0 ? x / length : 1;
    merged[AXIS + 1] = length > 0 ? y / length : 0;
    merged[AXIS + 2] = length > 0 ? z / length : 0;
    merged[SPREAD] = -1;
    for (let below = start; below < end; below += CONE_SIZE) {
      if (cones[below + SPREAD] < 0) continue;
      const angle = angleOf(axesDot(merged, 0, cones, below));
      merged[SPREAD] = Math.max(merged[SPREAD], angle + cones[below + SPREAD]);
    }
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

const isWithin = (cosine: number, angle: number): boolean =>
  angle >= Math.PI || cosine >= Math.cos(angle);
