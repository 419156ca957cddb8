import { advance, distanceBetween, dot, subtract, type Vec3 } from '../../geometry/vector.js';

/** In radians. A line or a surface that bends by less than this is straight or flat. */
export const LEAST_BEND = 1e-3;

/**
 * The foot of the perpendicular from `point` to the line through two ends. `share` is 0 at the first
 * end and 1 at the second.
 */
export function projectOnLine([from, to]: Vec3[], point: Vec3): { foot: Vec3; share: number } {
  const step = subtract(to, from);
  const share = dot(subtract(point, from), step) / dot(step, step) || 0;
  return { foot: advance(from, step, share), share };
}

/** Whether a path from `before` through `point` to `after` goes straight on, but for rounding. */
export function goesStraight(before: Vec3, point: Vec3, after: Vec3, resolution: number): boolean {
  const shorterLeg = Math.min(distanceBetween(before, point), distanceBetween(point, after));
  if (shorterLeg <= resolution) return true;
  const { foot, share } = projectOnLine([before, after], point);
  const offset = distanceBetween(foot, point);
  return share > 0 && share < 1 && offset <= Math.max(resolution, LEAST_BEND * shorterLeg);
}

/**
 * The points at which an outline turns or ends. A cut also has a point wherever it crosses the
 * diagonal of a flat face, and those are left out.
 */
export function outlineCorners(points: Vec3[], closed: boolean, resolution: number): Vec3[] {
  const corners: Vec3[] = [];
  const isStraightAt = (at: number, after: Vec3): boolean =>
    goesStraight(corners.at(at - 1)!, corners.at(at)!, after, resolution);
  // Each point is judged from the last corner, so of two that nearly coincide at a turn one stays.
  for (const point of points) {
    while (corners.length > 1 && isStraightAt(-1, point)) corners.pop();
    corners.push(point);
  }
  if (!closed) return corners;
  while (corners.length > 2 && isStraightAt(-1, corners[0])) corners.pop();
  while (corners.length > 2 && isStraightAt(0, corners[1])) corners.shift();
  return corners;
}
