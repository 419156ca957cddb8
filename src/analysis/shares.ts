// Samples can miss a small region, but the extremes cannot. So a share is exactly 0 or 1 only if
// the extremes confirm it.

import type { Deviation } from './deviation/deviation.js';
import { shareWhere } from './fields/distribution.js';
import type { WallThickness } from './thickness/wall-thickness.js';

/**
 * The share of the measured model that is within a tolerance, allowing for the resolution. It is 1
 * only if the whole model is.
 */
export function shareWithin(result: Deviation, tolerance: number): number {
  const limit = tolerance + result.resolution;
  const share = shareWhere(result, (value) => Math.abs(value) <= limit);
  const isWhole = result.hausdorff.toReference + result.error <= limit;
  return isWhole ? 1 : Math.min(share, 1 - Number.EPSILON);
}

/**
 * The share of the area whose wall is thinner than a limit by more than the resolution. It is 0
 * only if there is no such wall.
 */
export function shareThinnerThan(result: WallThickness, limit: number): number {
  return shareWhere(result, (value) => value < limit - result.resolution);
}
