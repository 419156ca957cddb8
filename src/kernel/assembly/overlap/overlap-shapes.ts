// A plane, a sphere or a box against four boxes or four primitives. Each test returns a mask: bits 0
// to 3 for the lanes that surely meet the shape, and bits 4 to 7 for the lanes that may.

import { DIRECTION, PLANE, SHAPE, SPHERE } from '../../mailbox';
import { HIGH_X, HIGH_Y, HIGH_Z, LOW_X, LOW_Y, LOW_Z } from '../../node-format';
import { read, readMaxAbs } from '../host';
import { add, dot, mul, pmax, pmin, splat, sub } from '../lanes';
import { cornerOffset } from '../leaf';
import { boundDistances, lanesWithin } from '../point/distance-bound';
import {
  distanceError,
  innerRadius,
  loadPoint,
  outerRadius,
  pointX,
  pointY,
  pointZ,
} from '../point/point-boxes';

let shape: i32;
/** A plane's normal, or half a box's size. */
let vectorX: v128, vectorY: v128, vectorZ: v128;
/** A point that measures below `inner` is surely inside the shape, and one above `outer` is outside. */
let inner: v128, outer: v128;

export function loadShape(): void {
  loadPoint();
  shape = <i32>read(SHAPE);
  const size = shape === PLANE ? readMaxAbs(DIRECTION) : 1;
  vectorX = splat(read(DIRECTION) / size);
  vectorY = splat(read(DIRECTION + 1) / size);
  vectorZ = splat(read(DIRECTION + 2) / size);
  // A normal is up to √3 long.
  inner = splat(-2 * distanceError);
  outer = splat(2 * distanceError);
  if (shape !== SPHERE) return;
  const smaller = innerRadius(read(DIRECTION));
  const larger = outerRadius(read(DIRECTION));
  inner = f32x4.splat(smaller * smaller);
  outer = f32x4.splat(larger * larger);
}

/** A box is sure if it lies wholly inside the shape. */
export function testBoxes(node: usize): i32 {
  const lowX = sub(v128.load(node, 4 * LOW_X), pointX);
  const lowY = sub(v128.load(node, 4 * LOW_Y), pointY);
  const lowZ = sub(v128.load(node, 4 * LOW_Z), pointZ);
  const highX = sub(v128.load(node, 4 * HIGH_X), pointX);
  const highY = sub(v128.load(node, 4 * HIGH_Y), pointY);
  const highZ = sub(v128.load(node, 4 * HIGH_Z), pointZ);
  if (shape === PLANE) {
    const xLow = mul(lowX, vectorX);
    const yLow = mul(lowY, vectorY);
    const zLow = mul(lowZ, vectorZ);
    const xHigh = mul(highX, vectorX);
    const yHigh = mul(highY, vectorY);
    const zHigh = mul(highZ, vectorZ);
    const lowest = add(add(pmin(xLow, xHigh), pmin(yLow, yHigh)), pmin(zLow, zHigh));
    const highest = add(add(pmax(xLow, xHigh), pmax(yLow, yHigh)), pmax(zLow, zHigh));
    return possible(clearance(lowest, highest));
  }
  const nearest = measureOffset(gap(lowX, highX), gap(lowY, highY), gap(lowZ, highZ));
  const farthest = measureOffset(span(lowX, highX), span(lowY, highY), span(lowZ, highZ));
  return sure(farthest) | possible(nearest);
}

export function testPrimitives(column: usize, rowBytes: usize, cornerCount: u32, live: i32): i32 {
  const a = measureCorner(column + cornerOffset(0, cornerCount, rowBytes), rowBytes);
  const b = measureCorner(column + cornerOffset(1, cornerCount, rowBytes), rowBytes);
  const c = measureCorner(column + cornerOffset(2, cornerCount, rowBytes), rowBytes);
  const lowest = pmin(pmin(a, b), c);
  if (shape === PLANE) {
    const clear = clearance(lowest, pmax(pmax(a, b), c));
    return sure(clear) | possible(clear);
  }
  const hasCornerInside = sure(lowest);
  if ((live & ~hasCornerInside) === 0) return hasCornerInside;
  if (shape === SPHERE) {
    const bounds = boundDistances(column, rowBytes, cornerCount, outer);
    return hasCornerInside | (lanesWithin(bounds, outer) << 4);
  }
  const x = gapToCorners(column, rowBytes, cornerCount, pointX);
  const y = gapToCorners(column + rowBytes, rowBytes, cornerCount, pointY);
  const z = gapToCorners(column + 2 * rowBytes, rowBytes, cornerCount, pointZ);
  return hasCornerInside | possible(measureOffset(x, y, z));
}

/** For a plane, the offset's height. For a sphere, its squared length. For a box, how far outside it is. */
function measureOffset(x: v128, y: v128, z: v128): v128 {
  if (shape === PLANE) return dot(x, y, z, vectorX, vectorY, vectorZ);
  if (shape === SPHERE) return dot(x, y, z, x, y, z);
  const outX = sub(f32x4.abs(x), vectorX);
  return pmax(pmax(outX, sub(f32x4.abs(y), vectorY)), sub(f32x4.abs(z), vectorZ));
}

function measureCorner(at: usize, rowBytes: usize): v128 {
  const x = sub(v128.load(at), pointX);
  const y = sub(v128.load(at + rowBytes), pointY);
  const z = sub(v128.load(at + 2 * rowBytes), pointZ);
  return inline.always(measureOffset(x, y, z));
}

function gapToCorners(row: usize, rowBytes: usize, cornerCount: u32, position: v128): v128 {
  const a = v128.load(row + cornerOffset(0, cornerCount, rowBytes));
  const b = v128.load(row + cornerOffset(1, cornerCount, rowBytes));
  const c = v128.load(row + cornerOffset(2, cornerCount, rowBytes));
  return gap(sub(pmin(pmin(a, b), c), position), sub(pmax(pmax(a, b), c), position));
}

/** From zero to the nearest end of a range, or 0 within it. */
function gap(low: v128, high: v128): v128 {
  return pmax(clearance(low, high), splat(0));
}

/** From zero to the farthest end of a range. */
function span(low: v128, high: v128): v128 {
  return pmax(f32x4.neg(low), high);
}

/** The distance from zero to the nearer end of a range, negative if the range contains zero. */
function clearance(low: v128, high: v128): v128 {
  return pmax(low, f32x4.neg(high));
}

function sure(measures: v128): i32 {
  return i32x4.bitmask(f32x4.lt(measures, inner));
}

function possible(measures: v128): i32 {
  return i32x4.bitmask(f32x4.le(measures, outer)) << 4;
}
