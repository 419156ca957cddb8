// The one routine that decides every pair of flat shapes: Sutherland and Hodgman's clipping
// (1974), in integers. Touching, coplanar and degenerate pairs need no cases of their own.

import type { Corners } from './corners.js';
import {
  exactCross,
  exactDot,
  exactSubtract,
  greatestCommonDivisor,
  toIntegers,
  toNumber,
  type ExactVector,
} from './exact-arithmetic.js';
import type { PlaneEquation, Region } from './region.js';
import { endsOf, windingOf } from './span.js';
import type { Vec3 } from './vector.js';

/** The point `position / weight`. The weight is positive. */
export interface ExactPoint {
  position: ExactVector;
  weight: bigint;
}

/** A positive multiple of a plane's function: `normal · x + constant`. */
interface ExactPlane {
  normal: ExactVector;
  constant: bigint;
}

/** A cut can double the digits of a corner, so past this weight common factors are taken out. */
const LARGE_WEIGHT = 1n << 4096n;

export const roundPoint = ({ position, weight }: ExactPoint): Vec3 =>
  position.map((coordinate) => toNumber([coordinate, weight])) as Vec3;

export class ExactClipper {
  private readonly on: ExactPlane[];
  private readonly within: ExactPlane[];

  constructor(region: Region) {
    this.on = region.on.map(exactPlane);
    this.within = region.within.map(exactPlane);
  }

  /** The distinct corners, in order, of the part of a primitive that lies in the region. */
  clip(corners: Corners): ExactPoint[] {
    const { integers, unit } = toIntegers(windingOf(corners) ? corners : endsOf(corners));
    let polygon = integers.map((position) => ({ position, weight: unit }));
    for (const plane of this.on) polygon = clipByPlane(polygon, plane, false);
    for (const plane of this.within) polygon = clipByPlane(polygon, plane, true);
    return polygon;
  }
}

function exactPlane({ point, vector, across, constant }: PlaneEquation): ExactPlane {
  const { integers, unit } = toIntegers([point, [constant, 0, 0], ...vector, ...(across ?? [])]);
  const [origin, [offset], from, to, acrossFrom, acrossTo] = integers;
  const along = exactSubtract(to, from);
  const normal = across ? exactCross(along, exactSubtract(acrossTo, acrossFrom)) : along;
  const normalUnit = across ? unit * unit : unit;
  return {
    normal: [normal[0] * unit, normal[1] * unit, normal[2] * unit],
    constant: offset * normalUnit - exactDot(normal, origin),
  };
}

/** Keeps the part where the plane's function is zero and, if `keepsPositive`, where it is more. */
function clipByPlane(
  polygon: ExactPoint[],
  plane: ExactPlane,
  keepsPositive: boolean,
): ExactPoint[] {
  const values = polygon.map(
    ({ position, weight }) => exactDot(plane.normal, position) + plane.constant * weight,
  );
  const kept: ExactPoint[] = [];
  polygon.forEach((corner, index) => {
    const value = values[index];
    if (value === 0n || (keepsPositive && value > 0n)) kept.push(corner);
    // A segment has one edge, not one each way.
    if (polygon.length === 2 && index === 1) return;
    const next = (index + 1) % polygon.length;
    if (value > 0n && values[next] < 0n) {
      kept.push(blend(corner, -values[next], polygon[next], value));
    } else if (value < 0n && values[next] > 0n) {
      kept.push(blend(corner, values[next], polygon[next], -value));
    }
  });
  return kept;
}

function blend(a: ExactPoint, aWeight: bigint, b: ExactPoint, bWeight: bigint): ExactPoint {
  const position = a.position.map((value, axis) => value * aWeight + b.position[axis] * bWeight);
  const weight = a.weight * aWeight + b.weight * bWeight;
  if (weight < LARGE_WEIGHT) return { position: position as ExactVector, weight };
  const factor = position.reduce(greatestCommonDivisor, weight);
  return {
    position: position.map((value) => value / factor) as ExactVector,
    weight: weight / factor,
  };
}
