import type { SkinnedMesh } from 'three';
import type { MeshPrimitives } from '../index.js';
import type { Drawable } from './drawn-attribute.js';
import { geometryPrimitives } from './geometry-primitives.js';
import { GeometryWatch, versionOf, type Change, type Shape } from './shape.js';

/** The draw range of an object's geometry. */
export class DrawnShape implements Shape {
  readonly isPosed: boolean = false;
  start = 0;
  private count = 0;
  private readonly seen = { start: 0, count: 0 };
  private readonly watch = new GeometryWatch();

  constructor(readonly object: Drawable) {}

  read(): MeshPrimitives<3> {
    return geometryPrimitives(this.object, { start: this.start, count: this.count });
  }

  poll(): Change {
    const { geometry } = this.object;
    const change = this.watch.poll(geometry);
    const { start, count } = geometry.drawRange;
    if (start === this.seen.start && count === this.seen.count) return change;
    Object.assign(this.seen, { start, count });
    // Unlike the GPU, three.js picks a triangle, or reaches a vertex, that the range only begins.
    const step = 'isMesh' in this.object ? 3 : 1;
    this.start = Math.max(start, 0);
    this.count = step * Math.ceil((start + count - this.start) / step);
    return 'reshaped';
  }
}

/** The same, moved by a skin or by morph targets. */
export class PosedShape extends DrawnShape {
  override readonly isPosed = true;
  /** All that the posed positions depend on, other than the positions at rest. */
  private readonly pose: unknown[] = [];
  private place = 0;
  private hasMoved = false;

  /** Whether the pose has changed since the last `poll`. */
  hasNewPose(): boolean {
    const { geometry, morphTargetInfluences = [] } = this.object;
    const { skinIndex, skinWeight } = geometry.attributes;
    const { skeleton, bindMatrix, bindMatrixInverse } = this.object as SkinnedMesh;
    this.place = 0;
    this.see(morphTargetInfluences);
    const attributes = [skinIndex, skinWeight, ...(geometry.morphAttributes.position ?? [])];
    this.see([attributes.length, geometry.morphTargetsRelative, ...attributes]);
    this.see(attributes.map(versionOf));
    if (skeleton) {
      this.see(bindMatrix.elements);
      this.see(bindMatrixInverse.elements);
      for (const bone of skeleton.bones) if (bone) this.see(bone.matrixWorld.elements);
      for (const inverse of skeleton.boneInverses) this.see(inverse.elements);
    }
    return this.hasMoved;
  }

  override poll(): Change {
    const change = super.poll();
    const isMoved = this.hasNewPose() && change === 'none';
    this.hasMoved = false;
    return isMoved ? 'moved' : change;
  }

  private see(values: unknown[]): void {
    const { pose, place } = this;
    for (let at = 0; at < values.length; at++) {
      if (pose[place + at] === values[at]) continue;
      pose[place + at] = values[at];
      this.hasMoved = true;
    }
    this.place += values.length;
  }
}
