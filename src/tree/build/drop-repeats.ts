// Scanners write zero for every direction from which nothing came back, so a cloud may hold one point
// thousands of times. All of them tie, and a search for the nearest would measure each to find the
// lowest id. It gets the same answer from a tree that keeps only the leaf with that id.

import { blankCorners } from '../../geometry/corners.js';
import { PositionTable } from '../../geometry/position-table.js';
import { FLOAT32_STEP } from '../../geometry/rounding.js';
import { equal } from '../../geometry/vector.js';
import { AXIS_WORDS, CHILDREN, HIGH_X, LINK, LOW_X, NO_CHILD } from '../../kernel/node-format.js';
import { firstSlot, forEachChild, leafSize, leafStart, type TreeData } from '../data/tree-data.js';
import { readCorners, type MeshPrimitives } from '../primitives/mesh-primitives.js';

/** The leaves that hold nothing but one point. */
interface Crowd {
  size: number;
  slots: number[];
  lowestId: number;
  lowestSlot: number;
}

const [first, other] = [blankCorners(), blankCorners()];

/** A copy of a tree of points without the leaves that repeat another. Null if it would gain little. */
export function dropRepeats(data: TreeData, points: MeshPrimitives): TreeData | null {
  const crowds = findCrowds(data, points);
  // The copy costs as much as the tree, so a larger tree needs a larger crowd to be worth it.
  if (!crowds.some(({ size }) => size * size > 4 * points.count)) return null;
  const links = data.links.slice();
  const preciseBoxes = data.preciseBoxes?.slice() ?? null;
  const copy = { ...data, links, boxes: new Float32Array(links.buffer), preciseBoxes };
  for (const { slots, lowestSlot } of crowds) {
    for (const slot of slots) if (slot !== lowestSlot) clearSlot(copy, slot);
  }
  clearEmptyNodes(copy, 0);
  return copy;
}

function findCrowds({ boxes, links, order }: TreeData, points: MeshPrimitives): Crowd[] {
  const crowds: Crowd[] = [];
  const table = new PositionTable();
  forEachChild(links, (slot, link) => {
    if (leafSize(link) === 0 || !isAroundPoint(boxes, slot)) return;
    const ids = order.subarray(leafStart(link), leafStart(link) + leafSize(link));
    const [point] = readCorners(points, ids[0], first);
    if (!ids.every((id) => equal(point, readCorners(points, id, other)[0]))) return;
    const index = table.indexOf(...point);
    const crowd = (crowds[index] ??= { size: 0, slots: [], lowestId: Infinity, lowestSlot: slot });
    crowd.size += ids.length;
    crowd.slots.push(slot);
    crowd.lowestId = Math.min(crowd.lowestId, ...ids);
    if (ids.includes(crowd.lowestId)) crowd.lowestSlot = slot;
  });
  return crowds;
}

/** Rounded outward, the box of a point may be one step wide. */
function isAroundPoint(boxes: Float32Array, slot: number): boolean {
  for (let at = slot; at < slot + LINK; at += AXIS_WORDS) {
    const high = boxes[at + HIGH_X];
    if (high - boxes[at + LOW_X] > 2 * FLOAT32_STEP * Math.abs(high)) return false;
  }
  return true;
}

function clearSlot({ boxes, preciseBoxes, links }: TreeData, slot: number): void {
  for (const each of [boxes, preciseBoxes ?? boxes]) {
    for (let at = slot; at < slot + LINK; at += AXIS_WORDS) {
      each[at + LOW_X] = Infinity;
      each[at + HIGH_X] = -Infinity;
    }
  }
  links[slot + LINK] = NO_CHILD;
}

/** Returns whether the node has no child left. */
function clearEmptyNodes(data: TreeData, node: number): boolean {
  let isEmpty = true;
  for (let slot = node; slot < node + CHILDREN; slot++) {
    const link = data.links[slot + LINK];
    if (link === NO_CHILD) continue;
    if (leafSize(link) === 0 && clearEmptyNodes(data, firstSlot(link))) clearSlot(data, slot);
    else isEmpty = false;
  }
  return isEmpty;
}
