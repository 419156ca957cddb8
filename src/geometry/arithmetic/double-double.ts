// Each number is the unevaluated sum of two float64 values (Dekker 1971), with a bound on its error.
// The bound stays at zero while every operation has been exact, as it mostly is on grids and on
// float32 coordinates. So this proves ties as well as near misses.

import type { Vec3 } from '../vector.js';
import { Arithmetic, type Ratio, type Real, type RealVector } from './arithmetic.js';
import { productError, sumError } from './error-free.js';

// A number is three values: its high part, its low part and its error bound.
const LOW = 1;
const ERROR = 2;
const SIZE = 3;

/** Past the end of this array, numbers read as NaN, which puts the result in doubt. */
const values = new Float64Array(SIZE * 2048);

/** The first number in the array. */
const ZERO = 0 as Real;

/** The rounding of a product's smaller terms adds up to less than this fraction of the product. */
const PRODUCT_ERROR = 2 ** -102;

/** Covers the rounding of an error bound itself. */
const BOUND_FACTOR = 1 + 2 ** -48;

/** Products below this may have lost digits to underflow. It is added to every inexact bound. */
const TINY = 2 ** -900;

export class DoubleDouble extends Arithmetic {
  /** Set when a sign or a rounded value could not be proven. All results are then meaningless. */
  isInDoubt = false;
  private top = SIZE;

  reset(): void {
    this.isInDoubt = false;
    this.top = SIZE;
  }

  of(value: number): Real {
    return value === 0 ? ZERO : this.store(value, 0, 0);
  }

  difference(a: number, b: number): Real {
    const high = a - b;
    return high === 0 ? ZERO : this.store(high, sumError(a, -b, high), 0);
  }

  add(a: Real, b: Real): Real {
    return a === ZERO ? b : b === ZERO ? a : this.sum(a, b, 1);
  }

  subtract(a: Real, b: Real): Real {
    return b === ZERO ? a : this.sum(a, b, -1);
  }

  multiply(a: Real, b: Real): Real {
    return a === ZERO || b === ZERO ? ZERO : this.product(a, b);
  }

  sign(a: Real): number {
    if (a === ZERO) return 0;
    if (!(Math.abs(values[a]) > 2 * values[a + ERROR])) this.isInDoubt = true;
    return values[a] > 0 ? 1 : -1;
  }

  dominates(a: Real, b: Real): boolean {
    return Math.abs(values[a]) > Math.abs(values[b]);
  }

  round(ratio: Ratio): number {
    return this.nearest(this.divide(ratio[0], ratio[1]));
  }

  roundAlong(start: Vec3, step: RealVector, t: Ratio, target: Vec3): Vec3 {
    const quotient = this.divide(t[0], t[1]);
    for (let axis = 0; axis < 3; axis++) {
      if (!Number.isNaN(target[axis])) continue;
      target[axis] = this.nearest(
        this.add(this.of(start[axis]), this.multiply(step[axis], quotient)),
      );
    }
    return target;
  }

  private sum(a: Real, b: Real, sign: number): Real {
    const bHigh = sign * values[b];
    const bLow = sign * values[b + LOW];
    const highs = values[a] + bHigh;
    const lows = values[a + LOW] + bLow;
    const carry = sumError(values[a], bHigh, highs);
    const rest = carry + lows;
    const dropped =
      Math.abs(sumError(values[a + LOW], bLow, lows)) + Math.abs(sumError(carry, lows, rest));
    const error = (values[a + ERROR] + values[b + ERROR] + dropped) * BOUND_FACTOR;
    const high = highs + rest;
    return high === 0 && error === 0 ? ZERO : this.store(high, sumError(highs, rest, high), error);
  }

  private product(a: Real, b: Real): Real {
    const aHigh = values[a];
    const bHigh = values[b];
    const highs = aHigh * bHigh;
    const carry = productError(aHigh, bHigh, highs);
    const aError = values[a + ERROR];
    const bError = values[b + ERROR];
    const areSingle = values[a + LOW] === 0 && values[b + LOW] === 0 && aError + bError === 0;
    if (areSingle && Math.abs(highs) > TINY) return this.store(highs, carry, 0);

    const rest = carry + (aHigh * values[b + LOW] + values[a + LOW] * bHigh);
    const inherited = aError * (Math.abs(bHigh) + bError) + bError * Math.abs(aHigh);
    const high = highs + rest;
    return this.store(
      high,
      rest - (high - highs),
      inherited * BOUND_FACTOR + PRODUCT_ERROR * Math.abs(highs) + TINY,
    );
  }

  /** Long division with two digits. The remainder after the first bounds the error of the second. */
  private divide(a: Real, b: Real): Real {
    const divisor = values[b];
    const first = values[a] / divisor;
    const remainder = this.subtract(a, this.multiply(b, this.of(first)));
    const slack = Math.abs(values[b + LOW]) + values[b + ERROR];
    if (!(Math.abs(divisor) > 4 * slack)) this.isInDoubt = true;
    if (remainder === ZERO) return this.of(first);

    const second = values[remainder] / divisor;
    const unaccounted =
      Math.abs(values[remainder]) * 2 ** -51 + values[remainder + ERROR] + Math.abs(second) * slack;
    const high = first + second;
    return this.store(
      high,
      sumError(first, second, high),
      (2 * unaccounted) / Math.abs(divisor) + TINY,
    );
  }

  /** Rounding is monotonic, so if both ends of the error interval round alike, all of it does. */
  private nearest(a: Real): number {
    const high = values[a];
    const error = values[a + ERROR];
    if (error === 0 && Number.isFinite(high)) return high;
    const low = values[a + LOW];
    const margin = 2 * error + Math.abs(low) * 2 ** -51;
    if (high + (low + margin) !== high + (low - margin)) this.isInDoubt = true;
    return high;
  }

  private store(high: number, low: number, error: number): Real {
    const at = this.top;
    values[at] = high;
    values[at + LOW] = low;
    // Overflow makes the low part NaN. This passes that on to the error bound.
    values[at + ERROR] = error + 0 * low;
    this.top = at + SIZE;
    return at as Real;
  }
}
