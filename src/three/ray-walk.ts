import type { Ray } from 'three';
import {
  CHILDREN,
  HIGH_X,
  HIGH_Y,
  HIGH_Z,
  LINK,
  LOW_X,
  LOW_Y,
  LOW_Z,
  MAX_DEPTH,
  NO_CHILD,
} from '../kernel/node-format.js';
import { firstSlot, leafSize, leafStart, type TreeData } from '../tree/data/tree-data.js';

const STACK_SIZE = (CHILDREN - 1) * MAX_DEPTH + 1;

/** Of the tree's and the ray's coordinates, this share covers their rounding to float32. */
const ROUNDING = 2 ** -21;

/** It is finite, because a ray that lies in the face of a box would otherwise give 0 × ∞. */
const slopeOf = (step: number): number => (Math.abs(step) > 2 ** -900 ? 1 / step : 2 ** 900);

/**
 * Visits the leaves that lie within a distance of a ray, nearest first. It decides nothing, so the
 * visitor must test each id. One object serves one walk at a time.
 */
export class RayWalk {
  // The part of the ray that is searched, in lengths of its direction. A visitor may lower `far`.
  near = 0;
  far = Infinity;
  /** During a walk: its `radius`, with a margin for rounding. */
  reach = NaN;
  private readonly entries = new Float64Array(STACK_SIZE);
  private readonly waiting = new Uint32Array(STACK_SIZE);

  run(
    data: TreeData,
    { origin, direction }: Ray,
    radius: number,
    visit: (id: number) => void,
  ): void {
    const { entries, waiting, near } = this;
    const { links, order } = data;
    const boxes = data.preciseBoxes ?? data.boxes;
    const reach = (this.reach = radius + ROUNDING * (extentOf(data) + origin.manhattanLength()));

    // For each axis: the rows of the faces through which the ray enters and leaves a box, and the
    // origin, moved so that each box is in effect larger by `reach`.
    const slopeX = slopeOf(direction.x);
    const slopeY = slopeOf(direction.y);
    const slopeZ = slopeOf(direction.z);
    const inX = slopeX < 0 ? HIGH_X : LOW_X;
    const inY = slopeY < 0 ? HIGH_Y : LOW_Y;
    const inZ = slopeZ < 0 ? HIGH_Z : LOW_Z;
    const outX = LOW_X + HIGH_X - inX;
    const outY = LOW_Y + HIGH_Y - inY;
    const outZ = LOW_Z + HIGH_Z - inZ;
    const fromX = origin.x - data.origin[0] + (slopeX < 0 ? -reach : reach);
    const fromY = origin.y - data.origin[1] + (slopeY < 0 ? -reach : reach);
    const fromZ = origin.z - data.origin[2] + (slopeZ < 0 ? -reach : reach);
    const toX = origin.x - data.origin[0] - (slopeX < 0 ? -reach : reach);
    const toY = origin.y - data.origin[1] - (slopeY < 0 ? -reach : reach);
    const toZ = origin.z - data.origin[2] - (slopeZ < 0 ? -reach : reach);

    entries[0] = near;
    waiting[0] = 0;
    for (let top = 1; top > 0;) {
      const { far } = this;
      if (entries[--top] > far) continue;
      const link = waiting[top];
      if (leafSize(link) > 0) {
        for (let place = leafStart(link), end = place + leafSize(link); place < end; place++) {
          visit(order[place]);
        }
        continue;
      }
      const bottom = top;
      for (let slot = firstSlot(link), end = slot + CHILDREN; slot < end; slot++) {
        const entry = Math.max(
          (boxes[slot + inX] - fromX) * slopeX,
          (boxes[slot + inY] - fromY) * slopeY,
          (boxes[slot + inZ] - fromZ) * slopeZ,
          near,
        );
        const exit = Math.min(
          (boxes[slot + outX] - toX) * slopeX,
          (boxes[slot + outY] - toY) * slopeY,
          (boxes[slot + outZ] - toZ) * slopeZ,
          far,
        );
        if (entry > exit || links[slot + LINK] === NO_CHILD) continue;
        let at = top++;
        for (; at > bottom && entries[at - 1] <= entry; at--) {
          entries[at] = entries[at - 1];
          waiting[at] = waiting[at - 1];
        }
        entries[at] = entry;
        waiting[at] = links[slot + LINK];
      }
    }
  }
}

/** At least the sum of the absolute coordinates of any point in the tree. */
function extentOf({ boxes, preciseBoxes, links, origin }: TreeData): number {
  const bounds = preciseBoxes ?? boxes;
  let largest = 0;
  for (let slot = 0; slot < CHILDREN; slot++) {
    if (links[slot + LINK] === NO_CHILD) continue;
    for (let at = slot; at < LINK; at += CHILDREN)
      largest = Math.max(largest, Math.abs(bounds[at]));
  }
  return 3 * largest + Math.abs(origin[0]) + Math.abs(origin[1]) + Math.abs(origin[2]);
}
