import { ClosestPoint } from './closest-point.js';
import type { Corners } from './corners.js';
import { SMALLEST_LENGTH } from './filter-bounds.js';
import { blankVector, copyVector, maxAbs, type Vec3 } from './vector.js';

/** Far more than the rounding of a few products, so that no tie is ruled out. */
const GAP_ROUNDING = 2 ** -40;

const closest = new ClosestPoint();
const onEdge = blankVector();

/**
 * The closest points of two primitives that do not meet. One of them is a corner, or lies on an
 * edge where that passes an edge of the other primitive.
 */
export function closestBetween(
  first: Corners,
  second: Corners,
): { points: [Vec3, Vec3]; distance: number } {
  const points: [Vec3, Vec3] = [blankVector(), blankVector()];
  let least = Infinity;
  const tryPoint = (point: Vec3, side: number): void => {
    if (closest.measure(point, side === 0 ? second : first).squaredDistance >= least) return;
    least = closest.squaredDistance;
    copyVector(point, points[side]);
    copyVector(closest.point, points[1 - side]);
  };

  for (let index = 0; index < 3; index++) {
    tryPoint(first[index], 0);
    tryPoint(second[index], 1);
    const end = first[(index + 1) % 3];
    for (let other = 0; other < 3; other++) {
      if (findPassing(first[index], end, second[other], second[(other + 1) % 3]))
        tryPoint(onEdge, 0);
    }
  }
  return { points, distance: Math.sqrt(least) };
}

/** Sets `onEdge` to where an edge is closest to a line. Returns false if that is not between its ends. */
function findPassing(start: Vec3, end: Vec3, from: Vec3, to: Vec3): boolean {
  const edgeX = end[0] - start[0];
  const edgeY = end[1] - start[1];
  const edgeZ = end[2] - start[2];
  const lineX = to[0] - from[0];
  const lineY = to[1] - from[1];
  const lineZ = to[2] - from[2];
  const x = from[0] - start[0];
  const y = from[1] - start[1];
  const z = from[2] - start[2];
  const normalX = edgeY * lineZ - edgeZ * lineY;
  const normalY = edgeZ * lineX - edgeX * lineZ;
  const normalZ = edgeX * lineY - edgeY * lineX;
  const moment =
    (y * lineZ - z * lineY) * normalX +
    (z * lineX - x * lineZ) * normalY +
    (x * lineY - y * lineX) * normalZ;
  const t = moment / (normalX * normalX + normalY * normalY + normalZ * normalZ);
  onEdge[0] = start[0] + t * edgeX;
  onEdge[1] = start[1] + t * edgeY;
  onEdge[2] = start[2] + t * edgeZ;
  return t > 0 && t < 1;
}

/**
 * Never more than the distance between two primitives: their widest gap along either one's normal or
 * the line between their centres. It rules out most of the pairs that their boxes cannot.
 */
export function gapBetween(first: Corners, second: Corners): number {
  const x = sumOn(0, second) - sumOn(0, first);
  const y = sumOn(1, second) - sumOn(1, first);
  const z = sumOn(2, second) - sumOn(2, first);
  const alongNormal = Math.max(gapAlongNormal(first, second), gapAlongNormal(second, first));
  return Math.max(alongNormal, gapAlong(x, y, z, first, second));
}

const sumOn = (axis: number, corners: Corners): number =>
  corners[0][axis] + corners[1][axis] + corners[2][axis];

function gapAlongNormal(own: Corners, other: Corners): number {
  const a = own[0];
  const abX = own[1][0] - a[0];
  const abY = own[1][1] - a[1];
  const abZ = own[1][2] - a[2];
  const acX = own[2][0] - a[0];
  const acY = own[2][1] - a[1];
  const acZ = own[2][2] - a[2];
  return gapAlong(abY * acZ - abZ * acY, abZ * acX - abX * acZ, abX * acY - abY * acX, own, other);
}

function gapAlong(x: number, y: number, z: number, own: Corners, other: Corners): number {
  const length = Math.sqrt(x * x + y * y + z * z);
  if (!(length > SMALLEST_LENGTH && length < Infinity)) return 0;
  const base = own[0];
  let ownLow = 0;
  let ownHigh = 0;
  let otherLow = Infinity;
  let otherHigh = -Infinity;
  let reach = 0;
  for (let at = 1; at < 6; at++) {
    const corner = at < 3 ? own[at] : other[at - 3];
    const offsetX = corner[0] - base[0];
    const offsetY = corner[1] - base[1];
    const offsetZ = corner[2] - base[2];
    const height = offsetX * x + offsetY * y + offsetZ * z;
    reach = Math.max(reach, maxAbs(offsetX, offsetY, offsetZ));
    if (at < 3) {
      ownLow = Math.min(ownLow, height);
      ownHigh = Math.max(ownHigh, height);
    } else {
      otherLow = Math.min(otherLow, height);
      otherHigh = Math.max(otherHigh, height);
    }
  }
  const gap = Math.max(otherLow - ownHigh, ownLow - otherHigh) / length;
  return gap - GAP_ROUNDING * reach - SMALLEST_LENGTH;
}
