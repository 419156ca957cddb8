// A point against the four boxes of a node. For why its terms are globals, see `ray-boxes.ts`.

import { BLUR, POSITION, REACH } from '../mailbox';
import { HIGH_X, HIGH_Y, HIGH_Z, LOW_X, LOW_Y, LOW_Z } from '../node-format';
import { largestTerm, term } from './host';
import { ROUNDOFF, add, all, dot, most, sub } from './lanes';
import { keysOf } from './walk-stack';

export let pointX: v128, pointY: v128, pointZ: v128;
/** A float32 distance from the point, to a box, to a guess or along a line, is off by less. */
export let distanceError: f64;

/** Its square is a normal float32, so it covers underflow in squared distances. */
const SMALLEST_RADIUS: f64 = 1e-18;
/** Its square is below +∞, which is the distance to an unused slot. */
const LARGEST_RADIUS: f64 = 1e19;

export function loadPoint(): void {
  pointX = all(term(POSITION));
  pointY = all(term(POSITION + 1));
  pointZ = all(term(POSITION + 2));
  // Worst is a guess: 23 roundoffs from the point, the corners, their weighted sum and its length,
  // and 8 more as a radius is made from it.
  distanceError =
    32 * ROUNDOFF * (largestTerm(POSITION) + term(REACH)) + term(BLUR) + SMALLEST_RADIUS;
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
  const x = i32x4.max_s(gapsAlong(node + 4 * LOW_X, pointX), all(0));
  const y = i32x4.max_s(gapsAlong(node + 4 * LOW_Y, pointY), all(0));
  const z = i32x4.max_s(gapsAlong(node + 4 * LOW_Z, pointZ), all(0));
  return dot(x, y, z, x, y, z);
}

/**
 * Orders the boxes within the radius by their gaps. Of those that hold the point, the one whose
 * far sides are nearest comes first: it is likeliest to hold the answer too.
 */
export function gapKeys(node: usize, squaredRadius: v128): v128 {
  const gaps = squaredGaps(node);
  const toFarSides = add(
    add(gapsAlong(node + 4 * LOW_X, pointX), gapsAlong(node + 4 * LOW_Y, pointY)),
    gapsAlong(node + 4 * LOW_Z, pointZ),
  );
  // Shifted, the bits keep their order and are less than those of any squared radius.
  const tieBreaks = i32x4.shr_u(toFarSides, 8);
  return keysOf(i32x4.max_s(gaps, tieBreaks), f32x4.gt(gaps, squaredRadius));
}

/** The squared distances to the farthest corners of the boxes. */
export function squaredSpans(node: usize): v128 {
  const x = most(sub(pointX, v128.load(node, 4 * LOW_X)), sub(v128.load(node, 4 * HIGH_X), pointX));
  const y = most(sub(pointY, v128.load(node, 4 * LOW_Y)), sub(v128.load(node, 4 * HIGH_Y), pointY));
  const z = most(sub(pointZ, v128.load(node, 4 * LOW_Z)), sub(v128.load(node, 4 * HIGH_Z), pointZ));
  return dot(x, y, z, x, y, z);
}

/**
 * Positive outside a slab. Inside it both differences are negative, and as integers the larger is
 * that to the far side.
 */
function gapsAlong(lowRow: usize, position: v128): v128 {
  return i32x4.max_s(
    sub(v128.load(lowRow), position),
    sub(position, v128.load(lowRow, 4 * HIGH_X)),
  );
}
