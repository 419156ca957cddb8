import { Matrix4, type BufferGeometry, type SkinnedMesh } from 'three';
import { isPosed, type Drawable } from './drawn-attribute.js';
import { drawMode } from './geometry-primitives.js';
import type { ScenePart } from './scene-part.js';
import { versionOf, type Attribute } from './shape.js';

/** Finer than float32 positions show, and coarser than the rounding of a product of matrices. */
const POSE_STEP = 1e-9;

const attributeKey = (attribute: Attribute): string =>
  `${'data' in attribute ? attribute.data.uuid : attribute.id}.${versionOf(attribute)}`;

/** Changes with any edit that three.js would upload. */
function geometryKey(geometry: BufferGeometry): string {
  const { id, index, attributes, morphAttributes, drawRange, groups } = geometry;
  const buffers = Object.values(attributes).concat(index ?? [], ...Object.values(morphAttributes));
  return JSON.stringify([id, drawRange, groups, buffers.map(attributeKey)]);
}

/** Bones count by what they do in the skin's own coordinates, so it may move as a whole. */
function poseKey(object: Drawable): string {
  const { skeleton, bindMatrix, bindMatrixInverse } = object as SkinnedMesh;
  const matrix = new Matrix4();
  const bones = skeleton?.bones.map((bone, at) => {
    if (!bone) return [];
    matrix.multiplyMatrices(bindMatrixInverse, bone.matrixWorld);
    matrix.multiply(skeleton.boneInverses[at]).multiply(bindMatrix);
    return matrix.elements.map((value) => Math.round(value / POSE_STEP));
  });
  return JSON.stringify([object.id, object.morphTargetInfluences, bones]);
}

/** Parts with the same key draw the same primitives, and so share a tree. */
export function shapeKeys(parts: ScenePart[]): string[] {
  const geometries = new Set(parts.map(({ object }) => object.geometry));
  const geometryKeys = new Map([...geometries].map((each) => [each, geometryKey(each)]));
  const objectKey = (object: Drawable): string =>
    `${isPosed(object) ? poseKey(object) : drawMode(object)} ${geometryKeys.get(object.geometry)}`;
  // A key can be long, so the instances of an object share one string.
  const objects = new Set(parts.map(({ object }) => object));
  const keys = new Map([...objects].map((object) => [object, objectKey(object)]));
  return parts.map(({ object, geometryId }) =>
    geometryId === undefined ? keys.get(object)! : `${keys.get(object)} ${geometryId}`,
  );
}
