// Rays in a geometry's own coordinates, on a tree that is up to date. Their hits have no `object`.

import {
  Matrix4,
  Vector3,
  type Intersection,
  type Material,
  type Mesh,
  type Ray,
  type Raycaster,
  type Side,
} from 'three';
import { blankVector } from '../../geometry/vector.js';
import { MAX_COORDINATE, ray as rayQuery, type RayOptions } from '../../index.js';
import type { BoundsTree } from '../bounds-tree.js';
import { HitTriangle } from '../hit-triangle.js';
import { nearestOf } from '../tree-raycast.js';
import { TriangleCaster, faceRay, sideOf } from '../triangle-caster.js';

/** Which sides of the faces can be hit: one side, a material's, or a material's for each group. */
export type MaterialOrSide = Side | Material | Material[];

const IDENTITY = /* @__PURE__ */ new Matrix4();
const caster = /* @__PURE__ */ new TriangleCaster();
const triangle = /* @__PURE__ */ new HitTriangle();
const origin = /* @__PURE__ */ blankVector();
const direction = /* @__PURE__ */ blankVector();
const query = /* @__PURE__ */ rayQuery(origin, direction);
const options: RayOptions = { near: 0, far: Infinity, side: 'both' };
const hitIds = [0];

/** With `firstHitOnly` the nearest hit is among those returned, and is usually alone. */
export function localHits(
  bounds: BoundsTree,
  ray: Ray,
  sides: MaterialOrSide,
  near: number,
  far: number,
  firstHitOnly = false,
): Intersection[] {
  const material = typeof sides === 'number' ? { side: sides } : sides;
  const mesh = { geometry: bounds.reader.object.geometry, material } as Mesh;
  const hits: Intersection[] = [];
  caster.cast(
    mesh,
    bounds,
    IDENTITY,
    { ray, near, far, firstHitOnly } as unknown as Raycaster,
    hits,
  );
  for (const hit of hits) hit.object = undefined!;
  return hits;
}

/** With one side and no matrix, the tree's own hit needs no second measurement. */
export function firstLocalHit(
  bounds: BoundsTree,
  ray: Ray,
  sides: MaterialOrSide,
  near: number,
  far: number,
): Intersection | null {
  const lengths = ray.origin.manhattanLength() + ray.direction.manhattanLength();
  const isOrdinary =
    near >= 0 && far >= near && lengths <= MAX_COORDINATE && ray.direction.lengthSq() > 0;
  if (isOrdinary && !Array.isArray(sides)) {
    ray.origin.toArray(origin);
    ray.direction.toArray(direction);
    options.near = near;
    options.far = far;
    options.side = sideOf(typeof sides === 'number' ? sides : sides.side);
    const found = bounds.current!.firstIntersection(query, options);
    if (!found) return null;
    hitIds[0] = found.id;
    // three.js never hits a triangle that is seen edge-on or has no area.
    if (
      !bounds.rebuildIfReordered(hitIds) &&
      triangle.load(bounds.reader, found.id).normal.dot(ray.direction) !== 0
    ) {
      const { point, barycentric, distance } = found;
      const place = new Vector3(point[0], point[1], point[2]);
      const barycoord = new Vector3(barycentric[0], barycentric[1], barycentric[2]);
      return faceRay(triangle.describe(undefined!, place, distance, barycoord, 0), ray);
    }
  }
  return nearestOf(localHits(bounds, ray, sides, near, far, true));
}
