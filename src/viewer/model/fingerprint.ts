import { AabbTree, points, type MeshPrimitives } from 'boxwood-bvh';
import { SceneIndex, type TreeSource } from 'boxwood-bvh/three';
import type { Object3D } from 'three';
import { Fingerprint } from '../../formats/fingerprint.js';

/** The fingerprint of what lies under `root` now. No tree is built for it. */
export async function fingerprintOf(root: Object3D): Promise<string> {
  const meshes = new Map<AabbTree, MeshPrimitives>();
  const notePrimitives: TreeSource = (primitives) => {
    const standIn = AabbTree.build(points({ positions: [] }));
    meshes.set(standIn, primitives);
    return Promise.resolve(standIn);
  };
  const index = await SceneIndex.buildAsync(root, notePrimitives, { copyIndices: false });
  const fingerprint = new Fingerprint();
  for (const { tree, matrix } of index.tree.instances) fingerprint.add(meshes.get(tree)!, matrix);
  index.dispose();
  return fingerprint.toString();
}
