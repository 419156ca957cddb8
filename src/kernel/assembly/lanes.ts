// Arithmetic on four lanes. pmin and pmax stand for min and max, which are slow on x86.

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** Gives `a` if either is NaN. */
export function pmin(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

/** Gives `a` if either is NaN. */
export function pmax(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

export function splat(value: f64): v128 {
  return f32x4.splat(<f32>value);
}

export function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return add(add(mul(ax, bx), mul(ay, by)), mul(az, bz));
}

/** `a × b - c × d`. */
export function difference(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub(mul(a, b), mul(c, d));
}

export function maxAbs(x: f64, y: f64, z: f64): f64 {
  return max(max(abs(x), abs(y)), abs(z));
}

export function lengthOf(x: f64, y: f64, z: f64): f64 {
  return sqrt(x * x + y * y + z * z);
}

/** One axis of `clampToCorners` in `geometry/corners.ts`. */
export function clampToCorners(value: f64, a: f64, b: f64, c: f64): f64 {
  return min(max(value, min(min(a, b), c)), max(max(a, b), c));
}

/** One float32 operation is off by at most this fraction of its result: 2⁻²⁴. */
export const ROUNDOFF: f64 = 5.9604644775390625e-8;

/** Added to an error bound, it covers underflow and is itself a normal float32. */
export const UNDERFLOW: f64 = 1e-30;

export function swapPairs(a: v128): v128 {
  return i32x4.shuffle(a, a, 1, 0, 3, 2);
}

export function swapHalves(a: v128): v128 {
  return i32x4.shuffle(a, a, 2, 3, 0, 1);
}

/** Returns the smallest lane in all four. Lanes compare as unsigned, so NaN and negatives are largest. */
export function minUnsigned(a: v128): v128 {
  const pairs = i32x4.min_u(a, swapPairs(a));
  return i32x4.min_u(pairs, swapHalves(pairs));
}
