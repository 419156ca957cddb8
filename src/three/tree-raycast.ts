import {
  BatchedMesh,
  Box3,
  InstancedMesh,
  Line,
  Matrix4,
  Mesh,
  Points,
  Ray,
  SkinnedMesh,
  type Intersection,
  type Object3D,
  type Raycaster,
} from 'three';
import { batchInstances } from './batch-layout.js';
import type { BoundsTree } from './bounds-tree.js';
import { boundsTreeOf, instanceTreeOf } from './bounds-tree-of.js';
import type { Drawable } from './drawn-attribute.js';
import { roundingMargin, toLocalRay } from './local-ray.js';
import { PoseReader } from './pose-reader.js';
import { LineOrPointCaster } from './raycast-lines-or-points.js';
import { isBatched, isInstanced } from './scene-part.js';
import { TriangleCaster, hasMisalignedGroup, wantsFirstOnly } from './triangle-caster.js';

export type Raycast = Object3D['raycast'];

/**
 * three.js's own methods, subclasses first. They are saved at import, before users overwrite them.
 */
export const ORIGINAL_RAYCASTS = /* @__PURE__ */ Object.entries({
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
const linesOrPoints = /* @__PURE__ */ new LineOrPointCaster();
const objectRay = /* @__PURE__ */ new Ray();
const matrix = /* @__PURE__ */ new Matrix4();
const box = /* @__PURE__ */ new Box3();

/** three.js's own method for this kind of object. */
export function originalRaycast(
  object: Drawable,
  raycaster: Raycaster,
  hits: Intersection[],
): void {
  ORIGINAL_RAYCASTS.find(({ flag }) => flag in object)?.raycast.call(object, raycaster, hits);
}

/**
 * A `raycast` method. It falls back on three.js for what no tree can answer, such as a geometry
 * with a NaN.
 */
export function treeRaycast(this: Drawable, raycaster: Raycaster, hits: Intersection[]): void {
  if (this.material === undefined) return;
  const before = hits.length;
  if (!tryTrees(this, raycaster, hits)) {
    hits.length = before;
    originalRaycast(this, raycaster, hits);
  }
  applyFirstHitOnly(raycaster, hits, before);
}

/** Adds the hits on the given tree, placed as the object is. Instances and poses are not considered. */
export function raycastWith(
  bounds: BoundsTree,
  object: Drawable,
  raycaster: Raycaster,
  hits: Intersection[],
): void {
  if (object.material === undefined) return;
  const before = hits.length;
  if (!bounds.update()) originalRaycast(object, raycaster, hits);
  else if ('isMesh' in object) caster.cast(object, bounds, object.matrixWorld, raycaster, hits);
  else linesOrPoints.cast(object, bounds, object.matrixWorld, raycaster, hits);
  applyFirstHitOnly(raycaster, hits, before);
}

export const nearestOf = (hits: Intersection[]): Intersection | null =>
  hits.length < 2 ? (hits[0] ?? null) : hits.reduce((a, b) => (b.distance < a.distance ? b : a));

function applyFirstHitOnly(raycaster: Raycaster, hits: Intersection[], start: number): void {
  if (hits.length > start + 1 && wantsFirstOnly(raycaster))
    hits.push(nearestOf(hits.splice(start))!);
}

function tryTrees(object: Drawable, raycaster: Raycaster, hits: Intersection[]): boolean {
  if (isBatched(object)) return raycastBatch(object, raycaster, hits);
  const bounds = boundsTreeOf(object);
  if (missesMovedSkin(object, bounds, raycaster.ray)) return true;
  if (!bounds.update()) return false;
  if (!('isMesh' in object)) {
    linesOrPoints.cast(object, bounds, object.matrixWorld, raycaster, hits);
  } else if (hasMisalignedGroup(object, bounds.reader.start)) {
    return false;
  } else if (isInstanced(object)) {
    raycastInstances(object, bounds, raycaster, hits);
  } else if (bounds.mayIntersect(raycaster.ray, object.matrixWorld)) {
    caster.cast(object, bounds, object.matrixWorld, raycaster, hits);
  }
  return true;
}

/**
 * Avoids a refit for a skin that the ray cannot hit, so that one ray does not pose every character
 * in a crowd. The skin's own `boundingSphere` is of no use, because three.js does not update it
 * with the pose.
 */
function missesMovedSkin({ matrixWorld }: Drawable, { reader }: BoundsTree, ray: Ray): boolean {
  const posedBox = reader instanceof PoseReader ? reader.movedSkinBox() : null;
  if (!posedBox || !toLocalRay(ray, matrixWorld, objectRay)) return false;
  box.copy(posedBox).expandByScalar(roundingMargin(posedBox, objectRay));
  return !objectRay.intersectsBox(box);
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
  if (!bounds.mayIntersect(objectRay, matrix)) return;
  const before = hits.length;
  matrix.premultiply(mesh.matrixWorld);
  caster.cast(mesh, bounds, matrix, raycaster, hits);
  const name = isBatched(mesh) ? 'batchId' : 'instanceId';
  for (let at = before; at < hits.length; at++) hits[at][name] = id;
}
