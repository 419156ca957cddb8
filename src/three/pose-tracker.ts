import { Matrix4, type SkinnedMesh } from 'three';
import { ChangeCounter } from './change-counter.js';
import type { Drawable } from './drawn-attribute.js';

/** Finer than float32 positions show, and coarser than the rounding of a product of matrices. */
const POSE_STEP = 1e-9;

/** Notices changes to an object's morph weights and bones, for raycasts and for `SceneIndex`. */
class PoseTracker {
  private readonly inputs = new ChangeCounter();
  private keyVersion = -1;
  private key = '';

  constructor(private readonly object: Drawable) {}

  /** Goes up with any change to a weight or a matrix. It is cheap enough to read for each ray. */
  get version(): number {
    const { inputs } = this;
    const { skeleton, bindMatrix, bindMatrixInverse } = this.object as SkinnedMesh;
    inputs.compare(this.object.morphTargetInfluences ?? []);
    if (!skeleton) return inputs.finish();
    inputs.compare(bindMatrix.elements);
    inputs.compare(bindMatrixInverse.elements);
    for (const bone of skeleton.bones) if (bone) inputs.compare(bone.matrixWorld.elements);
    for (const inverse of skeleton.boneInverses) inputs.compare(inverse.elements);
    return inputs.finish();
  }

  /**
   * Identifies the pose in the object's own coordinates, so it stays the same when a skin moves as
   * a whole. It is computed again only when `version` has changed.
   */
  get localKey(): string {
    const { version } = this;
    if (version === this.keyVersion) return this.key;
    const { id, morphTargetInfluences, skeleton, bindMatrix, bindMatrixInverse } = this
      .object as SkinnedMesh;
    const matrix = new Matrix4();
    const bones = skeleton?.bones.map((bone, at) => {
      if (!bone) return [];
      matrix.multiplyMatrices(bindMatrixInverse, bone.matrixWorld);
      matrix.multiply(skeleton.boneInverses[at]).multiply(bindMatrix);
      return matrix.elements.map((value) => Math.round(value / POSE_STEP));
    });
    this.keyVersion = version;
    return (this.key = JSON.stringify([id, morphTargetInfluences, bones]));
  }
}

const trackers = new WeakMap<Drawable, PoseTracker>();

export function poseOf(object: Drawable): PoseTracker {
  if (!trackers.has(object)) trackers.set(object, new PoseTracker(object));
  return trackers.get(object)!;
}
