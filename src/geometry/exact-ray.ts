import type { Arithmetic, Ratio, RealVector } from './arithmetic/arithmetic.js';
import { exactly } from './arithmetic/exactly.js';
import { ClosestPoint } from './closest-point.js';
import type { Corners } from './corners.js';
import { exactSquaredDistance } from './exact-distance.js';
import type { Ray } from './ray.js';
import { ROUNDOFF, UNDERFLOW } from './rounding.js';
import {
  blankVector,
  copyVector,
  cross,
  dominantAxis,
  equal,
  maxNorm,
  subtract,
  type Vec3,
} from './vector.js';

/**
 * The part of a primitive in which a ray enters it, as a bit for each corner that spans that part:
 * one bit for a corner, two for an edge and three for the face. With no bits, it is the ray's origin.
 */
export type Feature = number;
export const AT_ORIGIN: Feature = 0;
export const FACE: Feature = 7;

/** Where a ray enters a primitive. */
export interface RayEntry {
  readonly corners: Corners;
  feature: Feature;
}

/** Each term of a determinant is rounded at most eight times. */
const TERM_ERROR = 9 * ROUNDOFF;

const firstCorner = (feature: Feature): number => (feature & 1 ? 0 : feature & 2 ? 1 : 2);
const lastCorner = (feature: Feature): number => (feature & 4 ? 2 : feature & 2 ? 1 : 0);

const closest = new ClosestPoint();

/** Decides exactly what `Ray.intersectTriangle` leaves undecided. Made to be reused. */
export class ExactRay {
  // The result of `intersect`. The values of t are the exact ones, rounded.
  feature = AT_ORIGIN;
  t = NaN;
  /** Where the ray leaves the primitive. This differs from `t` only if the ray runs along it. */
  exitT = NaN;
  /** As in `Ray`, or 0 if the ray sees no side of the primitive. */
  facing = 0;

  constructor(private readonly ray: Ray) {}

  intersect(corners: Corners): boolean {
    const ab = this.sideOfEdge(corners[0], corners[1]);
    const bc = this.sideOfEdge(corners[1], corners[2]);
    if (ab * bc < 0) return false;
    const ca = this.sideOfEdge(corners[2], corners[0]);
    if (ca * (ab + bc) < 0) return false;
    this.facing = 0 - Math.sign(ab + bc + ca);
    if (this.facing === 0) return this.intersectCoplanar(corners);

    // A corner's weight is zero if the ray's line meets the opposite edge.
    const feature = (bc & 1) | ((ca & 1) << 1) | ((ab & 1) << 2);
    return exactly((math) => {
      const t = this.parameterOf(math, corners, feature);
      return this.clip(math, feature, t, t);
    });
  }

  /** The sign of the difference between two entries' distances along the ray. */
  compare(first: RayEntry, second: RayEntry): number {
    if (this.areSamePoint(first, second)) return 0;
    return exactly((math) =>
      math.compare(
        this.parameterOf(math, first.corners, first.feature),
        this.parameterOf(math, second.corners, second.feature),
      ),
    );
  }

  /** The exact point, rounded. */
  pointAt(entry: RayEntry): Vec3 {
    const { origin, step } = this.ray;
    const known = blankVector();
    for (let axis = 0; axis < 3; axis++) {
      known[axis] = (step[axis] === 0 ? origin[axis] : this.knownCoordinate(entry, axis)) + 0;
    }
    if (!Number.isNaN(known[0] + known[1] + known[2])) return known;
    return exactly((math) => {
      const t = this.parameterOf(math, entry.corners, entry.feature);
      return math.roundAlong(origin, this.stepIn(math), t, [known[0], known[1], known[2]]);
    });
  }

  /** The weights of the corners at an entry's point. The kernel's `axis-ray.ts` computes them alike. */
  weightsAt({ corners, feature }: RayEntry, point: Vec3): Vec3 {
    const weights: Vec3 = [0, 0, 0];
    if (feature === FACE || feature === AT_ORIGIN) {
      copyVector(closest.measure(point, corners).barycentric, weights);
      return weights;
    }
    const first = firstCorner(feature);
    const last = lastCorner(feature);
    if (first !== last) {
      const edge = subtract(corners[last], corners[first]);
      const axis = dominantAxis(edge);
      weights[last] = Math.abs((point[axis] - corners[first][axis]) / edge[axis]);
    }
    weights[first] = 1 - weights[last];
    return weights;
  }

  /** For a primitive that lies in one plane with the ray's line, which may then run along it. */
  private intersectCoplanar(corners: Corners): boolean {
    const { origin, step } = this.ray;
    if (maxNorm(step) === 0) {
      this.feature = AT_ORIGIN;
      this.t = this.exitT = 0;
      return exactly((math) => math.sign(exactSquaredDistance(math, origin, corners)[0]) === 0);
    }
    // Seen along any axis that does not show the plane edge-on, the sides are those in the plane.
    let sides = [0, 0, 0];
    for (let axis = 2; axis >= 0 && !sides.some(Boolean); axis--) {
      sides = corners.map((corner) => this.sideOfCorner(corner, axis));
    }
    const features: Feature[] = [];
    for (let corner = 0; corner < 3; corner++) {
      const next = (corner + 1) % 3;
      if (sides[corner] === 0) features.push(1 << corner);
      else if (sides[corner] === -sides[next]) features.push((1 << corner) | (1 << next));
    }
    // A segment's third edge is its first one again.
    if (equal(corners[1], corners[2]) && features.length > 1) features.pop();
    if (features.length === 0) return false;

    return exactly((math) => {
      const ts = features.map((feature) => this.parameterOf(math, corners, feature));
      let first = 0;
      let last = 0;
      for (let at = 1; at < ts.length; at++) {
        if (math.compare(ts[at], ts[first]) < 0) first = at;
        else if (first === last || math.compare(ts[at], ts[last]) > 0) last = at;
      }
      return this.clip(math, features[first], ts[first], ts[last]);
    });
  }

  /** Records the part of an interval of the line that is on the ray. Returns false if none is. */
  private clip(math: Arithmetic, feature: Feature, entry: Ratio, exit: Ratio): boolean {
    if (math.sign(exit[0]) < 0) return false;
    const { isSegment } = this.ray;
    if (isSegment && math.sign(math.subtract(entry[0], entry[1])) > 0) return false;
    const startsWithin = math.sign(entry[0]) <= 0;
    this.feature = startsWithin ? AT_ORIGIN : feature;
    this.t = startsWithin ? 0 : math.round(entry);
    this.exitT = exit === entry ? this.t : Math.min(math.round(exit), isSegment ? 1 : Infinity);
    return true;
  }

  /** The t at which the ray's line meets a feature, which it is known to meet in one point. */
  private parameterOf(math: Arithmetic, corners: Corners, feature: Feature): Ratio {
    if (feature === AT_ORIGIN) return [math.of(0), math.of(1)];
    const { origin, end, isSegment } = this.ray;
    const first = corners[firstCorner(feature)];
    const last = corners[lastCorner(feature)];
    if (first === last) {
      const axis = dominantAxis(this.ray.step);
      const step = isSegment
        ? math.difference(end[axis], origin[axis])
        : math.of(this.ray.step[axis]);
      return math.ratio(math.difference(first[axis], origin[axis]), step);
    }
    const step = this.stepIn(math);
    const offset = math.between(origin, first);
    const edge = math.between(first, last);
    if (feature === FACE) {
      const normal = math.cross(edge, math.between(first, corners[1]));
      return math.ratio(math.dot(offset, normal), math.dot(step, normal));
    }
    const across = math.cross(step, edge);
    const axis = math.dominantAxis(across);
    return math.ratio(math.crossOn(axis, offset, edge), across[axis]);
  }

  private stepIn(math: Arithmetic): RealVector {
    const { origin, end, step, isSegment } = this.ray;
    return isSegment ? math.between(origin, end) : math.vector(step);
  }

  /** Proves most ties without arithmetic: the features are one, or lie in one axis-aligned plane. */
  private areSamePoint(first: RayEntry, second: RayEntry): boolean {
    for (let axis = 0; axis < 3; axis++) {
      if (this.ray.step[axis] === 0) continue;
      if (this.knownCoordinate(first, axis) === this.knownCoordinate(second, axis)) return true;
    }
    return isSpannedBy(first, second) && isSpannedBy(second, first);
  }

  /** The coordinate that all corners of the feature have on an axis, or NaN if they differ. */
  private knownCoordinate({ corners, feature }: RayEntry, axis: number): number {
    if (feature === AT_ORIGIN) return this.ray.origin[axis];
    const value = corners[firstCorner(feature)][axis];
    if (feature & 2 && corners[1][axis] !== value) return NaN;
    return feature & 4 && corners[2][axis] !== value ? NaN : value;
  }

  /** The exact sign of `step · (from - origin) × (to - origin)`: how the ray passes an edge. */
  private sideOfEdge(from: Vec3, to: Vec3): number {
    const { origin, step } = this.ray;
    let volume = 0;
    let size = 0;
    let hasTerms = false;
    for (let axis = 0, u = 1, v = 2; axis < 3; u = v, v = axis, axis++) {
      if (step[axis] === 0) continue;
      const fromU = from[u] - origin[u];
      const fromV = from[v] - origin[v];
      const toU = to[u] - origin[u];
      const toV = to[v] - origin[v];
      volume += step[axis] * (fromU * toV - fromV * toU);
      size += Math.abs(step[axis]) * (Math.abs(fromU * toV) + Math.abs(fromV * toU));
      hasTerms ||= (fromU !== 0 && toV !== 0) || (fromV !== 0 && toU !== 0);
    }
    if (Math.abs(volume) > TERM_ERROR * size + UNDERFLOW) return volume > 0 ? 1 : -1;
    if (!hasTerms || equal(from, to)) return 0;
    const { isSegment, end } = this.ray;
    if (isSegment && (equal(end, from) || equal(end, to))) return 0;

    // Either end of the edge gives the same value. If the ray meets one, that one gives an exact zero.
    const missBy = (corner: Vec3): number => maxNorm(cross(step, subtract(corner, origin)));
    const nearer = missBy(from) <= missBy(to) ? from : to;
    return exactly((math) => {
      const across = math.cross(this.stepIn(math), math.between(origin, nearer));
      return math.sign(math.dot(across, math.between(from, to)));
    });
  }

  /** The exact sign of one component of `step × (corner - origin)`. */
  private sideOfCorner(corner: Vec3, axis: number): number {
    const { origin, step } = this.ray;
    const u = axis === 2 ? 0 : axis + 1;
    const v = axis === 0 ? 2 : axis - 1;
    const left = step[u] * (corner[v] - origin[v]);
    const right = step[v] * (corner[u] - origin[u]);
    if (Math.abs(left - right) > TERM_ERROR * (Math.abs(left) + Math.abs(right)) + UNDERFLOW) {
      return left > right ? 1 : -1;
    }
    const isLeftZero = step[u] === 0 || corner[v] === origin[v];
    if (isLeftZero && (step[v] === 0 || corner[u] === origin[u])) return 0;
    return exactly((math) =>
      math.sign(math.crossOn(axis, this.stepIn(math), math.between(origin, corner))),
    );
  }
}

/** Whether each corner of the first feature is a corner of the second. */
function isSpannedBy(first: RayEntry, second: RayEntry): boolean {
  for (let own = 0; own < 3; own++) {
    let isShared = (first.feature & (1 << own)) === 0;
    for (let other = 0; other < 3 && !isShared; other++) {
      isShared =
        (second.feature & (1 << other)) !== 0 && equal(first.corners[own], second.corners[other]);
    }
    if (!isShared) return false;
  }
  return true;
}
