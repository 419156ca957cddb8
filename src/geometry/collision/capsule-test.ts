import type { RealVector } from '../arithmetic/arithmetic.js';
import { exactly } from '../arithmetic/exactly.js';
import { Overlap, type Box } from '../box.js';
import type { Corners } from '../corners.js';
import { isWithinExactly } from '../exact-distance.js';
import { DISTANCE_ERROR, SMALLEST_LENGTH, TIE_FACTOR } from '../filter-bounds.js';
import { segment, type CapsuleQuery, type SphereQuery } from '../queries.js';
import { regionOfCorners } from '../region.js';
import { RegionTest } from '../region-test.js';
import type { ShapeTest } from '../shape-test.js';
import { equal, type Dimensions, type Vec3 } from '../vector.js';
import { Capsule } from './capsule.js';
import { SweptVolume } from './swept-volume.js';

/** Tests boxes and primitives against a solid capsule: in float64 where that is proof, else exactly. */
export class CapsuleTest implements ShapeTest {
  /** After `meets` has returned true, this holds the contact with that primitive. */
  readonly capsule = new Capsule();
  /** A capsule is the volume that a sphere sweeps from one of its ends to the other. */
  readonly cullingShape = new SweptVolume();
  private readonly axis = segment(this.capsule.a, this.capsule.b);

  read(query: SphereQuery | CapsuleQuery, dimensions: Dimensions): this {
    const { capsule, cullingShape } = this;
    capsule.read(query, dimensions);
    cullingShape.path.read(this.axis, 3);
    cullingShape.radius = capsule.radius;
    cullingShape.length = cullingShape.path.length * TIE_FACTOR;
    return this;
  }

  locate(box: Box): Overlap {
    return this.cullingShape.entryDistance(box) <= this.cullingShape.length
      ? Overlap.Crossing
      : Overlap.Outside;
  }

  /**
   * The closest points bound the distance from above, and the gap along the normal bounds it from
   * below. Neither bound depends on the closest points being accurate.
   */
  meets(corners: Corners, isMirrored = false): boolean {
    const { capsule } = this;
    const { radius, closest } = capsule;
    capsule.measure(corners, isMirrored);
    if (closest.distance + closest.error < radius) return true;
    const error = DISTANCE_ERROR * (3 * capsule.extent + radius);
    if (capsule.gap > error + SMALLEST_LENGTH) return false;
    return this.meetsExactly(corners);
  }

  /** The closest points include an end or a corner, lie within two edges, or are where the axis crosses. */
  private meetsExactly(corners: Corners): boolean {
    const { a, b, radius, dimensions } = this.capsule;
    if (isWithinExactly(a, corners, radius)) return true;
    if (equal(a, b)) return false;
    const axis: Corners = [a, b, b];
    return (
      isWithinExactly(b, corners, radius) ||
      corners.some((corner) => isWithinExactly(corner, axis, radius)) ||
      corners.some((corner, at) => passWithin(a, b, corner, corners[(at + 1) % 3], radius)) ||
      new RegionTest(regionOfCorners(axis, dimensions)).meets(corners)
    );
  }
}

/** Whether the lines of two segments are closest within both segments, and within a distance there. */
function passWithin(a: Vec3, b: Vec3, start: Vec3, end: Vec3, distance: number): boolean {
  return exactly((math) => {
    const u = math.between(a, b);
    const v = math.between(start, end);
    const w = math.between(a, start);
    const normal = math.cross(u, v);
    const squared = math.dot(normal, normal);
    const isWithinSegment = (other: RealVector): boolean => {
      const along = math.dot(math.cross(w, other), normal);
      return math.sign(along) > 0 && math.sign(math.subtract(squared, along)) > 0;
    };
    if (!isWithinSegment(u) || !isWithinSegment(v)) return false;
    const height = math.dot(w, normal);
    const limit = math.of(distance);
    return (
      math.compare(
        [math.multiply(height, height), squared],
        [math.multiply(limit, limit), math.of(1)],
      ) <= 0
    );
  });
}
