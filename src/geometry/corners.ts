import type { Box } from './box.js';
import { blankVector, maxNorm, normalize, type Vec3 } from './vector.js';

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

/** Writes the unit normal of a triangle's front, or NaN if it has no area. */
export function faceNormal(corners: Corners, target: Vec3): Vec3 {
  const a = corners[0];
  const b = corners[1];
  const c = corners[2];
  target[0] = (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1]);
  target[1] = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
  target[2] = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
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
