import type { SkinnedMesh } from 'three';
import type { MeshPrimitives } from '../index.js';
import type { Drawable } from './drawn-attribute.js';
import { geometryPrimitives } from './geometry-primitives.js';
import { GeometryWatch, versionOf, type Change, type Shape } from './shape.js';

/** The draw range of an object's geometry. */
export class DrawnShape implements Shape {
  start = 0;
  private count = 0;
  private readonly watch = new GeometryWatch();

  constructor(readonly object: Drawable) {}

  read(): MeshPrimitives<3> {
    return geometryPrimitives(this.object);
  }

  poll(): Change {
    const { geometry } = this.object;
    const change = this.watch.poll(geometry);
    const { start, count } = geometry.drawRange;
    if (start === this.start && count === this.count) return change;
    this.start = start;
    this.count = count;
    return 'reshaped';
  }
}

/** The same, moved by a skin or by morph targets. */
export class PosedShape extends DrawnShape {
  private pose: number[] = [];

  hasNewPose(): boolean {
    return !areEqual(poseOf(this.object), this.pose);
  }

  override poll(): Change {
    const change = super.poll();
    if (!this.hasNewPose()) return change;
    this.pose = poseOf(this.object);
    return change === 'none' ? 'moved' : change;
  }
}

export function areEqual(first: ArrayLike<number> = [], second: ArrayLike<number> = []): boolean {
  for (let at = 0; at < first.length; at++) {
    if (!Object.is(first[at], second[at])) return false;
  }
  return first.length === second.length;
}

/** Every number that the posed positions depend on, other than the positions at rest. */
function poseOf(object: Drawable): number[] {
  const { attributes, morphAttributes } = object.geometry;
  const deformers = [attributes.skinIndex, attributes.skinWeight, morphAttributes.position].flat();
  const pose = deformers.map(versionOf).concat(object.morphTargetInfluences ?? []);
  const { skeleton, bindMatrix, bindMatrixInverse } = object as SkinnedMesh;
  if (!skeleton) return pose;
  pose.push(...bindMatrix.elements, ...bindMatrixInverse.elements);
  skeleton.bones.forEach(({ matrixWorld }, bone) => {
    pose.push(...matrixWorld.elements, ...skeleton.boneInverses[bone].elements);
  });
  return pose;
}
