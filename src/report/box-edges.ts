import type { Box, Vec3 } from 'boxwood-bvh';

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
