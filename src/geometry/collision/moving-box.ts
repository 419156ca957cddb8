// A box and a triangle are apart exactly when one of thirteen axes separates them: the triangle's normal,
// the box's three, and the cross products of their edges. A moving box overlaps the triangle along each
// axis for an interval of its path, and the impact is where all the intervals first overlap.

import {
  clampToCorners,
  extentOfCorners,
  faceNormal,
  supportOf,
  type Corners,
} from '../corners.js';
import { DISTANCE_ERROR, SMALLEST_LENGTH } from '../filter-bounds.js';
import { centreOf, clipPolygon, type Polygon } from '../polygon.js';
import type { BoxQuery } from '../queries.js';
import {
  advance,
  blankVector,
  copyVector,
  dot,
  flip,
  maxNorm,
  normalize,
  readVector,
  type Dimensions,
  type Vec3,
} from '../vector.js';
import { GRAZING_DEPTH, MIN_THICKNESS, MovingShape } from './moving-shape.js';

const MAX_AXES = 13;

export class MovingBox extends MovingShape {
  readonly normal = blankVector();
  private readonly centre = blankVector();
  private readonly givenHalfSize = blankVector();
  private readonly halfSize = blankVector();
  private dimensions: Dimensions = 3;
  private readonly axes = Array.from({ length: MAX_AXES }, blankVector);
  private axisCount = 0;

  /** Returns null for an empty box. */
  read(query: BoxQuery, dimensions: Dimensions): this | null {
    const { volume } = this;
    const min = readVector(query.min, dimensions, "The box's min");
    const max = readVector(query.max, dimensions, "The box's max");
    for (let axis = 0; axis < 3; axis++) {
      this.centre[axis] = volume.position[axis] = (min[axis] + max[axis]) / 2;
      this.givenHalfSize[axis] = volume.halfSize[axis] = (max[axis] - min[axis]) / 2;
      volume.halfAxis[axis] = 0;
    }
    volume.radius = 0;
    this.dimensions = dimensions;
    return this.givenHalfSize.some((half) => half < 0) ? null : this;
  }

  protected thicken(): void {
    const size = MIN_THICKNESS * this.extent + SMALLEST_LENGTH;
    for (let axis = 0; axis < 3; axis++)
      this.halfSize[axis] = Math.max(this.givenHalfSize[axis], size);
  }

  measure(corners: Corners, isMirrored: boolean): number {
    this.loadAxes(corners);
    if (isMirrored) flip(this.axes[0]);
    let widest = -Infinity;
    for (let at = 0; at < 2 * this.axisCount; at++) {
      const axis = this.axes[at >> 1];
      const gap = this.gapAlong(axis, corners);
      if (gap > widest + GRAZING_DEPTH * this.extent) {
        copyVector(axis, this.normal);
        widest = gap;
      }
      flip(axis);
    }
    return widest;
  }

  gapAlong(normal: Vec3, corners: Corners): number {
    return -supportOf(corners, this.centre, normal) - this.thicknessAlong(normal);
  }

  thicknessAlong(normal: Vec3): number {
    const { halfSize } = this;
    return (
      Math.abs(normal[0]) * halfSize[0] +
      Math.abs(normal[1]) * halfSize[1] +
      Math.abs(normal[2]) * halfSize[2]
    );
  }

  findImpact(corners: Corners): number {
    const tolerance = GRAZING_DEPTH * this.extent;
    this.loadAxes(corners);
    let impact = -Infinity;
    // The part of the path on which the overlap is deeper than the tolerance.
    let entry = -Infinity;
    let exit = Infinity;
    for (let at = 0; at < 2 * this.axisCount; at++) {
      const axis = this.axes[at >> 1];
      const gap = this.gapAlong(axis, corners);
      const approach = -dot(axis, this.direction);
      if (approach > 0) {
        entry = Math.max(entry, (gap + tolerance) / approach);
        if ((gap - tolerance) / approach > impact) copyVector(axis, this.normal);
        impact = Math.max(impact, gap / approach);
      } else if (approach < 0) {
        exit = Math.min(exit, (gap + tolerance) / approach);
      } else if (gap + tolerance >= 0) {
        return Infinity;
      }
      if (entry >= exit) return Infinity;
      flip(axis);
    }
    return impact;
  }

  /** The middle of the part of the primitive that lies in the box, once that is grown past its rounding. */
  contactPoint(corners: Corners, distance: number): Vec3 {
    const centre = advance(this.centre, this.direction, distance);
    const extent = maxNorm(this.centre) + maxNorm(this.halfSize) + extentOfCorners(corners);
    for (let margin = DISTANCE_ERROR * extent + SMALLEST_LENGTH; ; margin *= 16) {
      let part: Polygon = corners;
      for (let side = 0; side < 6; side++) {
        const [axis, sign] = [side >> 1, side & 1 ? 1 : -1];
        const depths = part.map(
          (corner) => this.halfSize[axis] + margin - sign * (corner[axis] - centre[axis]),
        );
        part = clipPolygon(part, depths);
      }
      if (part.length === 0) continue;
      const point = centreOf(part);
      clampToCorners(corners, point);
      return point;
    }
  }

  /** The primitive's own normals come first, so that they win a tie. In 2D, only axes in the plane count. */
  private loadAxes(corners: Corners): void {
    const { axes, dimensions } = this;
    this.axisCount = dimensions === 3 && !Number.isNaN(faceNormal(corners, axes[0])[0]) ? 1 : 0;
    if (dimensions === 3) this.addBoxAxes();
    for (let edge = 0; edge < 3; edge++) {
      const [start, end] = [corners[edge], corners[edge === 2 ? 0 : edge + 1]];
      for (let axis = dimensions === 3 ? 0 : 2; axis < 3; axis++) {
        const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
        const across = axes[this.axisCount];
        across[axis] = 0;
        across[u] = end[v] - start[v];
        across[v] = start[u] - end[u];
        if (Number.isFinite(normalize(across)[u])) this.axisCount++;
      }
    }
    if (dimensions === 2) this.addBoxAxes();
  }

  private addBoxAxes(): void {
    for (let axis = 0; axis < this.dimensions; axis++)
      this.axes[this.axisCount++].fill(0)[axis] = 1;
  }
}
