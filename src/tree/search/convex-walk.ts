import type { Box } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import type { HalfSpace } from '../../geometry/queries.js';
import { ROUNDOFF, UNDERFLOW } from '../../geometry/rounding.js';
import { maxAbs, maxNorm } from '../../geometry/vector.js';
import {
  CHILDREN,
  HIGH_X,
  HIGH_Y,
  HIGH_Z,
  LINK,
  LOW_X,
  LOW_Y,
  LOW_Z,
  NO_CHILD,
} from '../../kernel/node-format.js';
import { firstSlot, leafSize, leafStart, type TreeData } from '../data/tree-data.js';
import type { Counts } from './walks.js';

/** A mask has a bit for each half-space that a box is not yet known to lie within. */
export const MAX_HALF_SPACES = 30;

/**
 * Placing a corner, moving a plane and evaluating it take under 32 roundings between them, and each
 * is relative to the sum of the absolute terms.
 */
const MARGIN = 64 * ROUNDOFF;

// A half-space's record: its normal, its constant, and the margin beyond which a value has the true sign.
const CONSTANT = 3;
const ERROR = 4;
const PLANE_SIZE = 5;

/** Is given a leaf's id and mask, and returns true to stop. */
type Visit = (id: number, mask: number) => boolean;

/**
 * Walks a tree for a convex query, in the tree's own space. Below a box that lies within a half-space,
 * that half-space is not tested again (Assarsson and Möller 2000).
 */
export class ConvexWalk {
  /** The primitive that `meetsCorners` tests. */
  readonly corners = blankCorners();
  private readonly planes: Float64Array;

  constructor(
    private readonly halfSpaces: readonly HalfSpace[],
    private readonly counts: Counts | undefined,
  ) {
    this.planes = new Float64Array(PLANE_SIZE * halfSpaces.length);
  }

  /** Moves the half-spaces of a mask into the space of a tree that lies in `bounds`, before the matrix. */
  place(m: Float64Array, { min, max }: Box, mask: number): void {
    const { planes } = this;
    const extent = Math.max(maxNorm(min), maxNorm(max));
    const stretch = maxAbs(m[0], m[1], m[2]) + maxAbs(m[4], m[5], m[6]) + maxAbs(m[8], m[9], m[10]);
    const shift = maxAbs(m[12], m[13], m[14]);
    for (let bits = mask; bits; bits &= bits - 1) {
      const index = 31 - Math.clz32(bits & -bits);
      const { normal, constant } = this.halfSpaces[index];
      const x = +normal[0];
      const y = +normal[1];
      const z = +normal[2];
      const at = PLANE_SIZE * index;
      planes[at] = x * m[0] + y * m[1] + z * m[2];
      planes[at + 1] = x * m[4] + y * m[5] + z * m[6];
      planes[at + 2] = x * m[8] + y * m[9] + z * m[10];
      planes[at + CONSTANT] = x * m[12] + y * m[13] + z * m[14] + constant;
      // If the normal has overflowed, so does this, and then no comparison with it decides anything.
      const length = Math.abs(x) + Math.abs(y) + Math.abs(z);
      const terms = length * stretch * extent + length * shift + Math.abs(constant);
      planes[at + ERROR] = MARGIN * terms + UNDERFLOW;
    }
  }

  /** Visits the ids in every leaf that is not surely outside. Returns whether it was stopped. */
  walk(data: TreeData, mask: number, visit: Visit, node = 0): boolean {
    const { links, order } = data;
    if (this.counts) this.counts.nodes++;
    for (let slot = node; slot < node + CHILDREN; slot++) {
      const link = links[slot + LINK];
      if (link === NO_CHILD) continue;
      const below = mask && this.maskOf(data, slot, mask);
      if (below < 0) continue;
      if (leafSize(link) === 0 && this.walk(data, below, visit, firstSlot(link))) return true;
      for (let place = leafStart(link), end = place + leafSize(link); place < end; place++) {
        if (visit(order[place], below)) return true;
      }
    }
    return false;
  }

  /** Whether the primitive in `corners` meets the half-spaces of a mask. Null if that is in doubt. */
  meetsCorners(mask: number): boolean | null {
    const { planes, corners } = this;
    let insideCorners = 0b111;
    for (let bits = mask; bits; bits &= bits - 1) {
      const at = PLANE_SIZE * (31 - Math.clz32(bits & -bits));
      let outsideCount = 0;
      for (let corner = 0; corner < 3; corner++) {
        const point = corners[corner];
        const value =
          planes[at] * point[0] +
          planes[at + 1] * point[1] +
          planes[at + 2] * point[2] +
          planes[at + CONSTANT];
        if (value < -planes[at + ERROR]) outsideCount++;
        if (!(value > planes[at + ERROR])) insideCorners &= ~(1 << corner);
      }
      if (outsideCount === 3) return false;
    }
    return insideCorners ? true : null;
  }

  /** The half-spaces whose planes may cross a child's box, or -1 if the box is outside one of them. */
  private maskOf(data: TreeData, slot: number, mask: number): number {
    const { planes } = this;
    const { origin } = data;
    const boxes = data.preciseBoxes ?? data.boxes;
    let crossing = mask;
    for (let bits = mask; bits; bits &= bits - 1) {
      const bit = bits & -bits;
      const at = PLANE_SIZE * (31 - Math.clz32(bit));
      const x = planes[at];
      const y = planes[at + 1];
      const z = planes[at + 2];
      const highest =
        x * (boxes[slot + (x < 0 ? LOW_X : HIGH_X)] + origin[0]) +
        y * (boxes[slot + (y < 0 ? LOW_Y : HIGH_Y)] + origin[1]) +
        z * (boxes[slot + (z < 0 ? LOW_Z : HIGH_Z)] + origin[2]);
      if (highest + planes[at + CONSTANT] < -planes[at + ERROR]) return -1;
      const lowest =
        x * (boxes[slot + (x < 0 ? HIGH_X : LOW_X)] + origin[0]) +
        y * (boxes[slot + (y < 0 ? HIGH_Y : LOW_Y)] + origin[1]) +
        z * (boxes[slot + (z < 0 ? HIGH_Z : LOW_Z)] + origin[2]);
      if (lowest + planes[at + CONSTANT] > planes[at + ERROR]) crossing ^= bit;
    }
    return crossing;
  }
}
