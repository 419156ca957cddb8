import { AXIS_WORDS, COUNT_BITS, COUNT_MASK, HIGH_X, NODE_BYTES } from '../node-format';
import { visitPrimitive } from './host';
import { ROUNDOFF, UNDERFLOW, add, all, difference, least, most, mul, sub } from './lanes';
import { cornerOffset, idInLane, leafAddress, liveLanes, rowBytesOf } from './leaf';
import { ENTRY_BYTES, firstLink, keyAt, linkAt, writeSorted } from './walk-stack';

const AXIS_BYTES: usize = 4 * AXIS_WORDS;
const HIGH_BYTES: usize = 4 * HIGH_X;

/**
 * An entry and an exit are each off by three roundings: the reciprocal, the difference and the
 * product. A roundoff is at most one step from a float32 to the next.
 */
const SLAB_STEPS = 8;

// The ray as leaves see it. Sheared along its main axis (Woop, Benthin and Wald 2013), it is the
// point (0, 0) of a plane with coordinates u and v.
let mainAxis: usize = 0;
let uAxis: usize = 0;
let vAxis: usize = 0;
let uShear: f32 = 0;
let vShear: f32 = 0;
let uOffset: f32 = 0;
let vOffset: f32 = 0;
/** A sheared corner is off by less than this. */
let cornerError: f32 = 0;

/**
 * Visits, roughly nearest first, each primitive that the ray may meet within `limit`, counted in
 * lengths of the direction. No coordinate of the tree exceeds `reach`. The ray may be off by `blur`.
 */
export function walkRay(
  nodes: usize,
  leaves: usize,
  cornerCount: u32,
  reach: f64,
  x: f64,
  y: f64,
  z: f64,
  dx: f64,
  dy: f64,
  dz: f64,
  limit: f64,
  blur: f64,
): void {
  const speed = max(max(abs(dx), abs(dy)), abs(dz));
  dx /= speed;
  dy /= speed;
  dz /= speed;

  // From far away float32 cannot tell boxes apart, so skip the empty part of the way.
  let skipped: f64 = 0;
  const remoteness = max(max(abs(x), abs(y)), abs(z));
  if (remoteness > 32 * reach) {
    skipped = max(-(x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz) - 2 * reach, 0);
    x += skipped * dx;
    y += skipped * dy;
    z += skipped * dz;
    blur += 16 * f64.EPSILON * remoteness;
  }
  // Two origins, pushed apart by more than their rounding: every box looks a little larger, and
  // a ray in one of its faces is strictly inside it.
  const pad = 4 * ROUNDOFF * (max(max(abs(x), abs(y)), abs(z)) + reach) + 2 * blur + UNDERFLOW;
  const entryX = all(x + copysign(pad, dx));
  const entryY = all(y + copysign(pad, dy));
  const entryZ = all(z + copysign(pad, dz));
  const exitX = all(x - copysign(pad, dx));
  const exitY = all(y - copysign(pad, dy));
  const exitZ = all(z - copysign(pad, dz));
  const inverseX = all(reciprocal(dx));
  const inverseY = all(reciprocal(dy));
  const inverseZ = all(reciprocal(dz));
  const nearX = nearRow(dx);
  const nearY = nearRow(dy) + AXIS_BYTES;
  const nearZ = nearRow(dz) + 2 * AXIS_BYTES;
  shear(x, y, z, dx, dy, dz, reach, blur);

  let limitKey = keyOf(limit * speed - skipped + blur);
  let top: usize = 0;
  let link: u32 = 0;
  while (true) {
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        let lanes = pierced(column, rowBytes, cornerCount) & liveLanes(column, rowEnd);
        for (; lanes; lanes &= lanes - 1) {
          limit = visitPrimitive(idInLane(column, lanes));
          if (limit < 0) return;
          limitKey = keyOf(limit * speed - skipped + blur);
        }
      }
    } else {
      const node = nodes + (link >>> COUNT_BITS) * NODE_BYTES;
      const inX = mul(sub(v128.load(node + nearX), entryX), inverseX);
      const inY = mul(sub(v128.load(node + nearY), entryY), inverseY);
      const inZ = mul(sub(v128.load(node + nearZ), entryZ), inverseZ);
      const outX = mul(sub(v128.load(node + (nearX ^ HIGH_BYTES)), exitX), inverseX);
      const outY = mul(sub(v128.load(node + (nearY ^ HIGH_BYTES)), exitY), inverseY);
      const outZ = mul(sub(v128.load(node + (nearZ ^ HIGH_BYTES)), exitZ), inverseZ);
      // Integer order is float order from 0 up, and puts all negative floats below 0.
      const entry = i32x4.max_s(i32x4.max_s(inX, inY), i32x4.max_s(inZ, i32x4.splat(0)));
      const exit = i32x4.min_s(i32x4.min_s(outX, outY), i32x4.min_s(outZ, i32x4.splat(limitKey)));
      const misses = i32x4.gt_s(entry, i32x4.add(exit, i32x4.splat(SLAB_STEPS)));
      const hits = i32x4.bitmask(misses) ^ 15;
      if (hits) {
        if (hits & (hits - 1)) {
          writeSorted(top, node, entry, misses);
          top += (popcnt(hits) - 1) * ENTRY_BYTES;
          link = linkAt(top);
        } else {
          link = firstLink(node, hits);
        }
        continue;
      }
    }
    do {
      if (top === 0) return;
      top -= ENTRY_BYTES;
    } while (keyAt(top) > limitKey + SLAB_STEPS);
    link = linkAt(top);
  }
}

/** Finite, so that no slab gives NaN. The padding covers the drift of a ray bent by this little. */
function reciprocal(component: f64): f64 {
  return 1 / copysign(max(abs(component), 1e-18), component);
}

function nearRow(component: f64): usize {
  return reinterpret<i64>(component) < 0 ? HIGH_BYTES : 0;
}

/** Below the key of +∞, which is where unused slots are entered. */
function keyOf(distance: f64): i32 {
  return reinterpret<i32>(<f32>min(distance, 1e38));
}

function shear(x: f64, y: f64, z: f64, dx: f64, dy: f64, dz: f64, reach: f64, blur: f64): void {
  const isX = abs(dx) === 1;
  const isZ = !isX & (abs(dy) !== 1);
  mainAxis = select(0, select(2, 1, isZ), isX);
  uAxis = select(1, 0, isX);
  vAxis = select(1, 2, isZ);
  const main = select(x, select(z, y, isZ), isX);
  const mainSign = select(dx, select(dz, dy, isZ), isX);
  const uSlope = select(dy, dx, isX) * mainSign;
  const vSlope = select(dy, dz, isZ) * mainSign;
  const u = select(y, x, isX) - uSlope * main;
  const v = select(y, z, isZ) - vSlope * main;
  uShear = <f32>uSlope;
  vShear = <f32>vSlope;
  uOffset = <f32>u;
  vOffset = <f32>v;
  // Rounding the corners, the shear and the offset, and three operations on them.
  cornerError = <f32>(ROUNDOFF * (12 * reach + 3 * max(abs(u), abs(v))) + 2 * blur);
}

function sheared(along: usize, main: v128, slope: f32, offset: f32): v128 {
  return sub(sub(v128.load(along), f32x4.splat(offset)), mul(main, f32x4.splat(slope)));
}

/** A bit for each of four primitives, clear only if the ray's line surely passes beside it. */
function pierced(column: usize, rowBytes: usize, cornerCount: u32): i32 {
  const a = column + cornerOffset(0, cornerCount, rowBytes);
  const b = column + cornerOffset(1, cornerCount, rowBytes);
  const c = column + cornerOffset(2, cornerCount, rowBytes);
  const mainRow = mainAxis * rowBytes;
  const uRow = uAxis * rowBytes;
  const vRow = vAxis * rowBytes;
  const aMain = v128.load(a + mainRow);
  const bMain = v128.load(b + mainRow);
  const cMain = v128.load(c + mainRow);
  const au = sheared(a + uRow, aMain, uShear, uOffset);
  const av = sheared(a + vRow, aMain, vShear, vOffset);
  const bu = sheared(b + uRow, bMain, uShear, uOffset);
  const bv = sheared(b + vRow, bMain, vShear, vOffset);
  const cu = sheared(c + uRow, cMain, uShear, uOffset);
  const cv = sheared(c + vRow, cMain, vShear, vOffset);

  const shareA = difference(bu, cv, bv, cu);
  const shareB = difference(cu, av, cv, au);
  const shareC = difference(au, bv, av, bu);
  // Each share has four factors, each off by the corner error; its own rounding is less again.
  const extent = add(
    add(add(f32x4.abs(au), f32x4.abs(av)), add(f32x4.abs(bu), f32x4.abs(bv))),
    add(add(f32x4.abs(cu), f32x4.abs(cv)), f32x4.splat(2 * cornerError)),
  );
  const error = add(mul(extent, f32x4.splat(2 * cornerError)), all(UNDERFLOW));
  const highest = most(most(shareA, shareB), shareC);
  const lowest = least(least(shareA, shareB), shareC);
  return i32x4.bitmask(f32x4.gt(least(highest, f32x4.neg(lowest)), error)) ^ 15;
}
