import { FileError } from 'boxwood-bvh/formats';
import { SkinnedMesh, type Object3D } from 'three';
import { drawablesUnder } from '../scene-resources.js';

const INFLUENCES = 4;

/** Refuses a skin that three.js could not pose. The joint numbers are known only once decoded. */
export function checkSkins(file: string, root: Object3D): void {
  for (const object of drawablesUnder(root)) {
    if (!(object instanceof SkinnedMesh) || !object.skeleton) continue;
    const { position, skinIndex, skinWeight } = (object as SkinnedMesh).geometry.attributes;
    if (!position) continue;
    if (!skinIndex || !skinWeight) {
      throw new FileError(file, `${object.name} has a skin, but lacks JOINTS_0 or WEIGHTS_0`);
    }
    const { bones } = object.skeleton;
    for (let vertex = 0; vertex < Math.min(position.count, skinIndex.count); vertex++) {
      for (let influence = 0; influence < INFLUENCES; influence++) {
        const joint = skinIndex.getComponent(vertex, influence);
        if (bones[joint] || skinWeight.getComponent(vertex, influence) === 0) continue;
        throw new FileError(
          file,
          `${object.name} uses joint ${joint} of a skin that has ${bones.length}`,
        );
      }
    }
  }
}
