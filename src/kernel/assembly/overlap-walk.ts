// Planes and spheres meet many primitives, and float32 settles nearly all of them either way.

import { DIRECTION, LIMIT } from '../mailbox';
import { AXIS_WORDS, COUNT_MASK, HIGH_X, LINK, NO_CHILD } from '../node-format';
import { lanesWithin, lowerBounds } from './distance-bound';
import { largestTerm, takeLanes, term } from './host';
import { add, all, dot, least, most, mul, sub } from './lanes';
import { cornerOffset, leafAddress, liveLanes, nodeAddress, rowBytesOf } from './leaf';
import {
  distanceError,
  innerRadius,
  loadPoint,
  outerRadius,
  pointX,
  pointY,
  pointZ,
  squaredGaps,
  squaredSpans,
} from './point-boxes';
import { ENTRY_BYTES, WALK_STACK, keyAt, linkAt, push } from './walk-stack';

let normalX: v128, normalY: v128, normalZ: v128;
/** For a plane, the error of a height. */
let outer: f32;
let inner: f32;

/** Hands over each primitive that may meet the plane in the mailbox. */
export function walkPlane(nodes: usize, leaves: usize, cornerCount: u32): void {
  loadPoint();
  const size = largestTerm(DIRECTION);
  normalX = all(term(DIRECTION) / size);
  normalY = all(term(DIRECTION + 1) / size);
  normalZ = all(term(DIRECTION + 2) / size);
  // The normal is up to √3 long.
  outer = <f32>(2 * distanceError);
  walk(nodes, leaves, cornerCount, false);
}

/** Hands over each primitive that may be within the limit of the point in the mailbox. */
export function walkSphere(nodes: usize, leaves: usize, cornerCount: u32): void {
  loadPoint();
  outer = outerRadius(term(LIMIT));
  inner = innerRadius(term(LIMIT));
  walk(nodes, leaves, cornerCount, true);
}

/** A key on the stack is 1 for a child that lies wholly inside the query. */
function walk(nodes: usize, leaves: usize, cornerCount: u32, isSphere: bool): void {
  for (let top = push(WALK_STACK, 0, 0); top > WALK_STACK;) {
    top -= ENTRY_BYTES;
    const link = linkAt(top);
    const isInside = keyAt(top) === 1;
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        const live = liveLanes(column, rowEnd);
        const lanes = isInside ? 15 : testLeaf(column, rowBytes, cornerCount, isSphere, live);
        const sure = lanes & live;
        const doubtful = (lanes >> 4) & live & ~sure;
        if (sure | doubtful && takeLanes(column, sure, doubtful)) return;
      }
      continue;
    }
    const node = nodeAddress(nodes, link);
    const lanes = isInside ? 255 : isSphere ? boxesInSphere(node) : boxesOnPlane(node);
    for (let rest = lanes >> 4; rest; rest &= rest - 1) {
      const lane = ctz(rest);
      const child = load<u32>(node + 4 * lane, 4 * LINK);
      if (child !== NO_CHILD) top = push(top, (lanes >> lane) & 1, child);
    }
  }
}

/** The tests below give four bits for the lanes that surely count, and above them those that may. */
function verdicts(sure: v128, possible: v128): i32 {
  return i32x4.bitmask(sure) | (i32x4.bitmask(possible) << 4);
}

function boxesInSphere(node: usize): i32 {
  return verdicts(
    f32x4.lt(squaredSpans(node), f32x4.splat(inner * inner)),
    f32x4.le(squaredGaps(node), f32x4.splat(outer * outer)),
  );
}

function boxesOnPlane(node: usize): i32 {
  const rowBytes: usize = 4 * AXIS_WORDS;
  const lowX = mul(sub(v128.load(node), pointX), normalX);
  const lowY = mul(sub(v128.load(node + rowBytes), pointY), normalY);
  const lowZ = mul(sub(v128.load(node + 2 * rowBytes), pointZ), normalZ);
  const highX = mul(sub(v128.load(node, 4 * HIGH_X), pointX), normalX);
  const highY = mul(sub(v128.load(node + rowBytes, 4 * HIGH_X), pointY), normalY);
  const highZ = mul(sub(v128.load(node + 2 * rowBytes, 4 * HIGH_X), pointZ), normalZ);
  const lowest = add(add(least(lowX, highX), least(lowY, highY)), least(lowZ, highZ));
  const highest = add(add(most(lowX, highX), most(lowY, highY)), most(lowZ, highZ));
  return i32x4.bitmask(f32x4.le(most(lowest, f32x4.neg(highest)), f32x4.splat(outer))) << 4;
}

function testLeaf(
  column: usize,
  rowBytes: usize,
  cornerCount: u32,
  isSphere: bool,
  live: i32,
): i32 {
  const a = measureCorner(column + cornerOffset(0, cornerCount, rowBytes), rowBytes, isSphere);
  const b = measureCorner(column + cornerOffset(1, cornerCount, rowBytes), rowBytes, isSphere);
  const c = measureCorner(column + cornerOffset(2, cornerCount, rowBytes), rowBytes, isSphere);
  const lowest = least(least(a, b), c);
  if (isSphere) {
    const sure = i32x4.bitmask(f32x4.lt(lowest, f32x4.splat(inner * inner)));
    if ((live & ~sure) === 0) return sure;
    const squaredRadius = f32x4.splat(outer * outer);
    const bounds = lowerBounds(column, rowBytes, cornerCount, squaredRadius);
    return sure | (lanesWithin(bounds, squaredRadius) << 4);
  }
  // Negative by as much as the primitive reaches through the plane on its shallower side.
  const clearance = most(lowest, f32x4.neg(most(most(a, b), c)));
  return verdicts(
    f32x4.lt(clearance, f32x4.splat(-outer)),
    f32x4.le(clearance, f32x4.splat(outer)),
  );
}

/** The squared distance from a sphere's centre, or the height above a plane. */
function measureCorner(at: usize, rowBytes: usize, isSphere: bool): v128 {
  const x = sub(v128.load(at), pointX);
  const y = sub(v128.load(at + rowBytes), pointY);
  const z = sub(v128.load(at + 2 * rowBytes), pointZ);
  return isSphere ? dot(x, y, z, x, y, z) : dot(x, y, z, normalX, normalY, normalZ);
}
