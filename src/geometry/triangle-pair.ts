// Two triangles in general position, by the test of Guigue and Devillers (2003). Each crosses the
// other's plane in an interval of the line where the planes meet, and they intersect if those overlap.

import { exactly } from './arithmetic/exactly.js';
import type { Corners } from './corners.js';
import { DETERMINANT_ERROR, DETERMINANT_FLOOR } from './filter-bounds.js';
import { pierce } from './pierce.js';
import { FilterResult } from './rounding.js';
import { blankVector, equal, maxAbs, type Vec3 } from './vector.js';

/** A triangle's corners, starting with the one that is alone on its side of the other's plane. */
interface Crossing {
  lone: Vec3;
  /** The edge from `lone` to this corner gives the start of the interval. */
  toStart: Vec3;
  toEnd: Vec3;
}

/**
 * A float64 filter, which also takes a triangle with a repeated corner as a segment. Whatever touches
 * or is coplanar is left undecided. Made to be reused.
 */
export class TrianglePair {
  private readonly first: Crossing = {
    lone: blankVector(),
    toStart: blankVector(),
    toEnd: blankVector(),
  };
  private readonly second: Crossing = { ...this.first };
  /** If `first` holds a segment, the triangle that it is tested against. */
  private pierced: Corners | null = null;

  test(first: Corners, second: Corners): FilterResult {
    const firstSides = sidesOf(first, second);
    if (firstSides === ALL_BELOW || firstSides === ALL_ABOVE) return FilterResult.Disjoint;
    const secondSides = sidesOf(second, first);
    if (secondSides === ALL_BELOW || secondSides === ALL_ABOVE) return FilterResult.Disjoint;
    if (firstSides === IN_DOUBT) {
      if (secondSides !== IN_DOUBT) return this.testSegment(second, secondSides, first);
      return areSkewSegments(first, second) ? FilterResult.Disjoint : FilterResult.Undecided;
    }
    if (secondSides === IN_DOUBT) return this.testSegment(first, firstSides, second);

    this.pierced = null;
    arrange(first, firstSides, isLoneAbove(secondSides), this.first);
    arrange(second, secondSides, !isLoneAbove(firstSides), this.second);
    const startToEnd = this.order(this.first.toEnd, this.second.toStart);
    const endToStart = this.order(this.first.toStart, this.second.toEnd);
    if (startToEnd > 0 || endToStart < 0) return FilterResult.Disjoint;
    return startToEnd === 0 || endToStart === 0
      ? FilterResult.Undecided
      : FilterResult.Intersecting;
  }

  /** After `test` found the same triangles intersecting: the ends of what they share, exact and then rounded. */
  ends(firstCorners: Corners, secondCorners: Corners): Vec3[] {
    const { first, second, pierced } = this;
    if (pierced) return [pierce(first.lone, first.toEnd, pierced)];
    return [
      this.isLater(first.toStart, second.toStart)
        ? pierce(second.lone, second.toStart, firstCorners)
        : pierce(first.lone, first.toStart, secondCorners),
      this.isLater(first.toEnd, second.toEnd)
        ? pierce(first.lone, first.toEnd, secondCorners)
        : pierce(second.lone, second.toEnd, firstCorners),
    ];
  }

  /** A segment that crosses a triangle's plane meets it if it passes all three edges the same way. */
  private testSegment(corners: Corners, sides: number, triangle: Corners): FilterResult {
    const { first } = this;
    arrange(corners, sides, true, first);
    if (!equal(first.toStart, first.toEnd)) return FilterResult.Undecided;
    this.pierced = triangle;
    let least = 1;
    let greatest = -1;
    for (let from = 2, to = 0; to < 3; from = to++) {
      loadPlane(first.lone, first.toEnd, triangle[from]);
      const side = sideOf(triangle[to], first.lone);
      least = Math.min(least, side);
      greatest = Math.max(greatest, side);
    }
    if (least * greatest === 0) return FilterResult.Undecided;
    return least === greatest ? FilterResult.Intersecting : FilterResult.Disjoint;
  }

  private isLater(firstEdgeEnd: Vec3, secondEdgeEnd: Vec3): boolean {
    const order =
      this.order(firstEdgeEnd, secondEdgeEnd) ||
      exactSideOf(secondEdgeEnd, this.first.lone, firstEdgeEnd, this.second.lone);
    return order > 0;
  }

  /** 1 if the second's edge meets the common line after the first's, -1 if before, and 0 if in doubt. */
  private order(firstEdgeEnd: Vec3, secondEdgeEnd: Vec3): number {
    loadPlane(this.first.lone, firstEdgeEnd, this.second.lone);
    return sideOf(secondEdgeEnd, this.first.lone);
  }
}

// The sides of three corners are a bit for each corner that is above a plane.
const ALL_BELOW = 0;
const ALL_ABOVE = 7;
const IN_DOUBT = -1;

/** The normal of the loaded plane, and the error of a height for each unit of distance. */
const plane = new Float64Array(4);

function loadPlane(a: Vec3, b: Vec3, c: Vec3): void {
  const abX = b[0] - a[0];
  const abY = b[1] - a[1];
  const abZ = b[2] - a[2];
  const acX = c[0] - a[0];
  const acY = c[1] - a[1];
  const acZ = c[2] - a[2];
  plane[0] = abY * acZ - abZ * acY;
  plane[1] = abZ * acX - abX * acZ;
  plane[2] = abX * acY - abY * acX;
  plane[3] = DETERMINANT_ERROR * maxAbs(abX, abY, abZ) * maxAbs(acX, acY, acZ);
}

/** The side of the loaded plane, whose first corner is `base`, or 0 if it is in doubt. */
function sideOf(point: Vec3, base: Vec3): number {
  const x = point[0] - base[0];
  const y = point[1] - base[1];
  const z = point[2] - base[2];
  const height = plane[0] * x + plane[1] * y + plane[2] * z;
  const error = plane[3] * maxAbs(x, y, z) + DETERMINANT_FLOOR;
  return height > error ? 1 : height < -error ? -1 : 0;
}

function exactSideOf(point: Vec3, a: Vec3, b: Vec3, c: Vec3): number {
  return exactly((math) => {
    const normal = math.cross(math.between(a, b), math.between(a, c));
    return math.sign(math.dot(normal, math.between(a, point)));
  });
}

/** Whether both have a repeated corner, and surely do not lie in one plane. */
function areSkewSegments(first: Corners, second: Corners): boolean {
  const firstEnd = otherEndOf(first);
  const secondEnd = otherEndOf(second);
  if (!firstEnd || !secondEnd) return false;
  loadPlane(first[0], firstEnd, second[0]);
  return sideOf(secondEnd, first[0]) !== 0;
}

/** The end of a segment that is not its first corner. Null for three distinct corners. */
function otherEndOf(corners: Corners): Vec3 | null {
  if (equal(corners[0], corners[1])) return corners[2];
  return equal(corners[2], corners[0]) || equal(corners[2], corners[1]) ? corners[1] : null;
}

function sidesOf(corners: Corners, other: Corners): number {
  loadPlane(other[0], other[1], other[2]);
  let sides = 0;
  for (let corner = 0; corner < 3; corner++) {
    const side = sideOf(corners[corner], other[0]);
    if (side === 0) return IN_DOUBT;
    if (side > 0) sides |= 1 << corner;
  }
  return sides;
}

const isLoneAbove = (sides: number): boolean => (sides & (sides - 1)) === 0;

function arrange(corners: Corners, sides: number, endsAtNext: boolean, target: Crossing): void {
  const lone = (isLoneAbove(sides) ? sides : ALL_ABOVE ^ sides) >> 1;
  target.lone = corners[lone];
  target.toEnd = corners[(lone + (endsAtNext ? 1 : 2)) % 3];
  target.toStart = corners[(lone + (endsAtNext ? 2 : 1)) % 3];
}
