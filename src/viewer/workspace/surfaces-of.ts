import { Mesh, SkinnedMesh, type Material, type Object3D } from 'three';
import { isWithin } from './ancestors.js';
import type { Workspace } from './workspace.js';

/** Stand-ins in one material for the visible, rigid meshes under `node`. They share its geometry. */
export function surfacesOf({ tree, index }: Workspace, node: Object3D, material: Material): Mesh[] {
  return tree.instances.flatMap(({ matrix, visible }, instance) => {
    const { object } = index.parts[instance];
    const isRigid = object instanceof Mesh && !(object instanceof SkinnedMesh);
    if (!visible || !isRigid || !isWithin(object, node)) return [];
    const mesh = new Mesh(object.geometry, material);
    mesh.morphTargetInfluences = object.morphTargetInfluences;
    mesh.matrixAutoUpdate = false;
    mesh.matrix.fromArray(matrix);
    return mesh;
  });
}
