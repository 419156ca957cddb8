import type { SceneTree, Vec3 } from 'boxwood-bvh';
import type { Object3D } from 'three';
import { CarriedPoint } from '../../workspace/carried-point.js';
import { subTree } from '../../workspace/sub-tree.js';
import type { Workspace } from '../../workspace/workspace.js';

/** A point that moves with the part that it is on. */
export class Anchor extends CarriedPoint {
  /** Which copy, of a part that is drawn with instancing. */
  readonly instanceId: number | undefined;

  constructor(workspace: Workspace, point: Vec3, instance: number) {
    const { object, instanceId } = workspace.index.parts[instance];
    super(workspace, point, partOf(object));
    this.instanceId = instanceId;
  }

  partTree(): SceneTree {
    return subTree(
      this.workspace,
      ({ object, instanceId }) => partOf(object) === this.part && instanceId === this.instanceId,
    );
  }
}

/** A glTF node with several materials is several meshes, and one part. */
const partOf = (object: Object3D): Object3D =>
  object.userData.isPieceOfNode ? object.parent! : object;
