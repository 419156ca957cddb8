// Lower bounds on the distance from a point, or along a ray, to a record of `oriented-bounds.ts`.

import { AXES, HALVES, PADDING, lengthOfGaps } from './oriented-bounds.js';
import { maxAbs, type Vec3 } from './vector.js';

export function pointToBounds(point: Vec3, bounds: Float64Array, at: number): number {
  const x = point[0] - bounds[at];
  const y = point[1] - bounds[at + 1];
  const z = point[2] - bounds[at + 2];
  const padding = PADDING * maxAbs(x, y, z);
  const u = at + AXES;
  const alongU = x * bounds[u] + y * bounds[u + 1] + z * bounds[u + 2];
  const alongV = x * bounds[u + 3] + y * bounds[u + 4] + z * bounds[u + 5];
  const alongW = x * bounds[u + 6] + y * bounds[u + 7] + z * bounds[u + 8];
  return lengthOfGaps(
    Math.abs(alongU) - bounds[at + HALVES] - padding,
    Math.abs(alongV) - bounds[at + HALVES + 1] - padding,
    Math.abs(alongW) - bounds[at + HALVES + 2] - padding,
  );
}

/** Infinity if the ray surely misses. `unit` is its direction, of length 1. */
export function rayToBounds(origin: Vec3, unit: Vec3, bounds: Float64Array, at: number): number {
  const x = bounds[at] - origin[0];
  const y = bounds[at + 1] - origin[1];
  const z = bounds[at + 2] - origin[2];
  const padding = PADDING * maxAbs(x, y, z);
  let entry = 0;
  let exit = Infinity;
  for (let axis = 0, u = at + AXES; axis < 3; axis++, u += 3) {
    const middle = x * bounds[u] + y * bounds[u + 1] + z * bounds[u + 2];
    const half = bounds[at + HALVES + axis] + padding;
    const inverse = 1 / (unit[0] * bounds[u] + unit[1] * bounds[u + 1] + unit[2] * bounds[u + 2]);
    const toLow = (middle - half) * inverse;
    const toHigh = (middle + half) * inverse;
    // A ray that lies in a face gives NaN, which narrows nothing.
    if (toLow > entry && toHigh > entry) entry = Math.min(toLow, toHigh);
    if (toLow < exit && toHigh < exit) exit = Math.max(toLow, toHigh);
  }
  return entry <= exit ? entry : Infinity;
}
