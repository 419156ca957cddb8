import type { Box, Vec3 } from 'boxwood-bvh';
import { Box3, Vector3 } from 'three';

export function toBox3({ min, max }: Box): Box3 {
  return new Box3(new Vector3(...min), new Vector3(...max));
}

/** The box around some points, grown by `margin` on every side. */
export function boxAround(points: Vec3[], margin = 0): Box {
  const box = new Box3().setFromArray(points.flat()).expandByScalar(margin);
  return { min: box.min.toArray(), max: box.max.toArray() };
}

export function sidesOf({ min, max }: Box): Vec3 {
  return [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
}

export function diagonalOf(box: Box): number {
  return Math.hypot(...sidesOf(box));
}

export function centreOf(box: Box): Vector3 {
  return toBox3(box).getCenter(new Vector3());
}
