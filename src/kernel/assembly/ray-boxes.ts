// A ray against the four boxes of a node. Its terms are globals because V8 moves the computation
// of locals into the branch of the loop that uses them, divisions and all.

import { AXIS_WORDS, HIGH_X } from '../node-format';
import { ROUNDOFF, UNDERFLOW, all, maxAbs, mul, sub } from './lanes';
import { keysOf } from './walk-stack';

const AXIS_BYTES: usize = 4 * AXIS_WORDS;
const HIGH_BYTES: usize = 4 * HIGH_X;

let entryX: v128, entryY: v128, entryZ: v128;
let exitX: v128, exitY: v128, exitZ: v128;
let inverseX: v128, inverseY: v128, inverseZ: v128;
/** The byte offsets of the rows through which the ray enters. */
let nearX: usize, nearY: usize, nearZ: usize;

/** The direction's largest component is ±1. */
export function aimAtBoxes(
  x: f64,
  y: f64,
  z: f64,
  dx: f64,
  dy: f64,
  dz: f64,
  reach: f64,
  blur: f64,
): void {
  // Two origins, pushed apart by more than all rounding: of the origin, and in a slab's distance of
  // the reciprocal, the difference and the product. So a ray in a box's face is strictly inside it.
  const pad = 8 * ROUNDOFF * (maxAbs(x, y, z) + reach) + 2 * blur + UNDERFLOW;
  entryX = all(x + copysign(pad, dx));
  entryY = all(y + copysign(pad, dy));
  entryZ = all(z + copysign(pad, dz));
  exitX = all(x - copysign(pad, dx));
  exitY = all(y - copysign(pad, dy));
  exitZ = all(z - copysign(pad, dz));
  inverseX = f32x4.splat(reciprocal(dx));
  inverseY = f32x4.splat(reciprocal(dy));
  inverseZ = f32x4.splat(reciprocal(dz));
  nearX = nearRow(dx);
  nearY = nearRow(dy) + AXIS_BYTES;
  nearZ = nearRow(dz) + 2 * AXIS_BYTES;
}

/** Finite, so that no slab gives NaN. The padding covers the drift of a ray bent by this little. */
function reciprocal(component: f64): f32 {
  return 1 / <f32>copysign(max(abs(component), 1e-18), component);
}

function nearRow(component: f64): usize {
  return <usize>(reinterpret<u64>(component) >> 63) * HIGH_BYTES;
}

/** Where the ray enters each child's box, unless it misses or that is past the limit. */
export function entryKeys(node: usize, limitKey: i32): v128 {
  const inX = mul(sub(v128.load(node + nearX), entryX), inverseX);
  const inY = mul(sub(v128.load(node + nearY), entryY), inverseY);
  const inZ = mul(sub(v128.load(node + nearZ), entryZ), inverseZ);
  const outX = mul(sub(v128.load(node + (nearX ^ HIGH_BYTES)), exitX), inverseX);
  const outY = mul(sub(v128.load(node + (nearY ^ HIGH_BYTES)), exitY), inverseY);
  const outZ = mul(sub(v128.load(node + (nearZ ^ HIGH_BYTES)), exitZ), inverseZ);
  // Integer order is float order from 0 up, and puts all negative floats below 0.
  const entry = i32x4.max_s(i32x4.max_s(inX, inY), i32x4.max_s(inZ, i32x4.splat(0)));
  const exit = i32x4.min_s(i32x4.min_s(outX, outY), i32x4.min_s(outZ, i32x4.splat(limitKey)));
  return keysOf(entry, i32x4.gt_s(entry, exit));
}
