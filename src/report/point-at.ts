import type { Vec3 } from 'boxwood-bvh';

/** The point at an index of a flat list. */
export function pointAt(points: Float64Array, index: number): Vec3 {
  return [points[3 * index], points[3 * index + 1], points[3 * index + 2]];
}
