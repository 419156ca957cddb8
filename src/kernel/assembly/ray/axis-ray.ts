// A ray along an axis that meets a corner or an edge exactly, as rays at terrains, voxels and CAD
// parts do all the time. Seen along the axis the ray is a point, and the test is one in 2D. It is
// decided here only if every operation turns out to be exact. The results are those of `ExactRay`.

import { productError, sumError } from '../../../geometry/arithmetic/error-free';
import { FACING, HIT_WEIGHTS, NEAR } from '../../mailbox';
import { read, write } from '../host';
import { CORNERS, POINT, hitOf, lengthAt, originOf, writePoint } from './direct-ray';
import { offerHit } from './ray-hits';

/** Scratch in the mailbox: each corner's offset from the ray, on the two other axes. */
const U = POINT + 3;
const V = U + 3;

/** A product below this may have underflowed. */
const TINY: f64 = 1e-200;

let isExact: bool = true;

/** Tests the loaded triangle and offers a hit. Returns false if it cannot decide. */
export function intersectAlongAxis(ray: usize, id: f64): bool {
  const origin = originOf(ray);
  const axis = read(origin + 3) !== 0 ? 0 : read(origin + 4) !== 0 ? 1 : 2;
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  if (read(origin + 3 + u) !== 0 || read(origin + 3 + v) !== 0) return false;
  const step = read(origin + 3 + axis);
  const forward = copysign<f64>(1, step);
  isExact = true;
  for (let corner = 0; corner < 3; corner++) {
    write(U + corner, sum(read(CORNERS + 3 * corner + u), -read(origin + u)));
    write(V + corner, sum(read(CORNERS + 3 * corner + v), -read(origin + v)));
  }
  const ab = sideOfEdge(0, 1);
  const bc = sideOfEdge(1, 2);
  const ca = sideOfEdge(2, 0);
  if (ab * bc < 0 || ca * (ab + bc) < 0) return isExact;
  if (ab * bc * ca !== 0) return false;
  const facing = -forward * Math.sign(ab + bc + ca);
  if (read(FACING) !== 0 && facing !== read(FACING)) return isExact;

  // Of the corners and edges that the ray's line meets, find the first. Heights grow along the ray.
  let lowest: f64 = Infinity;
  let highest: f64 = -Infinity;
  let first = 0;
  let last = 0;
  for (let corner = 0; corner < 3; corner++) {
    const isOnRay = read(U + corner) === 0 && read(V + corner) === 0;
    const other = isOnRay ? corner : (corner + 1) % 3;
    const side = corner === 0 ? ab : corner === 1 ? bc : ca;
    if (!isOnRay && !(side === 0 && areOpposite(corner, other))) continue;
    const height = forward * coordinateOnEdge(corner, other, axis);
    highest = max(highest, height);
    if (height >= lowest) continue;
    lowest = height;
    first = min(corner, other);
    last = max(corner, other);
  }
  const start = forward * read(origin + axis);
  if (highest < start) return isExact;

  // To be the exact value rounded, t may be rounded only once.
  const gap = abs(step) === 1 ? lowest - start : sum(lowest, -start);
  const t = gap / abs(step);
  const mayRunPastNear = facing === 0 && t * lengthAt(origin + 3) < read(NEAR);
  if (!isExact || !(gap > TINY) || mayRunPastNear) return false;

  writePoint(axis, forward * lowest + 0);
  writePoint(u, read(origin + u) + 0);
  writePoint(v, read(origin + v) + 0);
  if (offerHit(ray, id, facing < 0, t, 1 << axis))
    writeWeights(hitOf(ray) + HIT_WEIGHTS, first, last);
  return true;
}

/** The sign of a 2D cross product. Rounding is monotonic, so the errors matter only in a tie. */
function sideOfEdge(from: i32, to: i32): f64 {
  const left = read(U + from) * read(V + to);
  const right = read(V + from) * read(U + to);
  if (left !== right) return left > right ? 1 : -1;
  return Math.sign(errorOf(read(U + from), read(V + to)) - errorOf(read(V + from), read(U + to)));
}

/** For two corners that are in line with the ray: whether it passes strictly between them. */
function areOpposite(one: i32, other: i32): bool {
  const alongU = Math.sign(read(U + one)) * Math.sign(read(U + other));
  return alongU + Math.sign(read(V + one)) * Math.sign(read(V + other)) < 0;
}

/** Where the ray meets an edge, or a corner if both ends are one. */
function coordinateOnEdge(from: i32, to: i32, axis: i32): f64 {
  const start = read(CORNERS + 3 * from + axis);
  const end = read(CORNERS + 3 * to + axis);
  if (start === end) return start;
  const row = read(U + from) !== 0 ? U : V;
  const span = sum(read(row + from), -read(row + to));
  const fraction = read(row + from) / span;
  if (product(fraction, span) !== read(row + from)) isExact = false;
  return sum(start, product(fraction, sum(end, -start)));
}

/** As `ExactRay.weightsAt` computes them. */
function writeWeights(weights: i32, first: i32, last: i32): void {
  let weight: f64 = 0;
  let longest: f64 = 0;
  for (let axis = 0; axis < 3; axis++) {
    const start = read(CORNERS + 3 * first + axis);
    const length = read(CORNERS + 3 * last + axis) - start;
    if (abs(length) > longest) weight = abs((read(POINT + axis) - start) / length);
    longest = max(longest, abs(length));
    write(weights + axis, 0);
  }
  write(weights + last, weight);
  write(weights + first, 1 - weight);
}

function sum(a: f64, b: f64): f64 {
  if (sumError(a, b, a + b) !== 0) isExact = false;
  return a + b;
}

function product(a: f64, b: f64): f64 {
  if (errorOf(a, b) !== 0) isExact = false;
  return a * b;
}

/** The rounding error of a product. */
function errorOf(a: f64, b: f64): f64 {
  if (a === 0 || b === 0) return 0;
  if (abs(a * b) < TINY) isExact = false;
  return productError(a, b, a * b);
}
