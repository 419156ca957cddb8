import {
  BackSide,
  FrontSide,
  Ray,
  Triangle,
  Vector3,
  type Intersection,
  type Material,
  type Matrix4,
  type Mesh,
  type Raycaster,
} from 'three';
import { blankVector } from '../geometry/vector.js';
import { ray, type AabbTree, type Hit, type RayOptions } from '../index.js';
import type { BoundsTree } from './bounds-tree.js';
import { HitTriangle } from './hit-triangle.js';
import { toLocalRay } from './local-ray.js';

export const wantsFirstOnly = (raycaster: Raycaster): boolean =>
  (raycaster as { firstHitOnly?: boolean }).firstHitOnly === true;

/** The tree's range is this much wider than the raycaster's, which then decides in world space. */
const RANGE_SLACK = 2 ** -10;

const localRay = /* @__PURE__ */ new Ray();
const origin = /* @__PURE__ */ blankVector();
const direction = /* @__PURE__ */ blankVector();
const query = /* @__PURE__ */ ray(origin, direction);
const options: RayOptions = { near: 0, far: Infinity, side: 'both' };
const triangle = /* @__PURE__ */ new HitTriangle();

/** Adds the hits on one copy of a mesh, which `matrix` places in the world. */
export function raycastTriangles(
  mesh: Mesh,
  bounds: BoundsTree,
  tree: AabbTree,
  matrix: Matrix4,
  raycaster: Raycaster,
  intersects: Intersection[],
): void {
  const scale = toLocalRay(raycaster.ray, matrix, localRay);
  if (scale === 0) return;
  aim(mesh.material, scale, raycaster);
  const before = intersects.length;
  const isFirstOnly = wantsFirstOnly(raycaster);
  if (isFirstOnly) {
    const first = tree.firstIntersection(query, options);
    if (first) report(first, mesh, bounds, matrix, raycaster, intersects);
    if (!first || intersects.length > before) return;
  }
  for (const hit of tree.allHits(query, options)) {
    report(hit, mesh, bounds, matrix, raycaster, intersects);
    if (isFirstOnly && intersects.length > before) return;
  }
}

/** Whether a group cuts the index into other triangles than the draw range does. */
export function hasStrayGroup({ material, geometry }: Mesh): boolean {
  if (!Array.isArray(material)) return false;
  const first = geometry.drawRange.start;
  return geometry.groups.some(({ start }) => start > first && (start - first) % 3 !== 0);
}

function aim(material: Mesh['material'], scale: number, { near, far }: Raycaster): void {
  localRay.origin.toArray(origin);
  localRay.direction.toArray(direction);
  options.side = Array.isArray(material) ? 'both' : sideOf(material);
  options.near = near > 0 ? near * scale * (1 - RANGE_SLACK) : 0;
  options.far = far < Infinity ? Math.max(far, 0) * scale * (1 + RANGE_SLACK) : Infinity;
}

function sideOf({ side }: Material): RayOptions['side'] {
  return side === FrontSide ? 'front' : side === BackSide ? 'back' : 'both';
}

/** Adds an intersection for each material that shows the ray the triangle. */
function report(
  hit: Hit,
  mesh: Mesh,
  bounds: BoundsTree,
  matrix: Matrix4,
  raycaster: Raycaster,
  intersects: Intersection[],
): void {
  const { normal, element } = triangle.load(bounds.shape, hit.id);
  const approach = normal.dot(localRay.direction);
  // To three.js, a triangle that is seen edge-on or has no area is not there.
  if (approach === 0) return;
  const { material, geometry } = mesh;
  if (!Array.isArray(material)) {
    const intersection = intersectionAt(hit, mesh, bounds, matrix, raycaster, 0);
    if (intersection) intersects.push(intersection);
    return;
  }
  for (const { start, count, materialIndex = 0 } of geometry.groups) {
    if (element < start || element >= start + count || !material[materialIndex]) continue;
    if (material[materialIndex].side === (approach < 0 ? BackSide : FrontSide)) continue;
    const intersection = intersectionAt(hit, mesh, bounds, matrix, raycaster, materialIndex);
    if (intersection) intersects.push(intersection);
    if (wantsFirstOnly(raycaster)) return;
  }
}

function intersectionAt(
  { point: at, barycentric }: Hit,
  object: Mesh,
  bounds: BoundsTree,
  matrix: Matrix4,
  { ray, near, far }: Raycaster,
  materialIndex: number,
): Intersection | null {
  const point = new Vector3(at[0], at[1], at[2]);
  const barycoord = new Vector3(barycentric[0], barycentric[1], barycentric[2]);
  // The tree's copy was rounded to float32, and the corners that three.js reads are not.
  if (bounds.isCopy) {
    const { a, b, c } = triangle.corners();
    const isInside = localRay.intersectTriangle(a, b, c, false, point);
    if (isInside) Triangle.getBarycoord(point, a, b, c, barycoord);
  }
  const distance = ray.origin.distanceTo(point.applyMatrix4(matrix));
  if (distance < near || distance > far) return null;
  const intersection = triangle.describe(object, point, distance, barycoord, materialIndex);
  const { normal } = intersection;
  if (normal && normal.dot(localRay.direction) > 0) normal.negate();
  return intersection;
}
