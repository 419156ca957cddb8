// Samples can miss a small region, but the extremes cannot. So a share is exactly 0 or 1 only if
// the extremes confirm it.

import type { Deviation } from './deviation/deviation.js';
import { shareWhere } from './fields/distribution.js';
import type { WallThickness } from './thickness/wall-thickness.js';

/** The share of the measured model that is within a tolerance, to the resolution. 1 only if all is. */
export function shareWithin(result: Deviation, tolerance: number): number {
  const limit = tolerance + result.resolution;
  const share = shareWhere(result, (value) => Math.abs(value) <= limit);
  const isWhole = result.hausdorff.toReference + result.error <= limit;
  return isWhole ? 1 : Math.min(share, 1 - Number.EPSILON);
}

/** The share of the area whose wall is under a limit, by more than the resolution. 0 only if none is. */
export function shareThinnerThan(result: WallThickness, limit: number): number {
  return shareWhere(result, (value) => value < limit - result.resolution);
}
