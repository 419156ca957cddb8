import type { Vec3 } from '../../index.js';

/** A survey can be so large that it lies only a few of its own extents from zero. */
export const SURVEY_RATIO = 1;

/**
 * The origin to store data relative to, so that float32 keeps its digits. `anchor` is a point of
 * the data and `extent` is its size. Along each axis, the origin is the anchor's coordinate if that
 * is more than `ratio` extents from zero, and is zero otherwise.
 *
 * Stored coordinates go into a model's fingerprint, so what a reader passes here must not change.
 * At the default ratio, data that is left in place loses at most four bits in float32.
 */
export function farOrigin(anchor: Vec3, extent: number, ratio = 16): Vec3 {
  return anchor.map((value) => (Math.abs(value) > ratio * extent ? value : 0)) as Vec3;
}
