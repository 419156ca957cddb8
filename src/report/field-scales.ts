import type { WallThickness } from 'boxwood-bvh/analysis';
import { magnitudeQuantile, roundUp, type ColourScale } from './colour-scale.js';

export const UNMEASURED = '#8b9296';

/** The two parts of a clash. */
export const PART_COLOURS = ['#3d9bff', '#ffb02e'];

const TOO_THIN = '#e5382f';
const THICKNESS_RAMP = ['#f7e26b', '#7fcf8f', '#3aa6b9', '#3f63c8'];
/** The scale covers this share of the surface. The rest is mostly rays that run along a wall. */
const THICKNESS_SHARE = 0.85;

/** Blue is inside the reference, and red outside. */
const DEVIATION_RAMP = ['#2456b8', '#6aa7dc', '#f3f1ec', '#f0936a', '#c1272d'];
/** Until the user sets a range, it covers this share of the samples. */
export const DEVIATION_SHARE = 0.99;

/** The end of the scale, unless the limit lies beyond it. */
export function usualThickness(result: WallThickness): number {
  return roundUp(magnitudeQuantile(result, THICKNESS_SHARE));
}

export function thicknessScale(usual: number, limit: number, resolution: number): ColourScale {
  const max = limit >= usual ? roundUp(2 * limit) : usual;
  // A wall that is at the limit, but for rounding, is not red.
  const alarm = { limit: limit - resolution, colour: TOO_THIN };
  return { title: 'Wall thickness', min: 0, max, ramp: THICKNESS_RAMP, alarm };
}

export function deviationScale(range: number): ColourScale {
  return { title: 'Deviation', min: -range, max: range, ramp: DEVIATION_RAMP };
}
