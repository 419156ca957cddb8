import { Overlap, type Box } from './box.js';
import type { Corners } from './corners.js';
import type { PlaneEquation } from './region.js';
import { UNDERFLOW } from './rounding.js';
import { cross, maxNorm, subtract, type Vec3 } from './vector.js';

/**
 * A value may be off by this fraction of the size of its terms. Evaluating a plane costs under
 * 2⁶ roundoffs and each clip under 2⁷, so this covers hundreds of planes.
 */
const MARGIN = 2 ** -36;

/** A plane's function in float64. A value beyond the margin has the sign of the true one. */
export class FilteredPlane {
  private readonly point: Vec3;
  private readonly x: number = NaN;
  private readonly y: number = NaN;
  private readonly z: number = NaN;
  private readonly constant: number = NaN;
  /** The margin for each unit of distance from `point`. */
  private readonly marginSlope: number = NaN;

  // The values at the corners of the loaded primitive, and the margin anywhere on it.
  private atA = NaN;
  private atB = NaN;
  private atC = NaN;
  private margin = NaN;

  constructor({ point, vector, across, constant }: PlaneEquation) {
    let normal = subtract(vector[1], vector[0]);
    this.marginSlope = MARGIN * maxNorm(normal);
    if (across) {
      const second = subtract(across[1], across[0]);
      normal = cross(normal, second);
      this.marginSlope *= maxNorm(second);
    }
    this.point = point;
    this.x = normal[0];
    this.y = normal[1];
    this.z = normal[2];
    this.constant = constant;
  }

  /** `Inside` is the side where the function is positive. */
  locate({ min, max }: Box): Overlap {
    const { point, x, y, z } = this;
    const lowX = min[0] - point[0];
    const lowY = min[1] - point[1];
    const lowZ = min[2] - point[2];
    const highX = max[0] - point[0];
    const highY = max[1] - point[1];
    const highZ = max[2] - point[2];
    const middle = x * (lowX + highX) + y * (lowY + highY) + z * (lowZ + highZ);
    const spread =
      Math.abs(x) * (highX - lowX) + Math.abs(y) * (highY - lowY) + Math.abs(z) * (highZ - lowZ);
    const margin = this.marginAt(Math.max(-lowX, -lowY, -lowZ, highX, highY, highZ));
    return sideOf(
      (middle - spread) / 2 + this.constant,
      (middle + spread) / 2 + this.constant,
      margin,
    );
  }

  /** Loads the primitive that `clip` and `separates` work on, and returns which side it lies on. */
  load(corners: Corners): Overlap {
    this.margin = 0;
    this.atA = this.valueAtCorner(corners[0]);
    this.atB = this.valueAtCorner(corners[1]);
    this.atC = this.valueAtCorner(corners[2]);
    const { atA, atB, atC } = this;
    return sideOf(Math.min(atA, atB, atC), Math.max(atA, atB, atC), this.margin);
  }

  /**
   * The part of a polygon where `sign × value + growth × margin ≥ 0`. Polygons are flat lists of
   * barycentric pairs, so rounding is relative to the primitive wherever that lies.
   */
  clip(polygon: readonly number[], sign: number, growth: number): readonly number[] {
    const shift = growth * this.margin;
    if (Math.min(sign * this.atA, sign * this.atB, sign * this.atC) + shift >= 0) return polygon;
    const kept: number[] = [];
    for (let from = polygon.length - 2, to = 0; to < polygon.length; from = to, to += 2) {
      const before = sign * this.valueAt(polygon, from) + shift;
      const after = sign * this.valueAt(polygon, to) + shift;
      if (before < 0 !== after < 0) {
        const t = before / (before - after);
        kept.push(
          polygon[from] + t * (polygon[to] - polygon[from]),
          polygon[from + 1] + t * (polygon[to + 1] - polygon[from + 1]),
        );
      }
      if (after >= 0) kept.push(polygon[to], polygon[to + 1]);
    }
    return kept;
  }

  /** Whether a polygon surely has corners on both sides, and so meets the plane. */
  separates(polygon: readonly number[]): boolean {
    let low = Infinity;
    let high = -Infinity;
    for (let at = 0; at < polygon.length; at += 2) {
      const value = this.valueAt(polygon, at);
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    return low < -this.margin && high > this.margin;
  }

  private valueAtCorner(corner: Vec3): number {
    const x = corner[0] - this.point[0];
    const y = corner[1] - this.point[1];
    const z = corner[2] - this.point[2];
    this.margin = Math.max(this.margin, this.marginAt(Math.abs(x) + Math.abs(y) + Math.abs(z)));
    return this.x * x + this.y * y + this.z * z + this.constant;
  }

  private valueAt(polygon: readonly number[], at: number): number {
    return this.atA + polygon[at] * (this.atB - this.atA) + polygon[at + 1] * (this.atC - this.atA);
  }

  private marginAt(distance: number): number {
    return this.marginSlope * distance + MARGIN * Math.abs(this.constant) + UNDERFLOW;
  }
}

function sideOf(lowest: number, highest: number, margin: number): Overlap {
  if (highest < -margin) return Overlap.Outside;
  return lowest > margin ? Overlap.Inside : Overlap.Crossing;
}
