// Every float64 is an integer over a power of two, so BigInt computes with it without rounding.
// This is about a hundred times slower than floating point, and serves only what filters leave.

import type { Vec3 } from './vector.js';

export type ExactVector = [x: bigint, y: bigint, z: bigint];

/** The denominator is positive. */
export type Fraction = [numerator: bigint, denominator: bigint];

export function checkFinite(value: number): void {
  if (Number.isFinite(value)) return;
  throw new RangeError(
    `A coordinate is now ${value}: the mesh's arrays have changed or been transferred`,
  );
}

/** The vectors as integers over one common denominator, `unit`. */
export function toIntegers(vectors: Vec3[]): { integers: ExactVector[]; unit: bigint } {
  let smallest = Infinity;
  for (const vector of vectors) {
    for (const value of vector) {
      checkFinite(value);
      if (!Number.isInteger(value)) smallest = Math.min(smallest, Math.abs(value));
    }
  }
  // 52 bits follow the leading one; one more in case the logarithm rounds up.
  const shift = smallest === Infinity ? 0 : 53 - Math.floor(Math.log2(smallest));
  const scale = 2 ** shift;
  const scaled = (value: number): bigint =>
    Number.isFinite(value * scale) ? BigInt(value * scale) : shiftBeyondFloats(value, shift);
  return {
    integers: vectors.map((vector) => [scaled(vector[0]), scaled(vector[1]), scaled(vector[2])]),
    unit: 1n << BigInt(shift),
  };
}

function shiftBeyondFloats(value: number, shift: number): bigint {
  for (; !Number.isInteger(value); shift--) value *= 2;
  return BigInt(value) << BigInt(shift);
}

/** Up to three more than the number of binary digits. */
const roughBitLength = (value: bigint): number =>
  4 * (value < 0n ? -value : value).toString(16).length;

/** The nearest float64. A subnormal result may be off by one unit in the last place. */
export function toNumber([numerator, denominator]: Fraction): number {
  if (numerator === 0n) return 0;
  const shift = 72 + roughBitLength(denominator) - roughBitLength(numerator);
  const dividend = shift > 0 ? numerator << BigInt(shift) : numerator;
  const divisor = shift > 0 ? denominator : denominator << BigInt(-shift);
  // Half a unit stands for any remainder, so that truncation cannot make a tie in the rounding.
  const quotient = Number(2n * (dividend / divisor) + BigInt(signOf(dividend % divisor))) / 2;
  // In two steps, since 2 ** -shift alone could underflow.
  const half = shift >> 1;
  return quotient * 2 ** -half * 2 ** (half - shift);
}

export function signOf(value: bigint): number {
  if (value === 0n) return 0;
  return value > 0n ? 1 : -1;
}

export function greatestCommonDivisor(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}

/** Rounded down. */
export function exactRoot(square: bigint): bigint {
  if (square === 0n) return 0n;
  // Newton's steps fall to the root from any start above it.
  let root = 1n << BigInt(roughBitLength(square) / 2);
  for (;;) {
    const next = (root + square / root) >> 1n;
    if (next >= root) return root;
    root = next;
  }
}

export const exactSubtract = (a: ExactVector, b: ExactVector): ExactVector => [
  a[0] - b[0],
  a[1] - b[1],
  a[2] - b[2],
];

export const exactDot = (a: ExactVector, b: ExactVector): bigint =>
  a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const exactCross = (a: ExactVector, b: ExactVector): ExactVector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
