import type { SceneTree, Vec3 } from 'boxwood-bvh';
import { Vector3, type Object3D } from 'three';
import { subTree } from '../../workspace/sub-tree.js';
import type { Workspace } from '../../workspace/workspace.js';

/** A point that moves with the part that it is on. */
export class Anchor {
  /** A glTF node with several materials is several meshes, and one part. */
  readonly part: Object3D;
  /** Which copy, of a part that is drawn with instancing. */
  readonly instanceId: number | undefined;
  private readonly firstOffset: Vector3;

  constructor(
    private readonly workspace: Workspace,
    private readonly firstPoint: Vec3,
    instance: number,
  ) {
    const { object, instanceId } = workspace.index.parts[instance];
    this.part = partOf(object);
    this.instanceId = instanceId;
    this.firstOffset = workspace.totalOffsetOf(this.part);
  }

  /** How far the part has been moved since. */
  get shift(): Vector3 {
    return this.workspace.totalOffsetOf(this.part).sub(this.firstOffset);
  }

  get point(): Vec3 {
    return this.shift.add(new Vector3(...this.firstPoint)).toArray();
  }

  partTree(): SceneTree {
    return subTree(
      this.workspace,
      ({ object, instanceId }) => partOf(object) === this.part && instanceId === this.instanceId,
    );
  }
}

const partOf = (object: Object3D): Object3D =>
  object.userData.isPieceOfNode ? object.parent! : object;
