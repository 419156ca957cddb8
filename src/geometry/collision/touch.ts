import type { Corners } from '../corners.js';
import { widthOf } from '../polygon.js';
import { distanceBetween, type Vec3 } from '../vector.js';
import { MIN_THICKNESS, type MovingShape } from './moving-shape.js';

/** A flat floor's vertices lie within this fraction of their coordinates of one plane, in float32. */
const FLATNESS = 2 ** -22;

/** No tolerance exceeds this fraction of the room between a surface and the shape's centre or axis. */
export const MAX_TOLERANCE = 2 ** -10;

/** A tiny shape may have been given a greater thickness in the sweep that brought it to its start. */
export const MIN_TOUCH_GAP = 64 * MIN_THICKNESS;

/** A primitive that a moving shape touches or overlaps at its start. */
export interface Touch {
  id: number;
  corners: Corners;
  normal: Vec3;
  /** Along `normal`. It is negative if the shape has sunk in. */
  gap: number;
}

/** Whether the gap that `shape.measure` has just found counts as touching. */
export function isTouching(shape: MovingShape, gap: number): boolean {
  const tolerance = Math.min(
    FLATNESS * shape.extent,
    MAX_TOLERANCE * shape.thicknessAlong(shape.normal),
  );
  return gap <= Math.max(tolerance, MIN_TOUCH_GAP * shape.extent);
}

/**
 * How far from a primitive's plane its neighbours on a flat floor may seem to lie, as a fraction of the
 * coordinates. Rounding tilts the primitive by its error over its width, and that acts over the shape's size.
 */
export function unevennessOf(shape: MovingShape, corners: Corners): number {
  const width = widthOf(corners) || distanceBetween(corners[0], corners[1]);
  return FLATNESS * (width > 0 ? 1 + shape.size / width : 1);
}
