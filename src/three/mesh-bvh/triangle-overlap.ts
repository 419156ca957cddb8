import { closestBetween } from '../../geometry/closest-between.js';
import type { Corners } from '../../geometry/corners.js';
import { regionOfCorners } from '../../geometry/region.js';
import { RegionTest } from '../../geometry/region-test.js';
import {
  advance,
  cross,
  dot,
  maxNorm,
  subtract,
  unitOf,
  type Vec3,
} from '../../geometry/vector.js';

/**
 * A gap below this share of the largest coordinate is a touch: 64 float64 steps. Callers such as
 * three-bvh-csg pass corners that they have transformed or cut, and expect faces that were flush to
 * still be so. An exact test would decide those cases by the rounding errors.
 */
const TOUCH = 2 ** -46;

/** The corners of what two triangles share, decided exactly, or null if they do not meet. */
export function exactOverlap(first: Corners, second: Corners): Vec3[] | null {
  const test = new RegionTest(regionOfCorners(second, 3));
  return test.meets(first) ? test.intersection(first) : null;
}

/**
 * The ends of the segment that two triangles share, by the interval test of Möller (1997). Null if
 * they do not meet, and empty if they meet and lie in one plane.
 */
export function overlapOf(first: Corners, second: Corners): Vec3[] | null {
  const tolerance = TOUCH * Math.max(largestOf(first), largestOf(second));
  const firstNormal = normalOf(first);
  const secondHeights = heightsOver(second, first[0], firstNormal, tolerance);
  if (isOnOneSide(secondHeights)) return null;
  const secondNormal = normalOf(second);
  const firstHeights = heightsOver(first, second[0], secondNormal, tolerance);
  if (isOnOneSide(firstHeights)) return null;

  if (maxNorm(firstHeights) === 0 || maxNorm(secondHeights) === 0) {
    const shared = exactOverlap(first, second) ?? touchOf(first, second, tolerance);
    const haveArea = maxNorm(firstNormal) > 0 && maxNorm(secondNormal) > 0;
    return shared && haveArea ? [] : shared;
  }
  const along = unitOf(cross(firstNormal, secondNormal));
  const [own, other] = [
    sectionOf(first, firstHeights, along),
    sectionOf(second, secondHeights, along),
  ];
  const start = dot(own[0], along) > dot(other[0], along) ? own[0] : other[0];
  const end = dot(own[1], along) < dot(other[1], along) ? own[1] : other[1];
  return dot(subtract(start, end), along) > tolerance ? null : [start, end];
}

const largestOf = ([a, b, c]: Corners): number => Math.max(maxNorm(a), maxNorm(b), maxNorm(c));

/** The unit normal, or zero for a triangle without area. */
function normalOf([a, b, c]: Corners): Vec3 {
  const normal = cross(subtract(b, a), subtract(c, a));
  return maxNorm(normal) > 0 ? unitOf(normal) : normal;
}

function heightsOver([a, b, c]: Corners, base: Vec3, normal: Vec3, tolerance: number): Vec3 {
  const heightOf = (corner: Vec3): number => {
    const height = dot(subtract(corner, base), normal);
    return Math.abs(height) > tolerance ? height : 0;
  };
  return [heightOf(a), heightOf(b), heightOf(c)];
}

const isOnOneSide = ([a, b, c]: Vec3): boolean => Math.min(a, b, c) > 0 || Math.max(a, b, c) < 0;

/** Where a triangle meets the plane that it has these heights over, in order along a direction. */
function sectionOf(corners: Corners, heights: Vec3, along: Vec3): [Vec3, Vec3] {
  const points: Vec3[] = [];
  corners.forEach((corner, at) => {
    const next = (at + 1) % 3;
    if (heights[at] === 0) points.push(corner);
    else if (Math.sign(heights[at]) === -Math.sign(heights[next])) {
      const share = heights[at] / (heights[at] - heights[next]);
      points.push(advance(corner, subtract(corners[next], corner), share));
    }
  });
  const [start, end = start] = points;
  return dot(start, along) <= dot(end, along) ? [start, end] : [end, start];
}

function touchOf(first: Corners, second: Corners, tolerance: number): Vec3[] | null {
  const { points, distance } = closestBetween(first, second);
  return distance <= tolerance ? [points[0]] : null;
}
