import type { Box } from './box.js';
import { blankVector, type Vec3 } from './vector.js';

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
