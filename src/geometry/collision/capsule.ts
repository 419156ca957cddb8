import { extentOfCorners, faceNormal, supportOf, type Corners } from '../corners.js';
import { DISTANCE_ERROR, SMALLEST_LENGTH } from '../filter-bounds.js';
import type { CapsuleQuery, SphereQuery } from '../queries.js';
import { hasArea } from '../span.js';
import {
  blankVector,
  copyVector,
  cross,
  flip,
  maxNorm,
  normalize,
  readRadius,
  readVector,
  subtract,
  type Dimensions,
  type Vec3,
} from '../vector.js';
import { SegmentDistance } from './segment-distance.js';

/** Within this fraction of the coordinates, rounding hides which way two closest points lie apart. */
const NO_DIRECTION = 2 ** -40;

/** Within this fraction, that direction has too few digits to clear the far end of the primitive. */
const ROUGH_DIRECTION = 2 ** -16;

const OUT_OF_PLANE: Vec3 = [0, 0, 1];
const UP: Vec3 = [0, 1, 0];

/** A capsule, or a sphere if its ends coincide, and how it lies against one primitive. Made to be reused. */
export class Capsule {
  readonly a = blankVector();
  readonly b = blankVector();
  radius = NaN;
  dimensions: Dimensions = 3;

  // The results of `measure`.
  readonly closest = new SegmentDistance();
  /** Of length 1, from the primitive toward the capsule. */
  readonly normal = blankVector();
  /** How far the capsule is clear of the primitive along `normal`. It is negative if they overlap. */
  gap = NaN;
  /** The largest coordinate of the capsule's ends and of the primitive. */
  extent = NaN;
  private ownExtent = NaN;

  read(query: SphereQuery | CapsuleQuery, dimensions: Dimensions): void {
    if (query.type === 'sphere') {
      copyVector(readVector(query.center, dimensions, "The sphere's center", this.a), this.b);
    } else {
      readVector(query.a, dimensions, "The capsule's a", this.a);
      readVector(query.b, dimensions, "The capsule's b", this.b);
    }
    this.radius = readRadius(query.radius, query.type);
    this.dimensions = dimensions;
    this.ownExtent = Math.max(maxNorm(this.a), maxNorm(this.b));
  }

  /** @param isMirrored Whether the triangle's front is the side from which its corners run clockwise. */
  measure(corners: Corners, isMirrored: boolean): void {
    const { a, b, closest, normal } = this;
    closest.measure(a, b, corners);
    this.extent = Math.max(this.ownExtent, extentOfCorners(corners));
    if (closest.distance <= NO_DIRECTION * this.extent + SMALLEST_LENGTH)
      return this.findWayOut(corners, isMirrored);

    const { onSegment, onPrimitive } = closest;
    if (closest.isOnFace) {
      faceNormal(corners, normal);
      if (supportOf(corners, onSegment, normal) > 0) flip(normal);
    } else {
      for (let axis = 0; axis < 3; axis++) normal[axis] = onSegment[axis] - onPrimitive[axis];
      normalize(normal);
    }
    this.gap = this.gapAlong(normal, corners);
    if (!(closest.distance > ROUGH_DIRECTION * this.extent && this.gap > -this.radius))
      this.refineNormal(corners);
  }

  /** How far the capsule is clear of a primitive along a unit vector. It is never more than their distance. */
  gapAlong(normal: Vec3, corners: Corners): number {
    const support = Math.max(
      supportOf(corners, this.a, normal),
      supportOf(corners, this.b, normal),
    );
    return -support - this.radius;
  }

  /** The true normal gives the widest gap. It is square to the face, or to an edge or the axis that it meets. */
  private refineNormal(corners: Corners): void {
    const rough: Vec3 = [...this.normal];
    const axis = subtract(this.b, this.a);
    const edges = edgesOf(corners);
    if (this.dimensions === 3) this.tryBothWays(faceNormal(corners, blankVector()), corners, 0);
    for (const edge of [...edges, axis]) {
      this.tryBothWays(cross(cross(edge, rough), edge), corners, 0);
      if (this.dimensions === 3) this.tryBothWays(cross(edge, axis), corners, 0);
    }
  }

  /** Takes a direction, or its opposite, as the normal if it widens the gap by more than `margin`. */
  private tryBothWays(direction: Vec3, corners: Corners, margin: number): void {
    const unit = normalize([direction[0], direction[1], direction[2]]);
    for (let side = 0; side < 2; side++, flip(unit)) {
      const gap = this.gapAlong(unit, corners);
      if (Number.isNaN(gap) || gap <= this.gap + margin) continue;
      this.gap = gap;
      copyVector(unit, this.normal);
    }
  }

  /**
   * For an axis that lies on the primitive or passes through it. A triangle is left along its normal,
   * because a shorter way, past one of its edges, would mostly lead into its neighbour.
   */
  private findWayOut(corners: Corners, isMirrored: boolean): void {
    const axis = subtract(this.b, this.a);
    const edges = edgesOf(corners);
    const front = faceNormal(corners, blankVector());
    if (isMirrored) flip(front);
    let ways: Vec3[];
    if (this.dimensions === 2) ways = [...edges, axis].map((edge) => cross(edge, OUT_OF_PLANE));
    else if (hasArea(corners) && !Number.isNaN(front[0])) ways = [front];
    else ways = [...edges, axis].flatMap((edge) => [cross(edge, axis), cross(edge, OUT_OF_PLANE)]);

    this.gap = -Infinity;
    // The margin keeps rounding from choosing the back of a face over its front.
    for (const way of ways[0] === front ? ways : [...ways, UP])
      this.tryBothWays(way, corners, DISTANCE_ERROR * this.extent);
  }
}

const edgesOf = (corners: Corners): Vec3[] =>
  corners.map((corner, at) => subtract(corners[(at + 1) % 3], corner));
