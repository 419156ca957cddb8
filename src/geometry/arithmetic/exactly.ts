import type { Arithmetic } from './arithmetic.js';
import { BigArithmetic } from './big-arithmetic.js';
import { DoubleDouble } from './double-double.js';

const doubleDouble = new DoubleDouble();

/**
 * Runs a computation in double-double arithmetic and, only if that cannot prove the result, again in
 * BigInt. The computation may therefore run twice, and it must not call `exactly` itself.
 */
export function exactly<Result>(compute: (math: Arithmetic) => Result): Result {
  doubleDouble.reset();
  const result = compute(doubleDouble);
  return doubleDouble.isInDoubt ? compute(new BigArithmetic()) : result;
}
