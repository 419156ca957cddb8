import { SceneTree } from 'boxwood-bvh';
import { align, type Alignment } from 'boxwood-bvh/analysis';
import { Matrix4 } from 'three';
import { alignmentRows } from '../report/alignment-rows.js';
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
  const instances = measured.tree.instances.map(({ tree, matrix, visible, model }) => {
    return {
      tree,
      visible,
      model,
      matrix: new Matrix4().fromArray(matrix).premultiply(motion).elements,
    };
  });
  return [alignment, { ...measured, tree: new SceneTree(instances) }];
}

export function describeAlignment(alignment: Alignment, resolution: number): string {
  return `Alignment\n${textTable(alignmentRows(alignment, resolution))}`;
}
