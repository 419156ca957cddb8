// A ray against the four boxes of a node.

import { AXIS_WORDS, HIGH_X } from '../../node-format';
import { ROUNDOFF, UNDERFLOW, maxAbs, mul, splat, sub } from '../lanes';
import { keysOf } from '../walk-stack';
import { ENTRY_ORIGIN, EXIT_ORIGIN, INVERSE, LIMIT_KEY, NEAR_ROWS } from './ray-record';

const AXIS_BYTES: usize = 4 * AXIS_WORDS;
const HIGH_BYTES: usize = 4 * HIGH_X;

/** The direction's largest component is ±1. */
export function prepareBoxTest(
  ray: usize,
  x: f64,
  y: f64,
  z: f64,
  dx: f64,
  dy: f64,
  dz: f64,
  extent: f64,
  roundingError: f64,
): void {
  // Two origins, pushed apart by more than all rounding: of the origin, and in a slab's distance of
  // the reciprocal, the difference and the product. So a ray in a box's face is strictly inside it.
  const pad = 8 * ROUNDOFF * (maxAbs(x, y, z) + extent) + 2 * roundingError + UNDERFLOW;
  inline.always(prepareSlabTest(ray, 0, x, dx, pad));
  inline.always(prepareSlabTest(ray, 1, y, dy, pad));
  inline.always(prepareSlabTest(ray, 2, z, dz, pad));
}

export function prepareSlabTest(
  ray: usize,
  axis: usize,
  origin: f64,
  direction: f64,
  pad: f64,
): void {
  // Not zero, so that no slab gives NaN. The padding covers the drift of a ray bent by this little.
  const slope = <f32>copysign(max(abs(direction), 1e-18), direction);
  const isBackward = reinterpret<u32>(slope) >>> 31;
  v128.store(ray + 16 * axis, splat(origin + copysign(pad, direction)), ENTRY_ORIGIN);
  v128.store(ray + 16 * axis, splat(origin - copysign(pad, direction)), EXIT_ORIGIN);
  v128.store(ray + 16 * axis, f32x4.splat(1 / slope), INVERSE);
  store<usize>(ray + 4 * axis, axis * AXIS_BYTES + isBackward * HIGH_BYTES, NEAR_ROWS);
}

/** Where the ray enters each child's box, unless it misses or that is past the limit. */
export function entryKeys(ray: usize, node: usize): v128 {
  const nearX = load<usize>(ray, NEAR_ROWS);
  const nearY = load<usize>(ray, NEAR_ROWS + 4);
  const nearZ = load<usize>(ray, NEAR_ROWS + 8);
  const inverseX = v128.load(ray, INVERSE);
  const inverseY = v128.load(ray, INVERSE + 16);
  const inverseZ = v128.load(ray, INVERSE + 32);
  const inX = toPlanes(node + nearX, v128.load(ray, ENTRY_ORIGIN), inverseX);
  const inY = toPlanes(node + nearY, v128.load(ray, ENTRY_ORIGIN + 16), inverseY);
  const inZ = toPlanes(node + nearZ, v128.load(ray, ENTRY_ORIGIN + 32), inverseZ);
  const outX = toPlanes(node + (nearX ^ HIGH_BYTES), v128.load(ray, EXIT_ORIGIN), inverseX);
  const outY = toPlanes(node + (nearY ^ HIGH_BYTES), v128.load(ray, EXIT_ORIGIN + 16), inverseY);
  const outZ = toPlanes(node + (nearZ ^ HIGH_BYTES), v128.load(ray, EXIT_ORIGIN + 32), inverseZ);
  // Integer order is float order from 0 up, and puts all negative floats below 0.
  const limit = v128.load32_splat(ray, LIMIT_KEY);
  const entry = i32x4.max_s(i32x4.max_s(inX, inY), i32x4.max_s(inZ, splat(0)));
  const exit = i32x4.min_s(i32x4.min_s(outX, outY), i32x4.min_s(outZ, limit));
  return keysOf(entry, i32x4.gt_s(entry, exit));
}

function toPlanes(row: usize, origin: v128, inverse: v128): v128 {
  return mul(sub(v128.load(row), origin), inverse);
}
