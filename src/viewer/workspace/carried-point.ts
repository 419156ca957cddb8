import type { Vec3 } from 'boxwood-bvh';
import { Vector3, type Matrix4, type Object3D } from 'three';
import type { Workspace } from './workspace.js';

/** A point that shifts and turns with a node. */
export class CarriedPoint {
  private readonly firstMotion: Matrix4;

  constructor(
    protected readonly workspace: Workspace,
    private readonly firstPoint: Vec3,
    readonly part: Object3D,
  ) {
    this.firstMotion = this.motion;
  }

  get motion(): Matrix4 {
    return this.workspace.totalMotionOf(this.part);
  }

  /** Where it is now. While its node has not moved, this is the given point to the last bit. */
  get point(): Vec3 {
    const { motion, firstMotion, firstPoint } = this;
    if (motion.equals(firstMotion)) return firstPoint;
    const since = motion.multiply(firstMotion.clone().invert());
    return new Vector3(...firstPoint).applyMatrix4(since).toArray();
  }
}
