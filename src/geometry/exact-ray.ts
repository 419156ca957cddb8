import type { Corners } from './corners.js';
import {
  compareFractions,
  exactCross,
  exactDot,
  exactSubtract,
  signOf,
  toIntegers,
  toNumber,
  type ExactVector,
  type Fraction,
} from './exact-arithmetic.js';
import type { Ray } from './ray.js';
import { regionOfCorners, regionOfRay } from './region.js';
import { RegionTest } from './region-test.js';
import { dominantAxis, type Dimensions, type Vec3 } from './vector.js';

/** The values of t between which a ray lies in a primitive. They differ only if it runs along it. */
export interface RayInterval {
  entry: Fraction;
  exit: Fraction;
  /** As in `Ray`, or 0 if the ray sees no side of the primitive. */
  facing: number;
}

/** Answers exactly what `Ray.intersectTriangle` leaves undecided. Lives for one query. */
export class ExactRay {
  private parallelTest: RegionTest | null = null;

  constructor(
    private readonly ray: Ray,
    private readonly dimensions: Dimensions,
  ) {}

  interval(corners: Corners): RayInterval | null {
    const hasNoSide = this.dimensions === 2 || corners[1].every((x, at) => x === corners[2][at]);
    if (hasNoSide) return this.parallelInterval(corners);

    const { origin, step, others } = this.integers(corners);
    const [a, b, c] = others;
    const ab = exactSubtract(b, a);
    const ac = exactSubtract(c, a);
    const p = exactCross(step, ac);
    const determinant = exactDot(ab, p);
    if (determinant === 0n) return this.parallelInterval(corners);

    const ao = exactSubtract(origin, a);
    const q = exactCross(ao, ab);
    const weightB = exactDot(ao, p);
    const weightC = exactDot(step, q);
    const height = exactDot(ac, q);
    const facing = signOf(determinant);
    const mustAgree = [determinant - weightB - weightC, weightB, weightC, height];
    if (this.ray.isSegment) mustAgree.push(determinant - height);
    if (mustAgree.some((value) => signOf(value) === -facing)) return null;
    const t: Fraction = facing > 0 ? [height, determinant] : [-height, -determinant];
    return { entry: t, exit: t, facing };
  }

  pointAt([numerator, denominator]: Fraction): Vec3 {
    const { origin, step, unit } = this.integers([]);
    return origin.map((start, axis) =>
      toNumber([start * denominator + step[axis] * numerator, denominator * unit]),
    ) as Vec3;
  }

  private parallelInterval(corners: Corners): RayInterval | null {
    const { ray, dimensions } = this;
    this.parallelTest ??= new RegionTest(
      ray.isSegment
        ? regionOfCorners([ray.origin, ray.end, ray.end], dimensions)
        : regionOfRay(ray.origin, [[0, 0, 0], ray.step], dimensions),
    );
    if (!this.parallelTest.meets(corners)) return null;

    const { origin, step, unit } = this.integers([]);
    const axis = dominantAxis(ray.step);
    const sign = BigInt(signOf(step[axis]));
    const ends = this.parallelTest
      .clip(corners)
      .map(({ position, weight }): Fraction => {
        if (sign === 0n) return [0n, 1n];
        return [sign * (position[axis] * unit - origin[axis] * weight), sign * step[axis] * weight];
      })
      .sort(compareFractions);
    return { entry: ends[0], exit: ends[ends.length - 1], facing: 0 };
  }

  /** The ray and other points, over one denominator. */
  private integers(points: Vec3[]): {
    origin: ExactVector;
    step: ExactVector;
    others: ExactVector[];
    unit: bigint;
  } {
    const { ray } = this;
    const { integers, unit } = toIntegers([
      ray.origin,
      ray.isSegment ? ray.end : ray.step,
      ...points,
    ]);
    const [origin, second, ...others] = integers;
    return { origin, step: ray.isSegment ? exactSubtract(second, origin) : second, others, unit };
  }
}
