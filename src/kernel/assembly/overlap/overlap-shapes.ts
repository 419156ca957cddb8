// A plane, a sphere or a box against four boxes or four primitives. Each test gives a bit for each
// lane that surely counts, and above those a bit for each that may.

import { DIRECTION, PLANE, SHAPE, SPHERE } from '../../mailbox';
import { HIGH_X, HIGH_Y, HIGH_Z, LOW_X, LOW_Y, LOW_Z } from '../../node-format';
import { boundDistances, lanesWithin } from '../point/distance-bound';
import { largestTerm, term } from '../host';
import { add, all, dot, least, most, mul, sub } from '../lanes';
import { cornerOffset } from '../leaf';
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
/** A `level` below `inner` is surely in the shape, or under it, and one above `outer` surely out. */
let inner: v128, outer: v128;

export function loadShape(): void {
  loadPoint();
  shape = <i32>term(SHAPE);
  const size = shape === PLANE ? largestTerm(DIRECTION) : 1;
  vectorX = all(term(DIRECTION) / size);
  vectorY = all(term(DIRECTION + 1) / size);
  vectorZ = all(term(DIRECTION + 2) / size);
  // A normal is up to √3 long.
  inner = all(-2 * distanceError);
  outer = all(2 * distanceError);
  if (shape !== SPHERE) return;
  const smaller = innerRadius(term(DIRECTION));
  const larger = outerRadius(term(DIRECTION));
  inner = f32x4.splat(smaller * smaller);
  outer = f32x4.splat(larger * larger);
}

/** A box counts surely if it lies wholly inside. */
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
    const lowest = add(add(least(xLow, xHigh), least(yLow, yHigh)), least(zLow, zHigh));
    const highest = add(add(most(xLow, xHigh), most(yLow, yHigh)), most(zLow, zHigh));
    return possible(clearance(lowest, highest));
  }
  const nearest = level(gap(lowX, highX), gap(lowY, highY), gap(lowZ, highZ));
  const farthest = level(span(lowX, highX), span(lowY, highY), span(lowZ, highZ));
  return sure(farthest) | possible(nearest);
}

export function testPrimitives(column: usize, rowBytes: usize, cornerCount: u32, live: i32): i32 {
  const a = levelOfCorner(column + cornerOffset(0, cornerCount, rowBytes), rowBytes);
  const b = levelOfCorner(column + cornerOffset(1, cornerCount, rowBytes), rowBytes);
  const c = levelOfCorner(column + cornerOffset(2, cornerCount, rowBytes), rowBytes);
  const lowest = least(least(a, b), c);
  if (shape === PLANE) {
    const clear = clearance(lowest, most(most(a, b), c));
    return sure(clear) | possible(clear);
  }
  const withCornerInside = sure(lowest);
  if ((live & ~withCornerInside) === 0) return withCornerInside;
  if (shape === SPHERE) {
    const bounds = boundDistances(column, rowBytes, cornerCount, outer);
    return withCornerInside | (lanesWithin(bounds, outer) << 4);
  }
  const x = gapToCorners(column, rowBytes, cornerCount, pointX);
  const y = gapToCorners(column + rowBytes, rowBytes, cornerCount, pointY);
  const z = gapToCorners(column + 2 * rowBytes, rowBytes, cornerCount, pointZ);
  return withCornerInside | possible(level(x, y, z));
}

/** Of an offset from the point: its height over a plane, its squared length, or how far out of a box it is. */
function level(x: v128, y: v128, z: v128): v128 {
  if (shape === PLANE) return dot(x, y, z, vectorX, vectorY, vectorZ);
  if (shape === SPHERE) return dot(x, y, z, x, y, z);
  const outX = sub(f32x4.abs(x), vectorX);
  return most(most(outX, sub(f32x4.abs(y), vectorY)), sub(f32x4.abs(z), vectorZ));
}

function levelOfCorner(at: usize, rowBytes: usize): v128 {
  const x = sub(v128.load(at), pointX);
  const y = sub(v128.load(at + rowBytes), pointY);
  const z = sub(v128.load(at + 2 * rowBytes), pointZ);
  return inline.always(level(x, y, z));
}

function gapToCorners(row: usize, rowBytes: usize, cornerCount: u32, position: v128): v128 {
  const a = v128.load(row + cornerOffset(0, cornerCount, rowBytes));
  const b = v128.load(row + cornerOffset(1, cornerCount, rowBytes));
  const c = v128.load(row + cornerOffset(2, cornerCount, rowBytes));
  return gap(sub(least(least(a, b), c), position), sub(most(most(a, b), c), position));
}

/** From zero to the nearest end of a range, or 0 within it. */
function gap(low: v128, high: v128): v128 {
  return most(clearance(low, high), all(0));
}

/** From zero to the farthest end of a range. */
function span(low: v128, high: v128): v128 {
  return most(f32x4.neg(low), high);
}

/** Negative by as much as a range reaches past zero on its shallower side. */
function clearance(low: v128, high: v128): v128 {
  return most(low, f32x4.neg(high));
}

function sure(levels: v128): i32 {
  return i32x4.bitmask(f32x4.lt(levels, inner));
}

function possible(levels: v128): i32 {
  return i32x4.bitmask(f32x4.le(levels, outer)) << 4;
}
