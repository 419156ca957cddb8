// A box or a primitive is clear of a moving solid's whole path if some direction separates the two. The
// direction that is tried leads from about the nearest point of the path to the middle of what is
// tested. Any direction is valid, so rounding in its choice can cost time but cannot change an answer.

import {
  DIRECTION,
  HALF_AXIS,
  HALF_SIZE,
  POSITION,
  RADIUS,
  ROUNDING_ERROR,
  TREE_EXTENT,
} from '../../mailbox';
import { HIGH_X, HIGH_Y, HIGH_Z, LOW_X, LOW_Y, LOW_Z } from '../../node-format';
import { read, readMaxAbs } from '../host';
import { ROUNDOFF, UNDERFLOW, add, dot, mul, pmax, pmin, splat, sub } from '../lanes';
import { cornerOffset } from '../leaf';

/** Keeps a squared length from underflowing. */
const SMALLEST_SQUARE: f64 = 1e-37;

// The solid: see the mailbox. `step` is its direction, and `dual` the part of that which is square to its axis.
let startX: v128, startY: v128, startZ: v128;
let stepX: v128, stepY: v128, stepZ: v128;
let dualX: v128, dualY: v128, dualZ: v128;
let axisX: v128, axisY: v128, axisZ: v128;
let halfX: v128, halfY: v128, halfZ: v128;
let perAxisSquare: v128, perStepSquare: v128;
/** The radius, plus a bound on all rounding. */
let radius: v128;
/** How many steps the solid moves. */
let travel: v128;
/** No more steps than this are needed to pass the whole tree. */
let maxTravel: f64;
let stepScale: f64;

/** The direction that was last chosen. */
let normalX: v128, normalY: v128, normalZ: v128;

/** Loads the solid from the mailbox. A step is its direction divided by `scale`, and is 1 long on some axis. */
export function loadSolid(scale: f64): void {
  const dx = read(DIRECTION) / scale;
  const dy = read(DIRECTION + 1) / scale;
  const dz = read(DIRECTION + 2) / scale;
  const gx = read(HALF_AXIS);
  const gy = read(HALF_AXIS + 1);
  const gz = read(HALF_AXIS + 2);
  startX = splat(read(POSITION));
  startY = splat(read(POSITION + 1));
  startZ = splat(read(POSITION + 2));
  stepX = splat(dx);
  stepY = splat(dy);
  stepZ = splat(dz);
  axisX = splat(gx);
  axisY = splat(gy);
  axisZ = splat(gz);
  halfX = splat(read(HALF_SIZE));
  halfY = splat(read(HALF_SIZE + 1));
  halfZ = splat(read(HALF_SIZE + 2));

  const axisSquare = gx * gx + gy * gy + gz * gz + SMALLEST_SQUARE;
  // Slightly less than the whole projection, so that something is left of a step along the axis.
  const overlap = (0.999 * (dx * gx + dy * gy + dz * gz)) / axisSquare;
  const stepSquare = dx * dx + dy * dy + dz * dz;
  const dualPerStep = stepSquare - overlap * (dx * gx + dy * gy + dz * gz);
  dualX = splat((dx - overlap * gx) / dualPerStep);
  dualY = splat((dy - overlap * gy) / dualPerStep);
  dualZ = splat((dz - overlap * gz) / dualPerStep);
  perAxisSquare = splat(1 / axisSquare);
  perStepSquare = splat(1 / stepSquare);

  const size = readMaxAbs(HALF_AXIS) + readMaxAbs(HALF_SIZE) + read(RADIUS) + read(ROUNDING_ERROR);
  maxTravel = 1.001 * (readMaxAbs(POSITION) + read(TREE_EXTENT) + size);
  stepScale = scale;
  // The test has four dot products with terms up to `maxTravel`, each off by under 16 roundoffs of that.
  radius = splat(read(RADIUS) + 2 * read(ROUNDING_ERROR) + 64 * ROUNDOFF * maxTravel);
}

export function limitTravel(limit: f64): void {
  travel = splat(min(limit * stepScale, maxTravel));
}

/** All ones in the lane of each child of a node that the solid surely misses. */
export function separatedBoxes(node: usize): v128 {
  const half = splat(0.5);
  const lowX = sub(v128.load(node, 4 * LOW_X), startX);
  const lowY = sub(v128.load(node, 4 * LOW_Y), startY);
  const lowZ = sub(v128.load(node, 4 * LOW_Z), startZ);
  const highX = sub(v128.load(node, 4 * HIGH_X), startX);
  const highY = sub(v128.load(node, 4 * HIGH_Y), startY);
  const highZ = sub(v128.load(node, 4 * HIGH_Z), startZ);
  const support = inline.always(
    chooseNormal(
      mul(add(lowX, highX), half),
      mul(add(lowY, highY), half),
      mul(add(lowZ, highZ), half),
    ),
  );
  const x = pmin(mul(normalX, lowX), mul(normalX, highX));
  const y = pmin(mul(normalY, lowY), mul(normalY, highY));
  const z = pmin(mul(normalZ, lowZ), mul(normalZ, highZ));
  return f32x4.gt(add(add(x, y), z), support);
}

/** A bit for each of four primitives that the solid may meet. */
export function reachablePrimitives(column: usize, rowBytes: usize, cornerCount: u32): i32 {
  const a = column + cornerOffset(0, cornerCount, rowBytes);
  const b = column + cornerOffset(1, cornerCount, rowBytes);
  const c = column + cornerOffset(2, cornerCount, rowBytes);
  const x = sub(meanOf(a, b, c), startX);
  const y = sub(meanOf(a + rowBytes, b + rowBytes, c + rowBytes), startY);
  const z = sub(meanOf(a + 2 * rowBytes, b + 2 * rowBytes, c + 2 * rowBytes), startZ);
  const support = inline.always(chooseNormal(x, y, z));
  const nearest = pmin(pmin(heightOf(a, rowBytes), heightOf(b, rowBytes)), heightOf(c, rowBytes));
  return i32x4.bitmask(f32x4.gt(nearest, support)) ^ 15;
}

function meanOf(a: usize, b: usize, c: usize): v128 {
  return mul(add(add(v128.load(a), v128.load(b)), v128.load(c)), splat(1.0 / 3));
}

function heightOf(corner: usize, rowBytes: usize): v128 {
  const x = sub(v128.load(corner), startX);
  const y = sub(v128.load(corner + rowBytes), startY);
  return dot(x, y, sub(v128.load(corner + 2 * rowBytes), startZ), normalX, normalY, normalZ);
}

/** Chooses the direction to a point, given from the start. Returns how far the path extends along it. */
function chooseNormal(x: v128, y: v128, z: v128): v128 {
  const zero = splat(0);
  const one = splat(1);
  // Clamp to the path, then to the axis, and then to the path again.
  let steps = clamp(dot(x, y, z, dualX, dualY, dualZ), zero, travel);
  const fromPath = dot(
    sub(x, mul(steps, stepX)),
    sub(y, mul(steps, stepY)),
    sub(z, mul(steps, stepZ)),
    axisX,
    axisY,
    axisZ,
  );
  const along = clamp(mul(fromPath, perAxisSquare), f32x4.neg(one), one);
  x = sub(x, mul(along, axisX));
  y = sub(y, mul(along, axisY));
  z = sub(z, mul(along, axisZ));
  steps = clamp(mul(dot(x, y, z, stepX, stepY, stepZ), perStepSquare), zero, travel);
  x = beyond(sub(x, mul(steps, stepX)), halfX);
  y = beyond(sub(y, mul(steps, stepY)), halfY);
  z = beyond(sub(z, mul(steps, stepZ)), halfZ);
  normalX = x;
  normalY = y;
  normalZ = z;

  const ofPath = pmax(zero, mul(travel, dot(x, y, z, stepX, stepY, stepZ)));
  const ofAxis = f32x4.abs(dot(x, y, z, axisX, axisY, axisZ));
  const ofBox = dot(f32x4.abs(x), f32x4.abs(y), f32x4.abs(z), halfX, halfY, halfZ);
  const ofSphere = mul(radius, f32x4.sqrt(add(dot(x, y, z, x, y, z), splat(SMALLEST_SQUARE))));
  return add(add(add(ofPath, ofAxis), add(ofBox, ofSphere)), splat(UNDERFLOW));
}

/** NaN becomes `low`. */
function clamp(value: v128, low: v128, high: v128): v128 {
  return pmin(high, pmax(low, value));
}

/** How far a value lies outside the range from `-half` to `half`. */
function beyond(value: v128, half: v128): v128 {
  return sub(value, clamp(value, f32x4.neg(half), half));
}
