import { checkFinite, signOf, toNumber } from '../exact-arithmetic.js';
import type { Vec3 } from '../vector.js';
import { Arithmetic, type Ratio, type Real, type RealVector } from './arithmetic.js';

/** Holds each number exactly, as a BigInt times a power of two. It is slow, but never in doubt. */
export class BigArithmetic extends Arithmetic {
  private readonly integers: bigint[] = [];
  private readonly exponents: number[] = [];

  of(value: number): Real {
    checkFinite(value);
    let exponent = 0;
    for (; !Number.isInteger(value); exponent -= 32) value *= 2 ** 32;
    return this.store(BigInt(value), exponent);
  }

  difference(a: number, b: number): Real {
    return this.subtract(this.of(a), this.of(b));
  }

  add(a: Real, b: Real): Real {
    const [first, second, exponent] = this.align(a, b);
    return this.store(first + second, exponent);
  }

  subtract(a: Real, b: Real): Real {
    const [first, second, exponent] = this.align(a, b);
    return this.store(first - second, exponent);
  }

  multiply(a: Real, b: Real): Real {
    const { integers, exponents } = this;
    return this.store(integers[a] * integers[b], exponents[a] + exponents[b]);
  }

  sign(a: Real): number {
    return signOf(this.integers[a]);
  }

  dominates(a: Real, b: Real): boolean {
    const [first, second] = this.align(a, b);
    return first * first > second * second;
  }

  round(ratio: Ratio): number {
    const [numerator, denominator] = this.align(...ratio);
    return toNumber([numerator, denominator]);
  }

  roundAlong(start: Vec3, step: RealVector, [numerator, denominator]: Ratio, target: Vec3): Vec3 {
    for (let axis = 0; axis < 3; axis++) {
      if (!Number.isNaN(target[axis])) continue;
      const scaledStart = this.multiply(this.of(start[axis]), denominator);
      target[axis] = this.round([
        this.add(scaledStart, this.multiply(step[axis], numerator)),
        denominator,
      ]);
    }
    return target;
  }

  /** Returns two numbers as integers times one power of two. */
  private align(a: Real, b: Real): [first: bigint, second: bigint, exponent: number] {
    const { integers, exponents } = this;
    const exponent = Math.min(exponents[a], exponents[b]);
    const scaled = (at: Real): bigint => integers[at] << BigInt(exponents[at] - exponent);
    return [scaled(a), scaled(b), exponent];
  }

  private store(integer: bigint, exponent: number): Real {
    this.exponents.push(exponent);
    this.integers.push(integer);
    return (this.integers.length - 1) as Real;
  }
}
