import { ROUNDOFF, UNDERFLOW, add, all, difference, least, most, mul, sub } from './lanes';
import { cornerOffset } from './leaf';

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

/** The direction's largest component is ±1. */
export function aimAtLeaves(
  x: f64,
  y: f64,
  z: f64,
  dx: f64,
  dy: f64,
  dz: f64,
  reach: f64,
  blur: f64,
): void {
  const isX = abs(dx) === 1;
  const isZ = <bool>((<i32>!isX) & (<i32>(abs(dy) !== 1)));
  mainAxis = 1 - <usize>isX + <usize>isZ;
  uAxis = <usize>isX;
  vAxis = 2 - <usize>isZ;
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
export function pierced(column: usize, rowBytes: usize, cornerCount: u32): i32 {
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
