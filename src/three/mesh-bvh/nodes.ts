// What a `MeshBVH` does with its nodes besides searching them.

import { Box3 } from 'three';
import { CHILDREN, LINK, NO_CHILD } from '../../kernel/node-format.js';
import { firstSlot, leafSize } from '../../tree/data/tree-data.js';
import { PARTIAL_SHARE } from '../moved-primitives.js';
import { splitAxisOf } from './diagnostics.js';
import { nodeIndexOf, slotOf, type FaceTree } from './face-tree.js';
import { Visit } from './visit-log.js';

/** For a leaf, the last two arguments are a run of offsets. For a node, the first is its split axis. */
export type TraverseCallback = (
  depth: number,
  isLeaf: boolean,
  boundingData: Float32Array,
  offsetOrSplit: number,
  count: number,
) => unknown;

/**
 * The links of the leaves in the set, and of those under the nodes that stand for all that is below them. Null
 * if those are so many that a whole refit is faster.
 */
export function leavesUnderNodes(tree: FaceTree, nodeIndices: Set<number>): number[] | null {
  const { links, order } = tree;
  const hasChildOf = (first: number): boolean => {
    const index = nodeIndexOf(first);
    return (
      nodeIndices.has(index) ||
      nodeIndices.has(index + 1) ||
      nodeIndices.has(index + 2) ||
      nodeIndices.has(index + 3)
    );
  };
  const leaves: number[] = [];
  let count = 0;
  const addLeaves = (link: number): void => {
    if (leafSize(link) === 0) {
      for (let slot = firstSlot(link); slot < firstSlot(link) + CHILDREN; slot++) {
        if (links[slot + LINK] !== NO_CHILD) addLeaves(links[slot + LINK]);
      }
      return;
    }
    leaves.push(link);
  };
  for (const index of nodeIndices) {
    if (index === 0) {
      if (!hasChildOf(0)) return null;
      continue;
    }
    const link = Number.isInteger(index) && index > 0 && links[slotOf(index) + LINK];
    if (!link)
      throw new RangeError(
        `There is no node ${index}: refit takes the node indices that shapecast gives`,
      );
    if (leafSize(link) === 0) {
      const visit = tree.visits?.visitOf(index);
      if (visit === Visit.Fruitless) continue;
      if (visit !== Visit.Contained && hasChildOf(firstSlot(link))) continue;
    }
    count += tree.endOf(link) - tree.startOf(link);
    if (count > PARTIAL_SHARE * order.length) return null;
    addLeaves(link);
  }
  return leaves;
}

/** Calls back for each node and each run of a leaf, depth first. */
export function traverseNodes(tree: FaceTree, rootBox: Box3, callback: TraverseCallback): void {
  const dataOf = ({ min, max }: Box3): Float32Array => Float32Array.of(...min, ...max);
  const visitNode = (first: number, depth: number, box: Box3): void => {
    if (callback(depth, false, dataOf(box), splitAxisOf(tree, first), undefined!)) return;
    for (const slot of tree.childSlots(first)) {
      const link = tree.links[slot + LINK];
      const childBox = tree.readBox(slot, new Box3());
      if (leafSize(link) === 0) visitNode(firstSlot(link), depth + 1, childBox);
      else {
        for (const { offset, count } of tree.runsOf(link)) {
          callback(depth + 1, true, dataOf(childBox), offset, count);
        }
      }
    }
  };
  if (tree.links[LINK] !== NO_CHILD) visitNode(0, 0, rootBox);
}
