import { Overlap, maxDistanceTo, minDistanceTo, type Box } from './box.js';
import { ClosestPoint } from './closest-point.js';
import type { Corners } from './corners.js';
import type { OverlapShape } from './culling-shape.js';
import { isWithinExactly } from './exact-distance.js';
import type { SphereQuery } from './queries.js';
import type { ShapeTest } from './shape-test.js';
import { readRadius, readVector, subtract, type Dimensions, type Vec3 } from './vector.js';

const closest = new ClosestPoint();

/** Tests boxes and primitives against a solid sphere: in float64 where that is proof, else exactly. */
export class SphereTest implements ShapeTest {
  readonly cullingShape: OverlapShape;
  private readonly center: Vec3;
  private readonly radius: number = NaN;

  constructor({ center, radius }: SphereQuery, dimensions: Dimensions) {
    this.center = readVector(center, dimensions, "The sphere's center");
    this.radius = readRadius(radius, 'sphere');
    this.cullingShape = { type: 'sphere', position: this.center, vector: [radius, radius, radius] };
  }

  locate(box: Box): Overlap {
    if (minDistanceTo(box, this.center) > this.radius) return Overlap.Outside;
    return maxDistanceTo(box, this.center) <= this.radius ? Overlap.Inside : Overlap.Crossing;
  }

  meets(corners: Corners): boolean {
    const { squaredDistance, error } = closest.measure(this.center, corners);
    const excess = Math.sqrt(squaredDistance) - this.radius;
    if (Math.abs(excess) > error) return excess < 0;

    return isWithinExactly(this.center, corners, this.radius);
  }

  meetsByClosestPoint(closestPoint: (point: Vec3) => Vec3): boolean {
    return Math.hypot(...subtract(this.center, closestPoint(this.center))) <= this.radius;
  }
}
