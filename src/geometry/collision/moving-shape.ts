import { extentOfCorners, type Corners } from '../corners.js';
import { advance, blankVector, dot, maxNorm, normalize, type Vec3 } from '../vector.js';
import type { SweptVolume } from './swept-volume.js';

/**
 * A shape is at least this thick, as a fraction of the largest coordinate involved, so that rounding its
 * position after a hit cannot take it through the surface.
 */
export const MIN_THICKNESS = 2 ** -36;

/** A path that goes no deeper than this fraction of the coordinates into a primitive only grazes it. */
export const GRAZING_DEPTH = 2 ** -46;

/** A convex solid that moves in a straight line, and how it meets one primitive. Made to be reused. */
export abstract class MovingShape {
  /** After `measure` or `findImpact`: of length 1, from the primitive toward the shape. */
  abstract readonly normal: Vec3;
  /** Of length 1. */
  readonly direction: Vec3;
  /** The largest coordinate of the shape and of the primitive that it has been prepared for. */
  extent = NaN;

  /** @param volume Holds the direction. Reading a shape describes it there. */
  constructor(protected readonly volume: SweptVolume) {
    this.direction = volume.vector;
  }

  /** About how far the shape extends from its centre. */
  get size(): number {
    const { halfAxis, halfSize, radius } = this.volume;
    return maxNorm(halfAxis) + maxNorm(halfSize) + radius;
  }

  /** Call this before the other methods, for each primitive. */
  prepareFor(corners: Corners): void {
    const { position, halfAxis } = this.volume;
    this.extent = Math.max(maxNorm(position) + maxNorm(halfAxis), extentOfCorners(corners));
    this.thicken();
  }

  /** Sets `normal`, and returns the gap along it at the start. The gap is negative for an overlap. */
  abstract measure(corners: Corners, isMirrored: boolean): number;

  /** The gap at the start along any unit vector. It is never more than the distance. */
  abstract gapAlong(normal: Vec3, corners: Corners): number;

  /** How far the shape's surface lies from its centre or its axis, along a unit vector. */
  abstract thicknessAlong(normal: Vec3): number;

  /**
   * Sets `normal`, and returns how far along its whole line the shape first touches the primitive. That
   * is negative if it lies behind the start, and Infinity if the line misses or only grazes it.
   */
  abstract findImpact(corners: Corners): number;

  /** A point of the primitive that the shape touches once it has moved by `distance`. */
  abstract contactPoint(corners: Corners, distance: number): Vec3;

  /** Applies `MIN_THICKNESS` for the current extent. */
  protected abstract thicken(): void;
}

/** Tilts a normal until it is square to a direction. Gives NaN if it is far from that. */
export function squareToPath(normal: Vec3, direction: Vec3): Vec3 {
  const slope = dot(normal, direction);
  return Math.abs(slope) > 0.5 ? blankVector() : normalize(advance(normal, direction, -slope));
}
