// What a plane shares with a triangle, constructed without the BigInt clipper.

import type { Arithmetic, Real } from './arithmetic/arithmetic.js';
import { highHalf, sumError } from './arithmetic/error-free.js';
import { exactly } from './arithmetic/exactly.js';
import type { Corners } from './corners.js';
import { hasArea } from './span.js';
import {
  ERROR,
  HEIGHT_ERROR,
  LOW,
  crossingByHeights,
  heights,
  storeHeight,
} from './split-heights.js';
import { dot, equal, type Vec3 } from './vector.js';

/**
 * Cuts triangles by one plane. Nearly every triangle has two edges that clearly cross it. For those,
 * split heights are five times as fast as `exactly`, and are enough to prove the rounding.
 */
export class PlaneCutter {
  private readonly normalHigh: Vec3;
  /** `-normal · point`, as a height is held, but with the size of its terms in place of the error. */
  private readonly offset = new Float64Array(3);
  /** The coordinate that the plane has on an axis that it is square to, and NaN on the others. */
  private readonly known: Vec3;

  constructor(
    private readonly point: Vec3,
    private readonly normal: Vec3,
  ) {
    this.normalHigh = normal.map(highHalf) as Vec3;
    this.known = knownCoordinates(point, normal);
    this.loadHeight(point, 0);
    this.offset.set([-heights[0], -heights[LOW], heights[ERROR] / HEIGHT_ERROR]);
  }

  /**
   * The corners of what the plane shares with a triangle, in the order that `ExactClipper` gives
   * them. May return null if the triangle has no area.
   */
  cut(corners: Corners): Vec3[] | null {
    const a = this.loadHeight(corners[0], 0);
    const b = this.loadHeight(corners[1], 3);
    const c = this.loadHeight(corners[2], 6);
    if (Math.abs(a + b + c) === 1 && a * b * c !== 0) {
      // Edge i runs from corner i to the next.
      const first = this.crossing(corners, a === b ? 1 : 0);
      const second = this.crossing(corners, a === c ? 1 : 2);
      const isProven = !Number.isNaN(dot(first, second));
      // Two ends that round alike are one point only if the triangle has no area.
      if (isProven) return equal(first, second) && !hasArea(corners) ? [first] : [first, second];
    }
    return hasArea(corners) ? cutExactly(this.point, this.normal, corners) : null;
  }

  /** Returns the sign of the height, or 0 if it is in doubt. */
  private loadHeight(corner: Vec3, at: number): number {
    const { normal, normalHigh, offset } = this;
    let high = offset[0];
    let low = offset[LOW];
    let size = offset[ERROR];
    for (let axis = 0; axis < 3; axis++) {
      const value = corner[axis];
      const valueHigh = highHalf(value);
      const product = normalHigh[axis] * valueHigh;
      const rest =
        normalHigh[axis] * (value - valueHigh) + (normal[axis] - normalHigh[axis]) * value;
      const sum = high + product;
      low += sumError(high, product, sum) + rest;
      high = sum;
      size += Math.abs(product);
    }
    return storeHeight(at, high, low, size);
  }

  private crossing(corners: Corners, edge: number): Vec3 {
    const next = edge === 2 ? 0 : edge + 1;
    return crossingByHeights(corners[edge], corners[next], 3 * edge, 3 * next, this.known);
  }
}

function cutExactly(point: Vec3, normal: Vec3, corners: Corners): Vec3[] {
  return exactly((math) => {
    const exactNormal = math.vector(normal);
    const exactHeights = corners.map((corner) =>
      math.dot(exactNormal, math.between(point, corner)),
    );
    const points: Vec3[] = [];
    for (let from = 0; from < 3; from++) {
      const to = from === 2 ? 0 : from + 1;
      const side = math.sign(exactHeights[from]);
      if (side === 0) {
        const corner = corners[from];
        points.push([corner[0] + 0, corner[1] + 0, corner[2] + 0]);
      } else if (side === -math.sign(exactHeights[to])) {
        points.push(
          edgeCrossing(
            math,
            corners[from],
            corners[to],
            exactHeights[from],
            exactHeights[to],
            knownCoordinates(point, normal),
          ),
        );
      }
    }
    return points;
  });
}

/**
 * Where an edge crosses a plane, given the heights of its ends over the plane. `known` has the
 * coordinates that the whole plane shares, and NaN for the others. It is filled in and returned.
 */
export function edgeCrossing(
  math: Arithmetic,
  from: Vec3,
  to: Vec3,
  fromHeight: Real,
  toHeight: Real,
  known: Vec3,
): Vec3 {
  const t = math.ratio(fromHeight, math.subtract(fromHeight, toHeight));
  return math.roundAlong(from, math.between(from, to), t, known);
}

function knownCoordinates(point: Vec3, normal: Vec3): Vec3 {
  return [
    normal[1] === 0 && normal[2] === 0 ? point[0] + 0 : NaN,
    normal[2] === 0 && normal[0] === 0 ? point[1] + 0 : NaN,
    normal[0] === 0 && normal[1] === 0 ? point[2] + 0 : NaN,
  ];
}
