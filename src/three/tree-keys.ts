import type { BufferGeometry } from 'three';
import { isPosed, type Drawable } from './drawn-attribute.js';
import { drawMode } from './geometry-primitives.js';
import { versionOf, type Attribute } from './geometry-reader.js';
import { poseOf } from './pose-tracker.js';
import type { ScenePart } from './scene-part.js';

export const attributeKey = (attribute: Attribute): string =>
  `${'data' in attribute ? attribute.data.uuid : attribute.id}.${versionOf(attribute)}`;

/** Changes with any edit that three.js would upload. */
function geometryKey(geometry: BufferGeometry): string {
  const { id, index, attributes, morphAttributes, drawRange, groups } = geometry;
  const buffers = Object.values(attributes).concat(index ?? [], ...Object.values(morphAttributes));
  return JSON.stringify([id, drawRange, groups, buffers.map(attributeKey)]);
}

/** Parts with the same key draw the same primitives, and so share a tree. */
export function treeKeys(parts: ScenePart[]): string[] {
  const geometries = new Set(parts.map(({ object }) => object.geometry));
  const geometryKeys = new Map([...geometries].map((each) => [each, geometryKey(each)]));
  const objectKey = (object: Drawable): string =>
    `${isPosed(object) ? poseOf(object).localKey : drawMode(object)} ${geometryKeys.get(object.geometry)}`;
  // A key can be long, so the instances of an object share one string.
  const objects = new Set(parts.map(({ object }) => object));
  const keys = new Map([...objects].map((object) => [object, objectKey(object)]));
  return parts.map(({ object, geometryId }) =>
    geometryId === undefined ? keys.get(object)! : `${keys.get(object)} ${geometryId}`,
  );
}
