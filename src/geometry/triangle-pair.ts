// Two triangles in general position, by the test of Guigue and Devillers (2003). Each crosses the
// other's plane in an interval of the line where the planes meet, and they intersect if those overlap.

import type { Arithmetic, Real } from './arithmetic/arithmetic.js';
import { exactly } from './arithmetic/exactly.js';
import type { Corners } from './corners.js';
import { DETERMINANT_ERROR, DETERMINANT_FLOOR } from './filter-bounds.js';
import { edgeCrossing } from './plane-cut.js';
import { FilterResult } from './rounding.js';
import { blankVector, maxAbs, type Vec3 } from './vector.js';

/** A triangle's corners, starting with the one that is alone on its side of the other's plane. */
interface Crossing {
  lone: Vec3;
  /** The edge from `lone` to this corner gives the start of the interval. */
  toStart: Vec3;
  toEnd: Vec3;
}

/** A float64 filter. Whatever touches, is coplanar or has no area is left undecided. Made to be reused. */
export class TrianglePair {
  private readonly first: Crossing = {
    lone: blankVector(),
    toStart: blankVector(),
    toEnd: blankVector(),
  };
  private readonly second: Crossing = { ...this.first };

  test(first: Corners, second: Corners): FilterResult {
    const firstSides = sidesOf(first, second);
    if (firstSides === ALL_BELOW || firstSides === ALL_ABOVE) return FilterResult.Disjoint;
    const secondSides = sidesOf(second, first);
    if (secondSides === ALL_BELOW || secondSides === ALL_ABOVE) return FilterResult.Disjoint;
    if (firstSides === IN_DOUBT || secondSides === IN_DOUBT) return FilterResult.Undecided;

    arrange(first, firstSides, isLoneAbove(secondSides), this.first);
    arrange(second, secondSides, !isLoneAbove(firstSides), this.second);
    const startToEnd = this.order(this.first.toEnd, this.second.toStart);
    const endToStart = this.order(this.first.toStart, this.second.toEnd);
    if (startToEnd > 0 || endToStart < 0) return FilterResult.Disjoint;
    return startToEnd === 0 || endToStart === 0
      ? FilterResult.Undecided
      : FilterResult.Intersecting;
  }

  /** After `test` found the same triangles intersecting: the ends of their segment, exact and then rounded. */
  ends(firstCorners: Corners, secondCorners: Corners): Vec3[] {
    const { first, second } = this;
    return exactly((math) => {
      const isLater = (own: Vec3, other: Vec3): boolean => {
        const normal = math.cross(
          math.between(first.lone, own),
          math.between(first.lone, second.lone),
        );
        return (
          (this.order(own, other) || math.sign(math.dot(normal, math.between(first.lone, other)))) >
          0
        );
      };
      return [
        isLater(first.toStart, second.toStart)
          ? pierce(math, second.lone, second.toStart, firstCorners)
          : pierce(math, first.lone, first.toStart, secondCorners),
        isLater(first.toEnd, second.toEnd)
          ? pierce(math, first.lone, first.toEnd, secondCorners)
          : pierce(math, second.lone, second.toEnd, firstCorners),
      ];
    });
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

/** Where an edge passes through a triangle's plane. */
function pierce(math: Arithmetic, from: Vec3, to: Vec3, [a, b, c]: Corners): Vec3 {
  const normal = math.cross(math.between(a, b), math.between(a, c));
  const heightOf = (point: Vec3): Real => math.dot(normal, math.between(a, point));
  const known = a.map((value, axis) => (value === b[axis] && value === c[axis] ? value + 0 : NaN));
  return edgeCrossing(math, from, to, heightOf(from), heightOf(to), known as Vec3);
}
