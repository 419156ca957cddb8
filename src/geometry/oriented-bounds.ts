// Oriented bounding boxes (Gottschalk, Lin and Manocha 1996), held as records in flat arrays. They
// fit long, thin, tilted triangles, whose axis-aligned boxes are mostly empty.

import { rootBelow } from './box.js';
import { SMALLEST_LENGTH } from './filter-bounds.js';
import { advance, blankVector, cross, dot, maxAbs, maxNorm, unitOf, type Vec3 } from './vector.js';

// A record holds a centre, three unit axes with the longest first, and half the size along each.
export const AXES = 3;
export const HALVES = 12;
export const BOUNDS_SIZE = 15;

/**
 * Each box is grown by this fraction of its largest coordinate. Fitting and comparing cost a few
 * dozen roundoffs of that, and dividing by `LEAST_SINE` leaves the total under 2⁻⁴².
 */
export const PADDING = 2 ** -40;
/** The cross product of axes that are closer to parallel than this is not used. */
const LEAST_SINE = 1 / 16;

/**
 * Writes the record of an axis-aligned box, whose low and high corners start at `box[at]`. The
 * target must never have held a tilted box.
 */
export function alignedBounds(box: Float64Array, at: number, target: Float64Array): void {
  let largest = 0;
  for (let place = at; place < at + 6; place++) largest = Math.max(largest, Math.abs(box[place]));
  for (let axis = 0; axis < 3; axis++) {
    const low = box[at + axis];
    const high = box[at + 3 + axis];
    target[axis] = (low + high) / 2;
    target[AXES + 4 * axis] = 1;
    target[HALVES + axis] = (high - low) / 2 + PADDING * largest + SMALLEST_LENGTH;
  }
}

/**
 * Writes a box around some primitives, which have nine numbers each in `corners`. It lies along
 * their longest edges, unless those are too short to give a direction.
 */
export function fitBounds(corners: number[], target: Float64Array, at: number): void {
  const direction = sumOfLongestEdges(corners);
  const along: Vec3 = maxNorm(direction) > SMALLEST_LENGTH ? unitOf(direction) : [1, 0, 0];
  const across = widestDirection(corners, along);
  const axes = [along, across, cross(along, across)];

  let centre: Vec3 = [corners[0], corners[1], corners[2]];
  let largest = 0;
  for (const value of corners) largest = Math.max(largest, Math.abs(value));
  for (let axis = 0; axis < 3; axis++) {
    let low = 0;
    let high = 0;
    for (let corner = 3; corner < corners.length; corner += 3) {
      const height = heightOf(corners, corner, axes[axis]);
      low = Math.min(low, height);
      high = Math.max(high, height);
    }
    centre = advance(centre, axes[axis], (low + high) / 2);
    for (let part = 0; part < 3; part++) target[at + AXES + 3 * axis + part] = axes[axis][part];
    target[at + HALVES + axis] = (high - low) / 2 + PADDING * largest + SMALLEST_LENGTH;
  }
  for (let axis = 0; axis < 3; axis++) target[at + axis] = centre[axis];
}

/** How far a corner lies beyond the first one, along a direction. */
const heightOf = (corners: number[], corner: number, direction: Vec3): number =>
  (corners[corner] - corners[0]) * direction[0] +
  (corners[corner + 1] - corners[1]) * direction[1] +
  (corners[corner + 2] - corners[2]) * direction[2];

/** Each edge is turned to agree with the sum so far. */
function sumOfLongestEdges(corners: number[]): Vec3 {
  const sum: Vec3 = [0, 0, 0];
  const edge = blankVector();
  for (let first = 0; first < corners.length; first += 9) {
    let longest = -1;
    for (let from = first + 6, to = first; to < first + 9; from = to, to += 3) {
      const x = corners[to] - corners[from];
      const y = corners[to + 1] - corners[from + 1];
      const z = corners[to + 2] - corners[from + 2];
      if (x * x + y * y + z * z <= longest) continue;
      longest = x * x + y * y + z * z;
      edge[0] = x;
      edge[1] = y;
      edge[2] = z;
    }
    const sign = dot(edge, sum) < 0 ? -1 : 1;
    for (let axis = 0; axis < 3; axis++) sum[axis] += sign * edge[axis];
  }
  return sum;
}

/** The principal axis of the corners as they are seen along a direction. */
function widestDirection(corners: number[], along: Vec3): Vec3 {
  const first = unitOf(cross(along, Math.abs(along[0]) < 0.5 ? [1, 0, 0] : [0, 1, 0]));
  const second = cross(along, first);
  let [sumU, sumV, product, difference] = [0, 0, 0, 0];
  for (let corner = 3; corner < corners.length; corner += 3) {
    const u = heightOf(corners, corner, first);
    const v = heightOf(corners, corner, second);
    sumU += u;
    sumV += v;
    product += u * v;
    difference += u * u - v * v;
  }
  const count = corners.length / 3;
  product -= (sumU * sumV) / count;
  difference -= (sumU * sumU - sumV * sumV) / count;
  const angle = Math.atan2(2 * product, difference) / 2;
  return advance(advance([0, 0, 0], first, Math.cos(angle)), second, Math.sin(angle));
}

const dotAt = (a: Float64Array, i: number, b: Float64Array, j: number): number =>
  a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2];

/** The distance that gaps along three perpendicular axes prove. A negative gap is an overlap. */
export const lengthOfGaps = (x: number, y: number, z: number): number =>
  x > 0 || y > 0 || z > 0
    ? rootBelow(Math.max(x, 0) ** 2 + Math.max(y, 0) ** 2 + Math.max(z, 0) ** 2)
    : 0;

/**
 * Never more than the distance between two boxes. It is the largest of their distance in the axes
 * of the one, that in the axes of the other, and their gap across both of their long axes.
 */
export function boundsDistance(a: Float64Array, i: number, b: Float64Array, j: number): number {
  const x = b[j] - a[i];
  const y = b[j + 1] - a[i + 1];
  const z = b[j + 2] - a[i + 2];
  const aU = i + AXES;
  const aV = aU + 3;
  const aW = aU + 6;
  const bU = j + AXES;
  const bV = bU + 3;
  const bW = bU + 6;
  // Each name gives an axis of the first box and one of the second, and holds their cosine.
  const vu = dotAt(a, aV, b, bU);
  const wu = dotAt(a, aW, b, bU);
  const uu = Math.abs(dotAt(a, aU, b, bU));
  const uv = Math.abs(dotAt(a, aU, b, bV));
  const uw = Math.abs(dotAt(a, aU, b, bW));
  const vv = Math.abs(dotAt(a, aV, b, bV));
  const vw = Math.abs(dotAt(a, aV, b, bW));
  const wv = Math.abs(dotAt(a, aW, b, bV));
  const ww = Math.abs(dotAt(a, aW, b, bW));
  const aLength = a[i + HALVES];
  const aWidth = a[i + HALVES + 1];
  const aDepth = a[i + HALVES + 2];
  const bLength = b[j + HALVES];
  const bWidth = b[j + HALVES + 1];
  const bDepth = b[j + HALVES + 2];

  const stepU = x * a[aU] + y * a[aU + 1] + z * a[aU + 2];
  const stepV = x * a[aV] + y * a[aV + 1] + z * a[aV + 2];
  const stepW = x * a[aW] + y * a[aW + 1] + z * a[aW + 2];
  const inFirst = lengthOfGaps(
    Math.abs(stepU) - aLength - (uu * bLength + uv * bWidth + uw * bDepth),
    Math.abs(stepV) - aWidth - (Math.abs(vu) * bLength + vv * bWidth + vw * bDepth),
    Math.abs(stepW) - aDepth - (Math.abs(wu) * bLength + wv * bWidth + ww * bDepth),
  );
  const backU = x * b[bU] + y * b[bU + 1] + z * b[bU + 2];
  const backV = x * b[bV] + y * b[bV + 1] + z * b[bV + 2];
  const backW = x * b[bW] + y * b[bW + 1] + z * b[bW + 2];
  const inSecond = lengthOfGaps(
    Math.abs(backU) - bLength - (uu * aLength + Math.abs(vu) * aWidth + Math.abs(wu) * aDepth),
    Math.abs(backV) - bWidth - (uv * aLength + vv * aWidth + wv * aDepth),
    Math.abs(backW) - bDepth - (uw * aLength + vw * aWidth + ww * aDepth),
  );

  const reach = aWidth * Math.abs(wu) + aDepth * Math.abs(vu) + bWidth * uw + bDepth * uv;
  const gap = Math.abs(stepW * vu - stepV * wu) - reach;
  const isSkew = gap > 0 && maxAbs(vu, wu, 0) > LEAST_SINE;
  return Math.max(inFirst, inSecond, isSkew ? gap / Math.sqrt(vu * vu + wu * wu) : 0);
}
