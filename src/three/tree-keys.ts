import type { BufferGeometry } from 'three';
import { isPosed, type Drawable } from './drawn-attribute.js';
import { drawMode, type DrawMode } from './geometry-primitives.js';
import { versionOf, type Attribute } from './geometry-reader.js';
import { poseOf } from './pose-tracker.js';
import type { ScenePart } from './scene-part.js';

export /** Older releases of three.js give an attribute no id. */
const attributeIds = new WeakMap<Attribute, number>();
let nextId = 0;

export function attributeKey(attribute: Attribute): string {
  if (!attributeIds.has(attribute)) attributeIds.set(attribute, nextId++);
  return `${attributeIds.get(attribute)}.${versionOf(attribute)}`;
}

/** Changes with any edit that three.js would upload. */
function geometryKey(geometry: BufferGeometry): string {
  const { id, index, attributes, morphAttributes, drawRange, groups } = geometry;
  const buffers = Object.values(attributes).concat(index ?? [], ...Object.values(morphAttributes));
  return JSON.stringify([id, drawRange, groups, buffers.map(attributeKey)]);
}

/** Parts with the same key draw the same primitives, and so share a tree. */
export function treeKeys(parts: readonly ScenePart[]): string[] {
  // A key can be long, so parts that have the same key share one string where they can.
  const restKeys = new Map<BufferGeometry, Partial<Record<DrawMode, string>>>();
  const objectKey = (object: Drawable): string => {
    const { geometry } = object;
    if (isPosed(object)) return `${poseOf(object).localKey} ${geometryKey(geometry)}`;
    let keys = restKeys.get(geometry);
    if (!keys) restKeys.set(geometry, (keys = {}));
    const mode = drawMode(object);
    return (keys[mode] ??= `${mode} ${geometryKey(geometry)}`);
  };
  let key = '';
  let batchKeys: string[] = [];
  return parts.map(({ object, geometryId }, at) => {
    if (at === 0 || object !== parts[at - 1].object) {
      key = objectKey(object);
      batchKeys = [];
    }
    return geometryId === undefined ? key : (batchKeys[geometryId] ??= `${key} ${geometryId}`);
  });
}
