import type { Box } from './box.js';
import type { Corners } from './corners.js';
import {
  DETERMINANT_ERROR,
  DETERMINANT_FLOOR,
  HIT_TOLERANCE,
  TIE_FACTOR,
} from './filter-bounds.js';
import type { RayQuery, SegmentQuery } from './queries.js';
import { FilterResult, ROUNDOFF, UNDERFLOW } from './rounding.js';
import { blankVector, maxAbs, readDirection, readVector, type Dimensions } from './vector.js';

/** The points `origin + t × step` of a ray (t ≥ 0) or a segment (t ≤ 1 too). Made to be reused. */
export class Ray {
  readonly origin = blankVector();
  /** For a segment this is `end - origin`, rounded. */
  readonly step = blankVector();
  /** Only for a segment. */
  readonly end = blankVector();
  /** Along the step, of length 1. */
  readonly unit = blankVector();
  isSegment = false;
  /** The length of the step. */
  length = NaN;
  /** `intersectTriangle` may report a hit that is not between these distances as a miss. */
  near = 0;
  limit = Infinity;

  // Where `intersectTriangle` last proved a crossing.
  t = NaN;
  weightB = NaN;
  weightC = NaN;
  /** 1 if the corners run counter-clockwise as the ray sees them, otherwise -1. */
  facing = 0;

  read(query: RayQuery | SegmentQuery, dimensions: Dimensions): void {
    const { origin, step, end, unit } = this;
    if (query.type === 'ray') {
      readVector(query.origin, dimensions, "The ray's origin", origin);
      readDirection(query.direction, dimensions, "The ray's direction", step);
      this.length = Math.sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
    } else if (query.type === 'segment') {
      readVector(query.a, dimensions, "The segment's a", origin);
      readVector(query.b, dimensions, "The segment's b", end);
      for (let axis = 0; axis < 3; axis++) step[axis] = end[axis] - origin[axis];
      this.length = Math.hypot(step[0], step[1], step[2]);
    } else {
      throw new TypeError('This query must be a ray or a segment');
    }
    this.isSegment = query.type === 'segment';
    // A segment too short to have a direction is searched like one along x.
    const isPoint = this.length < UNDERFLOW;
    const shrink = isPoint ? 0 : 1 / this.length;
    unit[0] = isPoint ? 1 : step[0] * shrink;
    unit[1] = step[1] * shrink;
    unit[2] = step[2] * shrink;
  }

  /** Never more than the distance at which the ray enters a box; Infinity if it surely misses. */
  entryDistance({ min, max }: Box): number {
    let entry = 0;
    let exit = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      // The padding covers underflow, and keeps 0 / 0 from a ray that lies in a face.
      const toMin = (min[axis] - this.origin[axis] - 2 * UNDERFLOW) / this.unit[axis];
      const toMax = (max[axis] - this.origin[axis] + 2 * UNDERFLOW) / this.unit[axis];
      if (toMin > entry && toMax > entry) entry = Math.min(toMin, toMax);
      if (toMin < exit && toMax < exit) exit = Math.max(toMin, toMax);
    }
    entry *= 1 - 16 * ROUNDOFF;
    return entry <= exit ? entry : Infinity;
  }

  /**
   * Möller and Trumbore's test (1997), with an error bound on each of its determinants. A ray
   * that passes within rounding of an edge, or of the triangle's plane, is left undecided.
   * The kernel's `intersect-triangle.ts` follows it operation for operation.
   */
  intersectTriangle(corners: Corners): FilterResult {
    const { origin, step } = this;
    const a = corners[0];
    const b = corners[1];
    const c = corners[2];
    const dx = step[0];
    const dy = step[1];
    const dz = step[2];
    const abX = b[0] - a[0];
    const abY = b[1] - a[1];
    const abZ = b[2] - a[2];
    const acX = c[0] - a[0];
    const acY = c[1] - a[1];
    const acZ = c[2] - a[2];
    const aoX = origin[0] - a[0];
    const aoY = origin[1] - a[1];
    const aoZ = origin[2] - a[2];

    // p = step × ac, and q = ao × ab.
    const pX = dy * acZ - dz * acY;
    const pY = dz * acX - dx * acZ;
    const pZ = dx * acY - dy * acX;
    const qX = aoY * abZ - aoZ * abY;
    const qY = aoZ * abX - aoX * abZ;
    const qZ = aoX * abY - aoY * abX;
    const determinant = abX * pX + abY * pY + abZ * pZ;
    const weightB = aoX * pX + aoY * pY + aoZ * pZ;
    const weightC = dx * qX + dy * qY + dz * qZ;
    const weightA = determinant - weightB - weightC;

    const abSize = maxAbs(abX, abY, abZ);
    const acSize = maxAbs(acX, acY, acZ);
    const aoError = DETERMINANT_ERROR * maxAbs(aoX, aoY, aoZ);
    const stepSize = maxAbs(dx, dy, dz);
    const determinantError = DETERMINANT_ERROR * stepSize * abSize * acSize + DETERMINANT_FLOOR;
    const weightError = aoError * stepSize * (abSize + acSize) + determinantError;

    const lowest = Math.min(weightA, weightB, weightC);
    const highest = Math.max(weightA, weightB, weightC);
    if (lowest < -weightError && highest > weightError) return FilterResult.Disjoint;
    if (!(Math.abs(determinant) > 4 * determinantError)) return FilterResult.Undecided;

    const height = acX * qX + acY * qY + acZ * qZ;
    const heightError = aoError * abSize * acSize + DETERMINANT_FLOOR;
    const inverse = 1 / determinant;
    // Divided, not multiplied by the inverse, so that round inputs give a round distance.
    const t = height / determinant;
    const tError = 1.5 * (heightError + Math.abs(t) * determinantError) * Math.abs(inverse);
    const last = this.isSegment ? 1 : Infinity;
    if (t + tError < 0 || t - tError > last) return FilterResult.Disjoint;
    const isTooNear = (t + tError) * this.length * TIE_FACTOR < this.near;
    if (isTooNear || (t - tError) * this.length > this.limit) return FilterResult.Disjoint;

    const isClearOfEdges = lowest > weightError || highest < -weightError;
    if (!(isClearOfEdges && tError < t * HIT_TOLERANCE && t + tError < last)) {
      return FilterResult.Undecided;
    }
    this.t = t;
    this.weightB = weightB * inverse;
    this.weightC = weightC * inverse;
    this.facing = determinant > 0 ? 1 : -1;
    return FilterResult.Intersecting;
  }
}
