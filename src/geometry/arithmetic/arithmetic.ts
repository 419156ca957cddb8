import type { Vec3 } from '../vector.js';

/** A number that an `Arithmetic` holds. It is an index, so that computing allocates nothing. */
export type Real = number & { readonly isReal: true };

export type RealVector = [x: Real, y: Real, z: Real];

/** The denominator is positive. */
export type Ratio = [numerator: Real, denominator: Real];

/**
 * Sums and products of float64 values, whose signs and rounded quotients are those of the exact
 * results. Write a predicate once against this class, and run it with `exactly`.
 */
export abstract class Arithmetic {
  abstract of(value: number): Real;
  /** `a - b`, without rounding. */
  abstract difference(a: number, b: number): Real;
  abstract add(a: Real, b: Real): Real;
  abstract subtract(a: Real, b: Real): Real;
  abstract multiply(a: Real, b: Real): Real;
  abstract sign(a: Real): number;
  /** Whether `a` is larger in magnitude than `b`. If they are close, either answer may be given. */
  abstract dominates(a: Real, b: Real): boolean;
  /** The float64 nearest to a ratio. */
  abstract round(ratio: Ratio): number;
  /** Sets each coordinate of `target` that is NaN to the float64 nearest to `start + t × step`. */
  abstract roundAlong(start: Vec3, step: RealVector, t: Ratio, target: Vec3): Vec3;

  vector(a: Vec3): RealVector {
    return [this.of(a[0]), this.of(a[1]), this.of(a[2])];
  }

  between(from: Vec3, to: Vec3): RealVector {
    return [
      this.difference(to[0], from[0]),
      this.difference(to[1], from[1]),
      this.difference(to[2], from[2]),
    ];
  }

  dot(a: RealVector, b: RealVector): Real {
    const xy = this.add(this.multiply(a[0], b[0]), this.multiply(a[1], b[1]));
    return this.add(xy, this.multiply(a[2], b[2]));
  }

  cross(a: RealVector, b: RealVector): RealVector {
    return [this.crossOn(0, a, b), this.crossOn(1, a, b), this.crossOn(2, a, b)];
  }

  /** One component of the cross product. */
  crossOn(axis: number, a: RealVector, b: RealVector): Real {
    const u = axis === 2 ? 0 : axis + 1;
    const v = axis === 0 ? 2 : axis - 1;
    return this.subtract(this.multiply(a[u], b[v]), this.multiply(a[v], b[u]));
  }

  dominantAxis(a: RealVector): number {
    const axis = this.dominates(a[1], a[0]) ? 1 : 0;
    return this.dominates(a[2], a[axis]) ? 2 : axis;
  }

  /** The denominator must not be zero. */
  ratio(numerator: Real, denominator: Real): Ratio {
    if (this.sign(denominator) >= 0) return [numerator, denominator];
    const zero = this.of(0);
    return [this.subtract(zero, numerator), this.subtract(zero, denominator)];
  }

  /** The sign of `a - b`. */
  compare(a: Ratio, b: Ratio): number {
    return this.sign(this.subtract(this.multiply(a[0], b[1]), this.multiply(b[0], a[1])));
  }
}
