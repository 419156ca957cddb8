import { ROUNDOFF, UNDERFLOW, add, difference, mul, pmax, pmin, splat, sub } from '../lanes';
import { cornerOffset } from '../leaf';
import {
  CORNER_ERROR,
  MAIN_AXIS,
  U_AXIS,
  U_OFFSET,
  U_SHEAR,
  V_AXIS,
  V_OFFSET,
  V_SHEAR,
} from './ray-record';

/** The direction's largest component is ±1. */
export function prepareTriangleTest(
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
  const isX = abs(dx) === 1;
  const isZ = <bool>((<i32>!isX) & (<i32>(abs(dy) !== 1)));
  store<usize>(ray, 1 - <usize>isX + <usize>isZ, MAIN_AXIS);
  store<usize>(ray, <usize>isX, U_AXIS);
  store<usize>(ray, 2 - <usize>isZ, V_AXIS);
  const main = select(x, select(z, y, isZ), isX);
  const mainSign = select(dx, select(dz, dy, isZ), isX);
  const uSlope = select(dy, dx, isX) * mainSign;
  const vSlope = select(dy, dz, isZ) * mainSign;
  const u = select(y, x, isX) - uSlope * main;
  const v = select(y, z, isZ) - vSlope * main;
  store<f32>(ray, <f32>uSlope, U_SHEAR);
  store<f32>(ray, <f32>vSlope, V_SHEAR);
  store<f32>(ray, <f32>u, U_OFFSET);
  store<f32>(ray, <f32>v, V_OFFSET);
  // Rounding the corners, the shear and the offset, and three operations on them.
  store<f32>(
    ray,
    <f32>(ROUNDOFF * (12 * extent + 3 * max(abs(u), abs(v))) + 2 * roundingError),
    CORNER_ERROR,
  );
}

function sheared(along: usize, main: v128, slope: v128, offset: v128): v128 {
  return sub(sub(v128.load(along), offset), mul(main, slope));
}

/** A bit for each of four primitives, clear only if the ray's line surely passes beside it. */
export function mayIntersect(ray: usize, column: usize, rowBytes: usize, cornerCount: u32): i32 {
  const a = column + cornerOffset(0, cornerCount, rowBytes);
  const b = column + cornerOffset(1, cornerCount, rowBytes);
  const c = column + cornerOffset(2, cornerCount, rowBytes);
  const mainRow = load<usize>(ray, MAIN_AXIS) * rowBytes;
  const uRow = load<usize>(ray, U_AXIS) * rowBytes;
  const vRow = load<usize>(ray, V_AXIS) * rowBytes;
  const uShear = v128.load32_splat(ray, U_SHEAR);
  const vShear = v128.load32_splat(ray, V_SHEAR);
  const uOffset = v128.load32_splat(ray, U_OFFSET);
  const vOffset = v128.load32_splat(ray, V_OFFSET);
  const aMain = v128.load(a + mainRow);
  const bMain = v128.load(b + mainRow);
  const cMain = v128.load(c + mainRow);
  const au = sheared(a + uRow, aMain, uShear, uOffset);
  const av = sheared(a + vRow, aMain, vShear, vOffset);
  const bu = sheared(b + uRow, bMain, uShear, uOffset);
  const bv = sheared(b + vRow, bMain, vShear, vOffset);
  const cu = sheared(c + uRow, cMain, uShear, uOffset);
  const cv = sheared(c + vRow, cMain, vShear, vOffset);

  const weightA = difference(bu, cv, bv, cu);
  const weightB = difference(cu, av, cv, au);
  const weightC = difference(au, bv, av, bu);
  // Each weight has four factors, each off by the corner error; its own rounding is less again.
  const twiceError = f32x4.splat(2 * load<f32>(ray, CORNER_ERROR));
  const extent = add(
    add(add(f32x4.abs(au), f32x4.abs(av)), add(f32x4.abs(bu), f32x4.abs(bv))),
    add(add(f32x4.abs(cu), f32x4.abs(cv)), twiceError),
  );
  const error = add(mul(extent, twiceError), splat(UNDERFLOW));
  const highest = pmax(pmax(weightA, weightB), weightC);
  const lowest = pmin(pmin(weightA, weightB), weightC);
  return i32x4.bitmask(f32x4.gt(pmin(highest, f32x4.neg(lowest)), error)) ^ 15;
}
