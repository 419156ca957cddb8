// Error-free transformations: the rounding error of a float64 sum or product is itself a float64.
// The kernel's compiler reads this file too.

/** 2²⁷ + 1. */
const SPLITTER: number = 134217729;

/** The first 26 bits of a value (Veltkamp). The product of two such halves is exact. */
export function highHalf(value: number): number {
  const scaled = SPLITTER * value;
  return scaled - (scaled - value);
}

/** The exact error of `sum`, which is `a + b` rounded (Knuth). */
export function sumError(a: number, b: number, sum: number): number {
  const partOfB = sum - a;
  return a - (sum - partOfB) + (b - partOfB);
}

/** The exact error of `product`, which is `a × b` rounded, unless it underflows (Dekker). */
export function productError(a: number, b: number, product: number): number {
  const aHigh = highHalf(a);
  const bHigh = highHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aLow * bLow - (product - aHigh * bHigh - aLow * bHigh - aHigh * bLow);
}
