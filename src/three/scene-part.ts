import {
  Matrix4,
  type BatchedMesh,
  type BufferGeometry,
  type GeometryGroup,
  type InstancedMesh,
  type Material,
  type Object3D,
} from 'three';
import { batchInstances, batchRange, type BatchInstance } from './batch-layout.js';
import { checkObject } from './check-object.js';
import { isDrawable, type Drawable } from './drawn-attribute.js';
import type { DrawRange } from './geometry-primitives.js';

/** One drawn copy of a geometry: an object, or one instance of an `InstancedMesh` or a `BatchedMesh`. */
export interface ScenePart {
  object: Drawable;
  /** For a `BatchedMesh`, what an intersection calls `batchId`. */
  instanceId: number | undefined;
  /** Which geometry of a `BatchedMesh` the instance draws. */
  geometryId?: number;
}

export const isInstanced = (object: Object3D): object is InstancedMesh =>
  'isInstancedMesh' in object;
export const isBatched = (object: Object3D): object is BatchedMesh => 'isBatchedMesh' in object;

export function partsOf(object: Drawable): ScenePart[] {
  if (isBatched(object)) {
    return batchInstances(object).flatMap(({ active, geometryIndex }, instanceId) =>
      active ? { object, instanceId, geometryId: geometryIndex } : [],
    );
  }
  if (!isInstanced(object)) return [{ object, instanceId: undefined }];
  return Array.from({ length: object.count }, (_, instanceId) => ({ object, instanceId }));
}

/** The objects under `root` that draw a geometry, hidden ones too, in the order of `traverse`. */
export function listDrawables(root: Object3D): Drawable[] {
  checkObject(root);
  const drawables: Drawable[] = [];
  root.traverse((object) => {
    if (isDrawable(object)) drawables.push(object);
  });
  return drawables;
}

/** The indices or vertices that the part draws. */
export function rangeOf({ object, geometryId }: ScenePart): DrawRange {
  if (geometryId === undefined) return object.geometry.drawRange;
  return batchRange(object as BatchedMesh, geometryId);
}

const instanceMatrix = /* @__PURE__ */ new Matrix4();

/** The part's world matrix. The result is overwritten by the next call. */
export function worldMatrixOf({ object, instanceId }: ScenePart): Matrix4 {
  if (instanceId === undefined) return object.matrixWorld;
  // A batch throws for a deleted instance.
  if (isBatched(object) && !batchInstances(object)[instanceId]?.active) return object.matrixWorld;
  (object as InstancedMesh).getMatrixAt(instanceId, instanceMatrix);
  return instanceMatrix.premultiply(object.matrixWorld);
}

/** Whether the object and all its ancestors are visible. */
export function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && isShown(object.parent));
}

/** False for an instance that its object no longer draws. */
export function isInstanceDrawn({ object, instanceId }: ScenePart): boolean {
  if (instanceId === undefined) return true;
  if (!isBatched(object)) return instanceId < (object as InstancedMesh).count;
  const instance = batchInstances(object)[instanceId] as BatchInstance | undefined;
  return instance !== undefined && instance.active && instance.visible;
}

export function isPartShown(part: ScenePart): boolean {
  const { object } = part;
  return (
    isInstanceDrawn(part) &&
    isShown(object) &&
    (Array.isArray(object.material) || object.material.visible)
  );
}

/** The group that holds `element`, a place in the geometry's index or vertices. */
export function groupAt({ groups }: BufferGeometry, element: number): GeometryGroup | undefined {
  return groups.find(({ start, count }) => element >= start && element < start + count);
}

export function materialAt({ material, geometry }: Drawable, element: number): Material {
  if (!Array.isArray(material)) return material;
  return material[groupAt(geometry, element)?.materialIndex ?? 0] ?? material[0];
}
