// What a plane shares with a triangle, constructed without the BigInt clipper.

import type { Arithmetic, Real } from './arithmetic/arithmetic.js';
import { highHalf, sumError } from './arithmetic/error-free.js';
import { exactly } from './arithmetic/exactly.js';
import type { Corners } from './corners.js';
import { UNDERFLOW } from './rounding.js';
import { hasArea } from './span.js';
import { dot, equal, type Vec3 } from './vector.js';

/** A height is off by less than 2⁻⁷⁴ of the size of its terms, from roundings of 2⁻⁷⁸ each. */
const HEIGHT_ERROR = 2 ** -73;

/** Covers the roundings in a quotient of heights and in its product with an edge, as a fraction of the edge. */
const EDGE_ERROR = 2 ** -71;

// For each corner, its height over the plane: a high part, a low part and an error bound.
const LOW = 1;
const ERROR = 2;
const heights = new Float64Array(9);

/**
 * Cuts triangles by one plane. Nearly every triangle has two edges that clearly cross it. For those,
 * each number is split into 26 leading bits, whose products are exact, and a small remainder. That
 * gives about 75 bits, five times as fast as `exactly`, and is enough to prove the rounding.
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
    const height = high + low;
    const error = HEIGHT_ERROR * size + UNDERFLOW;
    heights[at] = height;
    heights[at + LOW] = sumError(high, low, height);
    heights[at + ERROR] = error;
    return height > 2 * error ? 1 : height < -2 * error ? -1 : 0;
  }

  /** Where an edge crosses the plane. A coordinate whose rounding is in doubt is NaN. */
  private crossing(corners: Corners, edge: number): Vec3 {
    const next = edge === 2 ? 0 : edge + 1;
    const from = 3 * edge;
    const to = 3 * next;
    // The heights have opposite signs, so their difference does not cancel.
    const drop = heights[from] - heights[to];
    const dropHigh = highHalf(drop);
    const dropRest =
      drop -
      dropHigh +
      (sumError(heights[from], -heights[to], drop) + (heights[from + LOW] - heights[to + LOW]));
    const inverse = 1 / drop;
    const tHigh = highHalf(heights[from] * inverse);
    const tRest =
      (heights[from] - tHigh * dropHigh + (heights[from + LOW] - tHigh * dropRest)) * inverse;
    const tError =
      EDGE_ERROR + 2 * (heights[from + ERROR] + heights[to + ERROR]) * Math.abs(inverse);

    const { known } = this;
    const point: Vec3 = [known[0], known[1], known[2]];
    for (let axis = 0; axis < 3; axis++) {
      if (!Number.isNaN(known[axis])) continue;
      const start = corners[edge][axis];
      const end = corners[next][axis];
      const step = end - start;
      const stepHigh = highHalf(step);
      const product = tHigh * stepHigh;
      const sum = start + product;
      const rest = tHigh * (step - stepHigh + sumError(end, -start, step)) + tRest * step;
      const low = sumError(start, product, sum) + rest;
      const margin =
        step === 0 ? 0 : Math.abs(step) * tError + Math.abs(sum) * 2 ** -100 + UNDERFLOW;
      const above = sum + (low + margin);
      point[axis] = above === sum + (low - margin) ? above : NaN;
    }
    return point;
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
