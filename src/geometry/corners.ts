import type { Box } from './box.js';
import { blankVector, maxNorm, normalize, squaredDistanceBetween, type Vec3 } from './vector.js';

/**
 * Any built-in primitive. A segment repeats its last corner and a point repeats its only one, so
 * code that is right for zero-area triangles is right for all three kinds.
 */
export type Corners = [a: Vec3, b: Vec3, c: Vec3];

export const blankCorners = (): Corners => [blankVector(), blankVector(), blankVector()];

export function boxOfCorners(corners: Corners, target: Box): Box {
  const a = corners[0];
  const b = corners[1];
  const c = corners[2];
  for (let axis = 0; axis < 3; axis++) {
    target.min[axis] = Math.min(a[axis], b[axis], c[axis]);
    target.max[axis] = Math.max(a[axis], b[axis], c[axis]);
  }
  return target;
}

/** Undoes the rounding that would lift a computed point off an axis-aligned face. */
export function clampToCorners(corners: Corners, point: Vec3): void {
  const a = corners[0];
  const b = corners[1];
  const c = corners[2];
  for (let axis = 0; axis < 3; axis++) {
    const low = Math.min(a[axis], b[axis], c[axis]);
    const high = Math.max(a[axis], b[axis], c[axis]);
    point[axis] = Math.min(Math.max(point[axis], low), high);
  }
}

/**
 * Writes the unit normal of a triangle's front, or NaN if it has no area. The longest edge is crossed with
 * the height over it, not with another edge, so that the normal is square to the edges even of a sliver.
 */
export function faceNormal(corners: Corners, target: Vec3): Vec3 {
  const ab = squaredDistanceBetween(corners[0], corners[1]);
  const bc = squaredDistanceBetween(corners[1], corners[2]);
  const ca = squaredDistanceBetween(corners[2], corners[0]);
  const first = ab >= bc && ab >= ca ? 0 : bc >= ca ? 1 : 2;
  const start = corners[first];
  const end = corners[(first + 1) % 3];
  const apex = corners[(first + 2) % 3];
  const edgeX = end[0] - start[0];
  const edgeY = end[1] - start[1];
  const edgeZ = end[2] - start[2];
  const toApexX = apex[0] - start[0];
  const toApexY = apex[1] - start[1];
  const toApexZ = apex[2] - start[2];
  const along =
    (toApexX * edgeX + toApexY * edgeY + toApexZ * edgeZ) /
    (edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ);
  const heightX = toApexX - along * edgeX;
  const heightY = toApexY - along * edgeY;
  const heightZ = toApexZ - along * edgeZ;
  target[0] = edgeY * heightZ - edgeZ * heightY;
  target[1] = edgeZ * heightX - edgeX * heightZ;
  target[2] = edgeX * heightY - edgeY * heightX;
  return normalize(target);
}

/** The largest magnitude of any coordinate. */
export function extentOfCorners(corners: Corners): number {
  let extent = 0;
  for (let at = 0; at < 3; at++) extent = Math.max(extent, maxNorm(corners[at]));
  return extent;
}

/** How far the farthest corner lies from a point, along a direction. */
export function supportOf(corners: Corners, from: Vec3, direction: Vec3): number {
  let farthest = -Infinity;
  for (let at = 0; at < 3; at++) {
    const corner = corners[at];
    const height =
      direction[0] * (corner[0] - from[0]) +
      direction[1] * (corner[1] - from[1]) +
      direction[2] * (corner[2] - from[2]);
    farthest = Math.max(farthest, height);
  }
  return farthest;
}
