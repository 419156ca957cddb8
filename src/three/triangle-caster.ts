import {
  BackSide,
  FrontSide,
  Ray,
  Vector3,
  type Intersection,
  type Matrix4,
  type Mesh,
  type Raycaster,
  type Side,
} from 'three';
import { blankVector } from '../geometry/vector.js';
import { ray, type RayOptions } from '../index.js';
import { FEW_ITEMS, insertionSort } from '../tree/search/insertion-sort.js';
import { HitTriangle } from './hit-triangle.js';
import { RANGE_SLACK, toLocalRay } from './local-ray.js';
import type { RaycastTree } from './raycast-tree.js';

export const wantsFirstOnly = (raycaster: Raycaster): boolean =>
  (raycaster as { firstHitOnly?: boolean }).firstHitOnly === true;

/** Whether a group starts in the middle of one of the tree's triangles, which begin at `first`. */
export function hasMisalignedGroup({ material, geometry }: Mesh, first: number): boolean {
  if (!Array.isArray(material)) return false;
  return geometry.groups.some(({ start }) => start > first && (start - first) % 3 !== 0);
}

/** Below this squared sine, a ray is too near a triangle's plane for float64 to place the hit. */
const GRAZING = 2 ** -20;

/**
 * The tree decides which triangles a ray meets. The hits are then measured on the attributes, since
 * the tree may hold them rounded to float32 and three.js does not. One object is reused for all
 * rays.
 */
export class TriangleCaster {
  private readonly localRay = new Ray();
  private readonly origin = blankVector();
  private readonly direction = blankVector();
  private readonly query = ray(this.origin, this.direction);
  private readonly options: RayOptions = { near: 0, far: Infinity, side: 'both' };
  private readonly triangle = new HitTriangle();

  /** Adds the hits on one copy of a mesh, which `matrix` places in the world. */
  cast(
    mesh: Mesh,
    bounds: RaycastTree,
    matrix: Matrix4,
    raycaster: Raycaster,
    hits: Intersection[],
  ): void {
    const tree = bounds.current;
    if (!tree || !this.setRay(mesh.material, matrix, raycaster)) return;
    const { query, options } = this;
    const before = hits.length;
    if (wantsFirstOnly(raycaster)) {
      const first = tree.firstIntersection(query, options);
      if (!first) return;
      const ids = [first.id];
      if (bounds.rebuildIfReordered(ids)) return this.cast(mesh, bounds, matrix, raycaster, hits);
      this.triangle.prefetch(bounds.reader, ids);
      this.addHits(first.id, mesh, bounds, matrix, raycaster, hits);
      // If three.js would ignore that triangle, find all hits, and the caller keeps the nearest.
      if (hits.length > before) return;
    }
    const ids = tree.intersectedIds(query, options);
    if (ids.length === 0) return;
    if (bounds.rebuildIfReordered(ids)) return this.cast(mesh, bounds, matrix, raycaster, hits);
    this.triangle.prefetch(bounds.reader, ids);
    // Among hits at the same distance, three.js lists the lowest face first. Both sorts keep to
    // that.
    if (ids.length > FEW_ITEMS) ids.sort((a, b) => a - b);
    for (const id of ids) this.addHits(id, mesh, bounds, matrix, raycaster, hits);
    // The tree finds hits nearly in order, so this is cheap, and so is three.js's later sort.
    if (ids.length <= FEW_ITEMS) insertionSort(hits, byDistance, before);
  }

  private setRay(
    material: Mesh['material'],
    matrix: Matrix4,
    { ray, near, far }: Raycaster,
  ): boolean {
    const { localRay, options } = this;
    const scale = toLocalRay(ray, matrix, localRay);
    localRay.origin.toArray(this.origin);
    localRay.direction.toArray(this.direction);
    options.side = Array.isArray(material) ? 'both' : sideOf(material.side);
    options.near = near > 0 ? near * scale * (1 - RANGE_SLACK) : 0;
    options.far = far < Infinity ? Math.max(far, 0) * scale * (1 + RANGE_SLACK) : Infinity;
    return scale > 0;
  }

  /**
   * Adds an intersection for each of the triangle's materials that draws the side which the ray
   * hits.
   */
  private addHits(
    id: number,
    mesh: Mesh,
    bounds: RaycastTree,
    matrix: Matrix4,
    { ray, near, far }: Raycaster,
    hits: Intersection[],
  ): void {
    const triangle = this.triangle.load(bounds.reader, id);
    const { normal, element } = triangle;
    const facing = normal.dot(this.localRay.direction);
    // three.js never hits a triangle that is seen edge-on or has no area.
    if (facing === 0) return;
    const point = new Vector3();
    const barycoord = new Vector3();
    if (facing * facing > GRAZING * normal.lengthSq()) {
      triangle.intersectPlane(this.localRay, point, barycoord);
    } else {
      const exact = bounds.current!.firstIntersection(this.query, {
        skip: (other) => other !== id,
      })!;
      point.fromArray(exact.point);
      barycoord.fromArray(exact.barycentric);
    }
    const distance = ray.origin.distanceTo(point.applyMatrix4(matrix));
    if (distance < near || distance > far) return;

    const { material, geometry } = mesh;
    const before = hits.length;
    if (!Array.isArray(material)) {
      hits.push(triangle.describe(mesh, point, distance, barycoord, 0));
    } else {
      for (const { start, count, materialIndex = 0 } of geometry.groups) {
        if (element < start || element >= start + count || !material[materialIndex]) continue;
        if (material[materialIndex].side === (facing < 0 ? BackSide : FrontSide)) continue;
        hits.push(
          triangle.describe(mesh, point.clone(), distance, barycoord.clone(), materialIndex),
        );
      }
    }
    for (let at = before; at < hits.length; at++) faceRay(hits[at], this.localRay);
  }
}

/** As in three.js, the interpolated normal is flipped to face the ray. */
export function faceRay(hit: Intersection, { direction }: Ray): Intersection {
  if (hit.normal && hit.normal.dot(direction) > 0) hit.normal.negate();
  return hit;
}

const byDistance = (a: Intersection, b: Intersection): number =>
  a.distance === b.distance ? a.faceIndex! - b.faceIndex! : a.distance < b.distance ? -1 : 1;

export function sideOf(side: Side): RayOptions['side'] {
  return side === FrontSide ? 'front' : side === BackSide ? 'back' : 'both';
}
