import { IDENTITY, readMatrix } from '../geometry/matrix.js';
import type { AabbTree } from '../tree/aabb-tree.js';
import { SceneTree, type Instance } from '../tree/scene-tree.js';

/** What every analysis takes. Of a scene, only the visible instances count. */
export type AnyTree = AabbTree | SceneTree;

export interface ProgressOptions {
  /** Called now and then with the share of the work that is done. */
  onProgress?: (fraction: number) => void;
}

export function checkTree(tree: AnyTree): void {
  if (!tree?.source) throw new TypeError('An analysis takes an AabbTree or a SceneTree');
  if (tree.source.custom || tree.source.dimensions !== 3) {
    throw new TypeError('An analysis takes triangles, segments or points in three dimensions');
  }
}

/** A single tree is its own only instance. */
function instancesOf(tree: AnyTree): readonly Instance[] {
  if (tree instanceof SceneTree) return tree.instances;
  return [{ tree, matrix: readMatrix(IDENTITY), visible: true, model: 0, firstId: 0 }];
}

export const partAt = (tree: AnyTree, instance: number): Instance => instancesOf(tree)[instance];

/** The visible instances that hold anything. */
export function partsOf(tree: AnyTree): Instance[] {
  checkTree(tree);
  return instancesOf(tree).filter((part) => part.visible && part.tree.size > 0);
}

export const trianglePartsOf = (tree: AnyTree): Instance[] =>
  partsOf(tree).filter((part) => part.tree.primitives.kind === 'triangles');

/** The index of the instance that an id belongs to. */
export const instanceOf = (tree: AnyTree, id: number): number =>
  tree instanceof SceneTree ? tree.source.find(id) : 0;

/** Caches the result of `compute` for each tree, until that tree changes. */
export function perRevision<Tree extends AnyTree, Value>(
  compute: (tree: Tree) => Value,
): (tree: Tree) => Value {
  const known = new WeakMap<Tree, { revision: number; value: Value }>();
  return (tree) => {
    const entry = known.get(tree);
    if (entry && entry.revision === tree.revision) return entry.value;
    const value = compute(tree);
    known.set(tree, { revision: tree.revision, value });
    return value;
  };
}
