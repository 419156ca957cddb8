// A point against the four boxes of a node. Its coordinates are globals because V8 moves the computation
// of locals into the branch of the loop that uses them.

import { POSITION, ROUNDING_ERROR, TREE_EXTENT } from '../../mailbox';
import { HIGH_X, LOW_X, LOW_Y, LOW_Z } from '../../node-format';
import { read, readMaxAbs } from '../host';
import { ROUNDOFF, add, dot, splat, sub } from '../lanes';
import { keysOf } from '../walk-stack';

export let pointX: v128, pointY: v128, pointZ: v128;
/** A float32 distance from the point, to a box or along a line, is off by less than this. */
export let distanceError: f64;

/** Its square is a normal float32, so it covers underflow in squared distances. */
const SMALLEST_RADIUS: f64 = 1e-18;
/** Its square is below +∞, which is the distance to an unused slot. */
const LARGEST_RADIUS: f64 = 1e19;

export function loadPoint(): void {
  pointX = splat(read(POSITION));
  pointY = splat(read(POSITION + 1));
  pointZ = splat(read(POSITION + 2));
  // Rounding the point and the corners, then a difference, a length and a dot product.
  distanceError =
    20 * ROUNDOFF * (readMaxAbs(POSITION) + read(TREE_EXTENT)) +
    read(ROUNDING_ERROR) +
    SMALLEST_RADIUS;
}

/** Whatever is truly within `distance` is within this in float32. */
export function outerRadius(distance: f64): f32 {
  return <f32>min(distance + distanceError, LARGEST_RADIUS);
}

/** Whatever is within this in float32 is truly within `distance`. */
export function innerRadius(distance: f64): f32 {
  return <f32>max(min(distance - distanceError, LARGEST_RADIUS), 0);
}

/**
 * Orders the boxes within the radius by their squared distances. Of those that hold the point, the
 * one whose far sides are nearest comes first: it is likeliest to hold the answer too.
 */
export function distanceKeys(node: usize, squaredRadius: v128): v128 {
  const alongX = gapsAlong(node + 4 * LOW_X, pointX);
  const alongY = gapsAlong(node + 4 * LOW_Y, pointY);
  const alongZ = gapsAlong(node + 4 * LOW_Z, pointZ);
  const x = i32x4.max_s(alongX, splat(0));
  const y = i32x4.max_s(alongY, splat(0));
  const z = i32x4.max_s(alongZ, splat(0));
  const squares = dot(x, y, z, x, y, z);
  // Shifted, the bits keep their order and are less than those of any squared radius.
  const tieBreaks = i32x4.shr_u(add(add(alongX, alongY), alongZ), 8);
  return keysOf(i32x4.max_s(squares, tieBreaks), f32x4.gt(squares, squaredRadius));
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
