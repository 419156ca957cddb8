import { Matrix4, type InstancedMesh, type Material, type Object3D } from 'three';
import { isDrawable, type Drawable } from './drawn-attribute.js';

/** One drawn copy of a geometry: an object, or one instance of an `InstancedMesh`. */
export interface ScenePart {
  object: Drawable;
  instanceId: number | undefined;
}

const isInstanced = (object: Object3D): object is InstancedMesh => 'isInstancedMesh' in object;

/** The parts under `root`, hidden ones too, in the order of `traverse`. */
export function listParts(root: Object3D): ScenePart[] {
  const parts: ScenePart[] = [];
  root.traverse((object) => {
    if (isInstanced(object)) {
      for (let instanceId = 0; instanceId < object.count; instanceId++) {
        parts.push({ object, instanceId });
      }
    } else if (isDrawable(object)) {
      parts.push({ object, instanceId: undefined });
    }
  });
  return parts;
}

const instanceMatrix = /* @__PURE__ */ new Matrix4();

/** The part's world matrix. The result is overwritten by the next call. */
export function worldMatrixOf({ object, instanceId }: ScenePart): Matrix4 {
  if (instanceId === undefined) return object.matrixWorld;
  (object as InstancedMesh).getMatrixAt(instanceId, instanceMatrix);
  return instanceMatrix.premultiply(object.matrixWorld);
}

/** Whether the object and all its ancestors are visible. */
export function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && isShown(object.parent));
}

export function isPartShown({ object, instanceId }: ScenePart): boolean {
  if (instanceId !== undefined && instanceId >= (object as InstancedMesh).count) return false;
  return isShown(object) && (Array.isArray(object.material) || object.material.visible);
}

/** The material of the group that holds `element`, a place in the geometry's index or vertices. */
export function materialAt({ material, geometry }: Drawable, element: number): Material {
  if (!Array.isArray(material)) return material;
  const group = geometry.groups.find(
    ({ start, count }) => element >= start && element < start + count,
  );
  return material[group?.materialIndex ?? 0] ?? material[0];
}
