import { blankCorners, type Corners } from '../corners.js';
import { SMALLEST_LENGTH } from '../filter-bounds.js';
import type { CapsuleQuery, SphereQuery } from '../queries.js';
import {
  MAX_COORDINATE,
  advance,
  copyVector,
  cross,
  equal,
  normalize,
  type Dimensions,
  type Vec3,
} from '../vector.js';
import { Capsule } from './capsule.js';
import { GRAZING_DEPTH, MIN_THICKNESS, MovingShape, squareToPath } from './moving-shape.js';
import { SphereImpact } from './sphere-impact.js';

/**
 * A capsule meets a triangle when a sphere at one of its ends meets the prism that the triangle sweeps
 * backward along the capsule's axis. For a sphere, that prism is the triangle itself.
 */
export class MovingCapsule extends MovingShape {
  private readonly capsule = new Capsule();
  readonly normal = this.capsule.normal;
  private radius = NaN;
  /** The axes of a frame in which the capsule moves along z. */
  private readonly frame = blankCorners();
  /** The prism's two ends, in that frame: the triangle as seen from each end of the capsule. */
  private readonly fromA = blankCorners();
  private readonly fromB = blankCorners();
  private readonly impact = new SphereImpact();

  read(query: SphereQuery | CapsuleQuery, dimensions: Dimensions): this {
    const { capsule, frame, volume, direction } = this;
    capsule.read(query, dimensions);
    if (capsule.radius > MAX_COORDINATE)
      throw new RangeError(`The radius is ${capsule.radius}: a sweep needs a finite one`);
    this.radius = volume.radius = capsule.radius;
    for (let axis = 0; axis < 3; axis++) {
      volume.position[axis] = (capsule.a[axis] + capsule.b[axis]) / 2;
      volume.halfAxis[axis] = (capsule.b[axis] - capsule.a[axis]) / 2;
      volume.halfSize[axis] = 0;
    }
    // For a direction along an axis the frame is exact, and in 2D one of its axes is z.
    const isSteep = Math.abs(direction[2]) > 0.7;
    copyVector(normalize(cross(direction, isSteep ? [1, 0, 0] : [0, 0, 1])), frame[0]);
    copyVector(cross(direction, frame[0]), frame[1]);
    copyVector(direction, frame[2]);
    return this;
  }

  protected thicken(): void {
    this.capsule.radius = Math.max(this.radius, MIN_THICKNESS * this.extent + SMALLEST_LENGTH);
  }

  measure(corners: Corners, isMirrored: boolean): number {
    this.capsule.measure(corners, isMirrored);
    return this.capsule.gap;
  }

  gapAlong(normal: Vec3, corners: Corners): number {
    return this.capsule.gapAlong(normal, corners);
  }

  thicknessAlong(): number {
    return this.capsule.radius;
  }

  findImpact(corners: Corners): number {
    const { capsule, impact, fromA, fromB, frame, normal } = this;
    impact.radius = capsule.radius;
    impact.outerRadius = capsule.radius + (GRAZING_DEPTH / 2) * this.extent;
    impact.distance = Infinity;
    this.tryTriangle(corners, capsule.a, fromA);
    if (!equal(capsule.a, capsule.b)) {
      this.tryTriangle(corners, capsule.b, fromB);
      for (let at = 0; at < 3; at++) {
        impact.tryFace(fromA[at], fromA[at === 2 ? 0 : at + 1], fromB[at], false);
        impact.tryEdge(fromA[at], fromB[at]);
      }
    }
    if (impact.distance === Infinity) return Infinity;
    const local = impact.normal;
    for (let axis = 0; axis < 3; axis++) {
      normal[axis] =
        local[0] * frame[0][axis] + local[1] * frame[1][axis] + local[2] * frame[2][axis];
    }
    normalize(normal);
    const isGrazing =
      impact.normal[2] > -0.5 &&
      this.gapAlong(squareToPath(normal, this.direction), corners) >= -GRAZING_DEPTH * this.extent;
    return isGrazing ? Infinity : impact.distance;
  }

  contactPoint(corners: Corners, distance: number): Vec3 {
    const { a, b, closest } = this.capsule;
    closest.measure(
      advance(a, this.direction, distance),
      advance(b, this.direction, distance),
      corners,
    );
    return closest.onPrimitive;
  }

  /** Writes the triangle, as seen from one end of the capsule, to `seen`, and tries its features. */
  private tryTriangle(corners: Corners, end: Vec3, seen: Corners): void {
    const { frame, impact } = this;
    for (let at = 0; at < 3; at++) {
      const x = corners[at][0] - end[0];
      const y = corners[at][1] - end[1];
      const z = corners[at][2] - end[2];
      for (let axis = 0; axis < 3; axis++)
        seen[at][axis] = x * frame[axis][0] + y * frame[axis][1] + z * frame[axis][2];
    }
    impact.tryFace(seen[0], seen[1], seen[2], true);
    for (let at = 0; at < 3; at++) {
      impact.tryEdge(seen[at], seen[at === 2 ? 0 : at + 1]);
      impact.tryCorner(seen[at]);
    }
  }
}
