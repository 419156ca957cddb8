// A shape that starts in contact may slide along the plane of that contact, or leave it. What is flush with
// such a plane cannot stop the shape, so it does not catch on the inner edges of a floor.

import type { Corners } from '../corners.js';
import { dot, type Vec3 } from '../vector.js';
import { squareToPath, type MovingShape } from './moving-shape.js';
import { MAX_TOLERANCE, unevennessOf, type Touch } from './touch.js';

export interface ContactPlane {
  normal: Vec3;
  /** How far the shape extends toward the plane from its centre or its axis. */
  thickness: number;
  /** How far the plane is from that centre or axis, but at most `thickness`. */
  room: number;
  /** The largest coordinate of the shape and of the primitive that the plane comes from. */
  extent: number;
  unevenness: number;
}

/** The shape must have been prepared for the touch's primitive. */
export function contactPlaneOf(shape: MovingShape, { normal, gap, corners }: Touch): ContactPlane {
  const thickness = shape.thicknessAlong(normal);
  return {
    normal,
    thickness,
    room: thickness + Math.min(gap, 0),
    extent: shape.extent,
    unevenness: unevennessOf(shape, corners),
  };
}

/** It shrinks with the room that is left, so no number of sweeps can add up to a way through. */
export const toleranceOf = (shape: MovingShape, plane: ContactPlane): number =>
  Math.min(
    plane.unevenness * Math.max(plane.extent, shape.extent),
    MAX_TOLERANCE * Math.max(plane.room, 0),
  );

/** The room between a primitive and the shape's centre or axis, along a plane's normal. */
const roomOf = (shape: MovingShape, { normal }: ContactPlane, corners: Corners): number =>
  shape.gapAlong(normal, corners) + shape.thicknessAlong(normal);

export const isBehind = (shape: MovingShape, plane: ContactPlane, corners: Corners): boolean =>
  roomOf(shape, plane, corners) >= plane.room - toleranceOf(shape, plane);

/** The planes that a shape slides along or leaves. */
export class ContactPlanes {
  private readonly planes: ContactPlane[] = [];
  /** The touches that the shape moves into, deepest first. */
  readonly opposing: Touch[];

  constructor(
    private readonly shape: MovingShape,
    touches: Touch[],
  ) {
    const isCovered = ({ corners }: Touch): boolean => {
      shape.prepareFor(corners);
      return this.planes.some((plane) => isBehind(shape, plane, corners));
    };
    const others: Touch[] = [];
    for (const touch of touches.toSorted((a, b) => a.gap - b.gap || a.id - b.id)) {
      if (isCovered(touch)) continue;
      const planes = this.planesOf(touch);
      this.planes.push(...planes);
      if (planes.length === 0) others.push(touch);
    }
    this.opposing = others.filter((touch) => !isCovered(touch));
  }

  /**
   * Whether a primitive further on, which the shape has been prepared for, is flush with one of the planes,
   * or so far behind it that the shape cannot reach it.
   */
  excludes(corners: Corners): boolean {
    return this.planes.some((plane) => {
      const room = roomOf(this.shape, plane, corners);
      const tolerance = toleranceOf(this.shape, plane);
      return Math.abs(room - plane.room) <= tolerance || room >= plane.thickness - tolerance;
    });
  }

  /** Returns none if the shape moves into the primitive. */
  private planesOf(touch: Touch): ContactPlane[] {
    const { shape } = this;
    const along = contactPlaneOf(shape, {
      ...touch,
      normal: squareToPath(touch.normal, shape.direction),
    });
    const planes = isBehind(shape, along, touch.corners) ? [along] : [];
    if (dot(touch.normal, shape.direction) >= 0) planes.push(contactPlaneOf(shape, touch));
    return planes;
  }
}
