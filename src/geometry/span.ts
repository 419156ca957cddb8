import { exactly } from './arithmetic/exactly.js';
import { boxAround } from './box.js';
import type { Corners } from './corners.js';
import { ROUNDOFF, UNDERFLOW } from './rounding.js';
import { cross, dominantAxis, equal, maxNorm, subtract, type Vec3 } from './vector.js';

/** An axis along which a triangle is seen with area, and 1 if it then runs counter-clockwise. */
export interface Winding {
  axis: number;
  sign: number;
}

/** Null exactly when the corners lie in one line. */
export function windingOf([a, b, c]: Corners): Winding | null {
  if (equal(b, c) || equal(a, b) || equal(a, c)) return null;
  const ab = subtract(b, a);
  const ac = subtract(c, a);
  const normal = cross(ab, ac);
  if (maxNorm(normal) > 16 * ROUNDOFF * maxNorm(ab) * maxNorm(ac) + UNDERFLOW) {
    const axis = dominantAxis(normal);
    return { axis, sign: Math.sign(normal[axis]) };
  }
  const signs = exactly((math) =>
    math.cross(math.between(a, b), math.between(a, c)).map((each) => math.sign(each)),
  );
  const axis = signs.findIndex((sign) => sign !== 0);
  return axis < 0 ? null : { axis, sign: signs[axis] };
}

/**
 * 1 or -1 where Shewchuk's bound (1997) proves the sign of a turn seen along an axis, and 0
 * elsewhere.
 */
export function turn(a: Vec3, b: Vec3, c: Vec3, axis: number): number {
  const u = axis === 2 ? 0 : axis + 1;
  const v = axis === 0 ? 2 : axis - 1;
  const left = (b[u] - a[u]) * (c[v] - a[v]);
  const right = (b[v] - a[v]) * (c[u] - a[u]);
  const error = 4 * ROUNDOFF * (Math.abs(left) + Math.abs(right)) + UNDERFLOW;
  if (left - right > error) return 1;
  return right - left > error ? -1 : 0;
}

/** Exact. One turn settles nearly every triangle, without making an object. */
export const hasArea = (corners: Corners): boolean =>
  turn(corners[0], corners[1], corners[2], 2) !== 0 || windingOf(corners) !== null;

/** The two ends of corners that lie in one line, or the one point where they coincide. */
export function endsOf(corners: Corners): Vec3[] {
  const { min, max } = boxAround(corners);
  if (equal(min, max)) return [corners[0]];
  const axis = dominantAxis(subtract(max, min));
  const start = corners.find((corner) => corner[axis] === min[axis] || corner[axis] === max[axis])!;
  const opposite = start[axis] === min[axis] ? max[axis] : min[axis];
  return [start, corners.find((corner) => corner[axis] === opposite)!];
}
