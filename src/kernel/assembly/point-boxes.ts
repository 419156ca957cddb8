// A point against the four boxes of a node. For why its terms are globals, see `ray-boxes.ts`.

import { BLUR, POSITION, REACH } from '../mailbox';
import { HIGH_X, HIGH_Y, HIGH_Z, LOW_X, LOW_Y, LOW_Z } from '../node-format';
import { largestTerm, term } from './host';
import { ROUNDOFF, all, dot, most, sub } from './lanes';

export let pointX: v128, pointY: v128, pointZ: v128;
/** A float32 distance from the point, to a box or along a unit vector, is off by less than this. */
export let distanceError: f64;

/** Its square is a normal float32, so it covers underflow in squared distances. */
const SMALLEST_RADIUS: f64 = 1e-18;
/** Its square is below +∞, which is the distance to an unused slot. */
const LARGEST_RADIUS: f64 = 1e19;

export function loadPoint(): void {
  pointX = all(term(POSITION));
  pointY = all(term(POSITION + 1));
  pointZ = all(term(POSITION + 2));
  // Rounding the point and the corners, then a difference, a unit vector and a dot product.
  distanceError =
    20 * ROUNDOFF * (largestTerm(POSITION) + term(REACH)) + term(BLUR) + SMALLEST_RADIUS;
}

/** Whatever is truly within `distance` is within this in float32. */
export function outerRadius(distance: f64): f32 {
  return <f32>min(distance + distanceError, LARGEST_RADIUS);
}

/** Whatever is within this in float32 is truly within `distance`. */
export function innerRadius(distance: f64): f32 {
  return <f32>max(min(distance - distanceError, LARGEST_RADIUS), 0);
}

/** The squared distances to the nearest points of the boxes. */
export function squaredGaps(node: usize): v128 {
  const x = gap(v128.load(node, 4 * LOW_X), v128.load(node, 4 * HIGH_X), pointX);
  const y = gap(v128.load(node, 4 * LOW_Y), v128.load(node, 4 * HIGH_Y), pointY);
  const z = gap(v128.load(node, 4 * LOW_Z), v128.load(node, 4 * HIGH_Z), pointZ);
  return dot(x, y, z, x, y, z);
}

/** The squared distances to the farthest corners of the boxes. */
export function squaredSpans(node: usize): v128 {
  const x = most(sub(pointX, v128.load(node, 4 * LOW_X)), sub(v128.load(node, 4 * HIGH_X), pointX));
  const y = most(sub(pointY, v128.load(node, 4 * LOW_Y)), sub(v128.load(node, 4 * HIGH_Y), pointY));
  const z = most(sub(pointZ, v128.load(node, 4 * LOW_Z)), sub(v128.load(node, 4 * HIGH_Z), pointZ));
  return dot(x, y, z, x, y, z);
}

/** At most one difference is positive, and as integers all negative floats are below 0. */
function gap(low: v128, high: v128, position: v128): v128 {
  return i32x4.max_s(i32x4.max_s(sub(low, position), sub(position, high)), i32x4.splat(0));
}
