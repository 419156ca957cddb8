// A support is a plane that a moving shape touches at its start, and then slides along or leaves. Nothing
// that lies behind a support can stop the shape, so it does not catch on the inner edges of a floor.

import { faceNormal, type Corners } from '../corners.js';
import { heightOver, widthOf } from '../polygon.js';
import { blankVector, dot, flip, negate, type Vec3 } from '../vector.js';
import { squareToPath, type MovingShape } from './moving-shape.js';

/** A flat floor's vertices lie within this fraction of their coordinates of one plane, in float32. */
const FLATNESS = 2 ** -22;

/** No tolerance exceeds this fraction of the room between a surface and the shape's centre or axis. */
export const MAX_TOLERANCE = 2 ** -10;

/** A primitive that the shape touches or overlaps at its start. */
export interface Touch {
  id: number;
  corners: Corners;
  normal: Vec3;
  /** Along `normal`. It is negative if the shape has sunk in. */
  gap: number;
}

interface Support {
  normal: Vec3;
  /** The gap along `normal` that the shape has already, but at most 0. */
  gap: number;
  /** The largest coordinate of the shape and of the triangle that the plane comes from. */
  extent: number;
  /** How many times the plane magnifies the rounding of that triangle's corners. */
  leverage: number;
}

/** Whether the gap that `shape.measure` has just found counts as touching. */
export const isTouching = (shape: MovingShape, gap: number): boolean =>
  gap <= Math.min(FLATNESS * shape.extent, MAX_TOLERANCE * shape.thicknessAlong(shape.normal));

export class Supports {
  private readonly planes: Support[] = [];
  /** The touches that the shape moves into, deepest first. Some may lie behind a support. */
  readonly opposing: Touch[];

  constructor(
    private readonly shape: MovingShape,
    private readonly touches: Touch[],
  ) {
    touches.sort((a, b) => a.gap - b.gap || a.id - b.id);
    this.opposing = touches.filter(({ normal, gap, corners }) => {
      shape.prepareFor(corners);
      return !this.hide(corners) && !this.add(normal, gap, corners);
    });
    if (this.opposing.length > 0) this.addFlatRegion();
  }

  /** Whether a primitive, which the shape has been prepared for, lies behind any support. */
  hide(corners: Corners): boolean {
    return this.planes.some((plane) => this.isBehind(plane, corners));
  }

  /** Returns false, and adds nothing, if the shape moves into the primitive along this normal. */
  private add(normal: Vec3, gap: number, corners: Corners): boolean {
    const along = this.planeOf(squareToPath(normal, this.shape.direction), gap, corners);
    const isSliding = this.isBehind(along, corners);
    const isLeaving = dot(normal, this.shape.direction) >= 0;
    if (isSliding) this.planes.push(along);
    if (isLeaving) this.planes.push({ ...along, normal });
    return isSliding || isLeaving;
  }

  /**
   * The shortest way out of each single triangle of a floor may be sideways, as it is for the corner of a
   * box. The floor is a support all the same if no such way is shorter for all its triangles together.
   */
  private addFlatRegion(): void {
    const { shape, touches } = this;
    for (const { corners } of this.opposing) {
      shape.prepareFor(corners);
      if (this.hide(corners)) continue;
      const normal = faceNormal(corners, blankVector());
      const back = negate(normal);
      if (shape.gapAlong(back, corners) > shape.gapAlong(normal, corners)) flip(normal);
      const gap = shape.gapAlong(normal, corners);
      const plane = this.planeOf(normal, gap, corners);
      const tolerance = this.toleranceOf(plane);
      const region = touches.filter((touch) =>
        touch.corners.every(
          (corner) => Math.abs(heightOver({ point: corners[0], normal }, corner)) <= tolerance,
        ),
      );
      const isShorter = (way: Touch): boolean =>
        region.every((touch) => shape.gapAlong(way.normal, touch.corners) > gap + tolerance);
      if (region.length === 0 || region.some(isShorter) || !this.add(normal, gap, corners)) return;
    }
  }

  /** Rounding tilts a triangle by its error over its width, and that tilt acts over the shape's size. */
  private planeOf(normal: Vec3, gap: number, corners: Corners): Support {
    const { size, extent } = this.shape;
    const width = widthOf(corners);
    return { normal, gap: Math.min(gap, 0), extent, leverage: width > 0 ? 1 + size / width : 1 };
  }

  /** If so, the whole path takes the shape no deeper into the primitive than it is into the support. */
  private isBehind(plane: Support, corners: Corners): boolean {
    return this.shape.gapAlong(plane.normal, corners) >= plane.gap - this.toleranceOf(plane);
  }

  /** It shrinks with the room that is left, so no number of sweeps can add up to a way through. */
  private toleranceOf({ normal, gap, extent, leverage }: Support): number {
    const room = Math.max(this.shape.thicknessAlong(normal) + gap, 0);
    return Math.min(
      FLATNESS * leverage * Math.max(extent, this.shape.extent),
      MAX_TOLERANCE * room,
    );
  }
}
