import { AabbTree, points, type MeshPrimitives } from 'boxwood-bvh';
import { SceneIndex } from 'boxwood-bvh/three';
import type { Object3D } from 'three';
import { Fingerprint } from '../../formats/fingerprint.js';

/** The fingerprint of what lies under `root` now. Empty trees stand in for the real ones. */
export async function sceneFingerprint(root: Object3D): Promise<string> {
  const meshes = new Map<AabbTree, MeshPrimitives>();
  const notePrimitives = (primitives: MeshPrimitives): Promise<AabbTree> => {
    const placeholder = AabbTree.build(points({ positions: [] }));
    meshes.set(placeholder, primitives);
    return Promise.resolve(placeholder);
  };
  const index = await SceneIndex.buildAsync(root, notePrimitives, { copyIndices: false });
  const fingerprint = new Fingerprint();
  for (const { tree, matrix } of index.tree.instances) fingerprint.add(meshes.get(tree)!, matrix);
  index.dispose();
  return fingerprint.toString();
}
