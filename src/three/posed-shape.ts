import type { Box3, SkinnedMesh } from 'three';
import { DrawnShape } from './drawn-shape.js';
import { versionOf, type Change } from './shape.js';
import { SkinBounds } from './skin-bounds.js';

/** Remembers a sequence of values, to tell whether it is the same the next time. */
class ValueWatch {
  /** Stays true until the owner resets it. */
  hasChanged = false;
  private readonly values: unknown[] = [];
  private place = 0;

  restart(): void {
    this.place = 0;
  }

  see(next: unknown[]): void {
    const { values, place } = this;
    for (let at = 0; at < next.length; at++) {
      if (values[place + at] === next[at]) continue;
      values[place + at] = next[at];
      this.hasChanged = true;
    }
    this.place += next.length;
  }
}

/** The draw range of an object's geometry, moved by a skin or by morph targets. */
export class PosedShape extends DrawnShape {
  override readonly isPosed = true;
  private readonly attributes = new ValueWatch();
  private readonly pose = new ValueWatch();
  /** Whether the vertices have moved since the last `poll`. */
  private hasMoved = false;
  /** Each is undefined until it is needed, and again once what it was made from has changed. */
  private skinBounds: SkinBounds | undefined = undefined;
  private skinBox: Box3 | null | undefined = undefined;

  /** A box around a skin that has moved since the last `poll`. Null for anything else. */
  movedSkinBox(): Box3 | null {
    const skin = this.object as SkinnedMesh;
    if (!skin.skeleton || !skin.geometry.hasAttribute('position')) return null;
    this.followPose();
    if (!this.hasMoved) return null;
    this.skinBounds ??= new SkinBounds(skin);
    if (this.skinBox === undefined) this.skinBox = this.skinBounds.posedBox();
    return this.skinBox;
  }

  override poll(): Change {
    const change = super.poll();
    this.followPose();
    const isMoved = this.hasMoved && change === 'none';
    this.hasMoved = false;
    return isMoved ? 'moved' : change;
  }

  /** A pose is refitted on its own, so that a crowd with one geometry is not refitted twice. */
  override markEdited(): void {
    this.attributes.hasChanged = true;
  }

  private followPose(): void {
    const { attributes, pose } = this;
    this.seeAttributes();
    this.seePose();
    if (attributes.hasChanged) this.skinBounds = undefined;
    if (attributes.hasChanged || pose.hasChanged) {
      this.skinBox = undefined;
      this.hasMoved = true;
    }
    attributes.hasChanged = pose.hasChanged = false;
  }

  private seeAttributes(): void {
    const { attributes, morphAttributes, morphTargetsRelative } = this.object.geometry;
    const { position, skinIndex, skinWeight } = attributes;
    const used = [position, skinIndex, skinWeight, ...(morphAttributes.position ?? [])];
    this.attributes.restart();
    this.attributes.see([used.length, morphTargetsRelative, position?.array, this.state.refits]);
    this.attributes.see(used);
    this.attributes.see(used.map(versionOf));
  }

  private seePose(): void {
    const { pose } = this;
    const { skeleton, bindMatrix, bindMatrixInverse } = this.object as SkinnedMesh;
    pose.restart();
    pose.see(this.object.morphTargetInfluences ?? []);
    if (!skeleton) return;
    pose.see(bindMatrix.elements);
    pose.see(bindMatrixInverse.elements);
    for (const bone of skeleton.bones) if (bone) pose.see(bone.matrixWorld.elements);
    for (const inverse of skeleton.boneInverses) pose.see(inverse.elements);
  }
}
