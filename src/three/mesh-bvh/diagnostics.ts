import { Box3, Vector3 } from 'three';
import { dominantAxis } from '../../geometry/vector.js';
import { LINK } from '../../kernel/node-format.js';
import { firstSlot, leafSize } from '../../tree/data/tree-data.js';
import type { FaceTree } from './face-tree.js';
import type { MeshBVH } from './mesh-bvh.js';

/** The result of {@link getBVHExtremes}. */
export interface ExtremeInfo {
  /** The nodes and the leaves together. */
  nodeCount: number;
  leafNodeCount: number;
  /** The tree's `sahCost` times the area of its box. Lower is better. */
  surfaceAreaScore: number;
  /** Of the leaves. */
  depth: { min: number; max: number };
  /** In a leaf. */
  primitives: { min: number; max: number };
  /** How many nodes have their children spread most along x, y and z. */
  splits: [number, number, number];
}

/** The statistics of a tree. The list has one entry, because all groups share one root. */
export function getBVHExtremes(bvh: MeshBVH): ExtremeInfo[] {
  const tree = bvh.faceTree();
  const { nodes, leaves, sahCost } = tree.tree.stats();
  const { x, y, z } = bvh.getBoundingBox(new Box3()).getSize(new Vector3());
  const info: ExtremeInfo = {
    nodeCount: nodes + leaves,
    leafNodeCount: leaves,
    surfaceAreaScore: sahCost * 2 * (x * y + y * z + z * x),
    depth: { min: leaves && Infinity, max: 0 },
    primitives: { min: leaves && Infinity, max: 0 },
    splits: [0, 0, 0],
  };
  const widen = (range: ExtremeInfo['depth'], value: number): void => {
    range.min = Math.min(range.min, value);
    range.max = Math.max(range.max, value);
  };
  const visit = (first: number, depth: number): void => {
    info.splits[splitAxisOf(tree, first)]++;
    for (const slot of tree.childSlots(first)) {
      const link = tree.links[slot + LINK];
      if (leafSize(link) === 0) visit(firstSlot(link), depth + 1);
      else {
        widen(info.depth, depth);
        widen(info.primitives, leafSize(link));
      }
    }
  };
  visit(0, 1);
  return [info];
}

/** Whether every box holds what is under it. False after an edit that the tree was not told of. */
export function validateBounds(bvh: MeshBVH): boolean {
  return bvh.faceTree().tree.validate().length === 0;
}

/** The axis along which the centres of a node's children are spread most. */
export function splitAxisOf(tree: FaceTree, first: number): number {
  const centreOf = (slot: number): Vector3 =>
    tree.readBox(slot, new Box3()).getCenter(new Vector3());
  const centres = new Box3().setFromPoints(tree.childSlots(first).map(centreOf));
  return dominantAxis(centres.getSize(new Vector3()).toArray());
}
