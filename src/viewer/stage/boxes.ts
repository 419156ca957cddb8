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

/** Bit `axis` of a corner's index is set where the corner is at the maximum on that axis. */
export function cornersOf({ min, max }: Box): Vec3[] {
  return Array.from({ length: 8 }, (_, corner) => [
    (corner & 1 ? max : min)[0],
    (corner & 2 ? max : min)[1],
    (corner & 4 ? max : min)[2],
  ]);
}

/** The two ends of each of the twelve edges. */
export function edgesOf(box: Box): Vec3[] {
  const corners = cornersOf(box);
  return corners.flatMap((corner, index) =>
    [1, 2, 4].filter((bit) => !(index & bit)).flatMap((bit) => [corner, corners[index | bit]]),
  );
}
