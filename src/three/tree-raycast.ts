import {
  BatchedMesh,
  InstancedMesh,
  Line,
  Matrix4,
  Mesh,
  Points,
  Ray,
  SkinnedMesh,
  Sphere,
  type Intersection,
  type Object3D,
  type Raycaster,
} from 'three';
import { boundsTreeOf, instanceTreeOf } from './bounds-tree-of.js';
import type { BoundsTree } from './bounds-tree.js';
import type { Drawable } from './drawn-attribute.js';
import type { PosedShape } from './drawn-shape.js';
import { toLocalRay } from './local-ray.js';
import { raycastThin } from './raycast-thin.js';
import { hasStrayGroup, TriangleCaster, wantsFirstOnly } from './triangle-caster.js';
import { batchInstances, isBatched, isInstanced } from './scene-part.js';

export type Raycast = Object3D['raycast'];

/** Subclasses first. Taken at import, since users then overwrite these very methods. */
export const STOCK_RAYCASTS = /* @__PURE__ */ Object.entries({
  isBatchedMesh: BatchedMesh,
  isInstancedMesh: InstancedMesh,
  isSkinnedMesh: SkinnedMesh,
  isMesh: Mesh,
  isLine: Line,
  isPoints: Points,
}).map(([flag, { prototype }]) => ({
  flag,
  prototype,
  raycast: Reflect.get(prototype, 'raycast'),
}));

const caster = /* @__PURE__ */ new TriangleCaster();
const objectRay = /* @__PURE__ */ new Ray();
const matrix = /* @__PURE__ */ new Matrix4();
const sphere = /* @__PURE__ */ new Sphere();

/** three.js's own method for this kind of object. */
export function stockRaycast(object: Drawable, raycaster: Raycaster, hits: Intersection[]): void {
  STOCK_RAYCASTS.find(({ flag }) => flag in object)?.raycast.call(object, raycaster, hits);
}

/** A `raycast` method. What no tree can answer, such as a geometry with a NaN, is left to three.js. */
export function treeRaycast(this: Drawable, raycaster: Raycaster, hits: Intersection[]): void {
  if (this.material === undefined) return;
  const before = hits.length;
  if (!tryTrees(this, raycaster, hits)) {
    hits.length = before;
    stockRaycast(this, raycaster, hits);
  }
  if (hits.length > before + 1 && wantsFirstOnly(raycaster)) {
    hits.push(hits.splice(before).reduce((a, b) => (b.distance < a.distance ? b : a)));
  }
}

function tryTrees(object: Drawable, raycaster: Raycaster, hits: Intersection[]): boolean {
  if (isBatched(object)) return raycastBatch(object, raycaster, hits);
  const bounds = boundsTreeOf(object);
  if (missesMovedSkin(object, bounds, raycaster.ray)) return true;
  const tree = bounds.update();
  if (!tree) return false;
  if (!('isMesh' in object)) {
    raycastThin(object, bounds, tree, raycaster, hits);
  } else if (hasStrayGroup(object)) {
    return false;
  } else if (isInstanced(object)) {
    raycastInstances(object, bounds, raycaster, hits);
  } else if (bounds.mayMeet(raycaster.ray, object.matrixWorld)) {
    caster.cast(object, bounds, tree, object.matrixWorld, raycaster, hits);
  }
  return true;
}

/** three.js's own first test, so that one ray does not refit every character in a crowd. */
function missesMovedSkin(object: Drawable, { shape }: BoundsTree, ray: Ray): boolean {
  if (!shape.isPosed) return false;
  const { boundingSphere, matrixWorld } = object as SkinnedMesh;
  if (!boundingSphere) return false;
  const meets = ray.intersectsSphere(sphere.copy(boundingSphere).applyMatrix4(matrixWorld));
  return !meets && (shape as PosedShape).hasNewPose();
}

function raycastInstances(
  mesh: InstancedMesh,
  bounds: BoundsTree,
  raycaster: Raycaster,
  hits: Intersection[],
): void {
  if (!toLocalRay(raycaster.ray, mesh.matrixWorld, objectRay)) return;
  const near = instanceTreeOf(mesh).near(mesh, bounds.box, objectRay);
  for (let at = 0; at < (near?.length ?? mesh.count); at++) {
    raycastInstance(mesh, near?.[at] ?? at, bounds, raycaster, hits);
  }
}

function raycastBatch(batch: BatchedMesh, raycaster: Raycaster, hits: Intersection[]): boolean {
  if (Array.isArray(batch.material)) return false;
  if (!toLocalRay(raycaster.ray, batch.matrixWorld, objectRay)) return true;
  return batchInstances(batch).every(({ active, visible, geometryIndex }, id) => {
    if (!active || !visible) return true;
    const bounds = boundsTreeOf(batch, geometryIndex);
    if (!bounds.update()) return false;
    raycastInstance(batch, id, bounds, raycaster, hits);
    return true;
  });
}

function raycastInstance(
  mesh: InstancedMesh | BatchedMesh,
  id: number,
  bounds: BoundsTree,
  raycaster: Raycaster,
  hits: Intersection[],
): void {
  mesh.getMatrixAt(id, matrix);
  if (!bounds.mayMeet(objectRay, matrix)) return;
  const before = hits.length;
  matrix.premultiply(mesh.matrixWorld);
  caster.cast(mesh, bounds, bounds.tree, matrix, raycaster, hits);
  const name = isBatched(mesh) ? 'batchId' : 'instanceId';
  for (let at = before; at < hits.length; at++) hits[at][name] = id;
}
