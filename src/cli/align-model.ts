import { SceneTree } from 'boxwood-bvh';
import { align, type Alignment } from 'boxwood-bvh/analysis';
import { Matrix4, Vector3 } from 'three';
import { alignmentRows } from '../report/alignment-rows.js';
import { cornersOf } from '../report/box-edges.js';
import type { ShowProgress } from './progress-line.js';
import type { ReadModel } from './read-model.js';
import { textTable } from './text-table.js';

/** The alignment, and the measured model with a tree that lies on the reference. */
export function alignModel(
  reference: ReadModel,
  measured: ReadModel,
  show: ShowProgress,
): [Alignment, ReadModel] {
  const onProgress = (fraction: number): void => show('Aligning', fraction);
  onProgress(0);
  const alignment = align(reference.tree, measured.tree, { onProgress });
  const motion = new Matrix4().fromArray(alignment.matrix);
  const instances = measured.tree.instances.map(({ tree, matrix, visible, model }) => ({
    tree,
    visible,
    model,
    matrix: new Matrix4().fromArray(matrix).premultiply(motion).elements,
  }));
  return [alignment, { ...measured, tree: new SceneTree(instances) }];
}

/**
 * A fit is poor if a table outweighs the part, even where the pose is right. So a poor fit is
 * judged again once the table is cropped away. It holds if the rest alone leads to the same pose,
 * and to no other. A part that was merely laid onto the table leaves a flat patch, which does not.
 */
export function reviewFit(
  alignment: Alignment,
  reference: ReadModel,
  cropped: ReadModel,
): Alignment {
  if (alignment.fit !== 'poor') return alignment;
  const { min, max } = cropped.tree.bounds()!;
  // A single point has no pose.
  if (min.every((low, axis) => low === max[axis])) return alignment;
  const { fit, matrix, inlierDistance } = align(reference.tree, cropped.tree);
  const motion = new Matrix4().fromArray(matrix);
  const staysPut = cornersOf({ min, max })
    .map((corner) => new Vector3(...corner))
    .every((corner) => corner.clone().applyMatrix4(motion).distanceTo(corner) <= inlierDistance);
  return fit === 'good' && staysPut ? { ...alignment, fit } : alignment;
}

export function describeAlignment(alignment: Alignment, resolution: number): string {
  return `Alignment\n${textTable(alignmentRows(alignment, resolution))}`;
}
