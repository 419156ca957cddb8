import type { Box3, SkinnedMesh } from 'three';
import { ChangeCounter } from './change-counter.js';
import { DrawRangeReader } from './draw-range-reader.js';
import { versionOf, type Change } from './geometry-reader.js';
import { poseOf } from './pose-tracker.js';
import { SkinBounds } from './skin-bounds.js';

/** Reads the draw range of an object's geometry, as a skin or morph targets deform it. */
export class PoseReader extends DrawRangeReader {
  override readonly isPosed = true;
  private readonly attributes = new ChangeCounter();
  private readonly pose = poseOf(this.object);
  private edits = 0;
  private seenVersions = { attributes: -1, pose: -1 };
  /** Whether the vertices have moved since the last `poll`. */
  private hasMoved = false;
  /** These two are computed on demand, and reset to undefined when their inputs change. */
  private skinBounds: SkinBounds | undefined = undefined;
  private skinBox: Box3 | null | undefined = undefined;

  /** A box around the skin if it has moved since the last `poll`, and otherwise null. */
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
    this.updatedRanges = null;
    return isMoved ? 'moved' : change;
  }

  /**
   * Marks only this object, so that the others in a crowd with one geometry are not refitted too.
   */
  override markEdited(): void {
    this.edits++;
  }

  private followPose(): void {
    const seen = this.seenVersions;
    const attributes = this.attributesVersion();
    const pose = this.pose.version;
    if (attributes === seen.attributes && pose === seen.pose) return;
    if (attributes !== seen.attributes) this.skinBounds = undefined;
    this.skinBox = undefined;
    this.hasMoved = true;
    this.seenVersions = { attributes, pose };
  }

  /** Goes up with any edit to the attributes that the posed positions are computed from. */
  private attributesVersion(): number {
    const { attributes, morphAttributes, morphTargetsRelative } = this.object.geometry;
    const { position, skinIndex, skinWeight } = attributes;
    const used = [position, skinIndex, skinWeight, ...(morphAttributes.position ?? [])];
    this.attributes.compare([
      used.length,
      morphTargetsRelative,
      position?.array,
      this.state.refits,
      this.edits,
    ]);
    this.attributes.compare(used);
    this.attributes.compare(used.map(versionOf));
    return this.attributes.finish();
  }
}
