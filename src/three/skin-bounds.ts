import { Box3, Matrix4, Vector3, Vector4, type BufferAttribute, type SkinnedMesh } from 'three';

const INFLUENCES = 4;

const vertex = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();
const weights = /* @__PURE__ */ new Vector4();
const bones = /* @__PURE__ */ new Vector4();
const boneMatrix = /* @__PURE__ */ new Matrix4();
const boneBox = /* @__PURE__ */ new Box3();

/**
 * Bounds a skin in any pose, at a cost that depends on its bones and not on its vertices. A posed
 * vertex is a weighted mean of the places where its bones would put it, so it lies within the box
 * around the boxes of all bones. The attributes are read once, by the constructor.
 */
export class SkinBounds {
  /** By bone: the box, at rest, of the vertices that the bone moves. */
  private readonly restBoxes = new Map<number, Box3>();
  /** By morph target: the furthest that it moves any vertex, at a weight of 1. */
  private readonly morphDistances: number[];
  /** The range of the sums of a vertex's weights. three.js does not normalise them. */
  private leastSum = Infinity;
  private greatestSum = 0;
  private hasNegativeWeight = false;

  constructor(private readonly skin: SkinnedMesh) {
    const { attributes, morphAttributes, morphTargetsRelative } = skin.geometry;
    const targets = morphAttributes.position ?? [];
    this.morphDistances = targets.map(() => 0);
    for (let at = 0; at < attributes.position.count; at++) {
      vertex.fromBufferAttribute(attributes.position, at);
      this.addToBones(at);
      targets.forEach((target, morph) => {
        offset.fromBufferAttribute(target, at);
        if (!morphTargetsRelative) offset.sub(vertex);
        this.morphDistances[morph] = Math.max(this.morphDistances[morph], offset.length());
      });
    }
  }

  /** A box around the current pose, in the skin's own coordinates; null if there can be none. */
  posedBox(): Box3 | null {
    if (this.hasNegativeWeight) return null;
    const { skeleton, bindMatrix, bindMatrixInverse, morphTargetInfluences = [] } = this.skin;
    const morphMargin = this.morphDistances.reduce(
      (sum, distance, morph) => sum + distance * Math.abs(morphTargetInfluences[morph] ?? 0),
      0,
    );
    const box = new Box3();
    for (const [bone, restBox] of this.restBoxes) {
      if (!skeleton.bones[bone]) return null;
      boneMatrix.multiplyMatrices(skeleton.bones[bone].matrixWorld, skeleton.boneInverses[bone]);
      boneMatrix.multiply(bindMatrix);
      box.union(boneBox.copy(restBox).expandByScalar(morphMargin).applyMatrix4(boneMatrix));
    }
    // Weights that do not add up to 1 scale the mean about the origin of the bones' space.
    const corners = [this.leastSum, this.greatestSum].flatMap((sum) =>
      [box.min, box.max].map((corner) => corner.clone().multiplyScalar(sum)),
    );
    box.setFromPoints(corners).applyMatrix4(bindMatrixInverse);
    return Number.isFinite(box.min.manhattanLength() + box.max.manhattanLength()) ? box : null;
  }

  /** Adds `vertex`, which has the number `at`, to the box of each bone that moves it. */
  private addToBones(at: number): void {
    const { skinIndex, skinWeight } = this.skin.geometry.attributes;
    // In older releases of three.js, an interleaved attribute has no `getComponent`.
    weights.fromBufferAttribute(skinWeight as BufferAttribute, at);
    bones.fromBufferAttribute(skinIndex as BufferAttribute, at);
    let sum = 0;
    for (let influence = 0; influence < INFLUENCES; influence++) {
      const weight = weights.getComponent(influence);
      if (weight === 0) continue;
      const bone = bones.getComponent(influence);
      if (!this.restBoxes.has(bone)) this.restBoxes.set(bone, new Box3());
      this.restBoxes.get(bone)!.expandByPoint(vertex);
      this.hasNegativeWeight ||= weight < 0;
      sum += weight;
    }
    this.leastSum = Math.min(this.leastSum, sum);
    this.greatestSum = Math.max(this.greatestSum, sum);
  }
}
