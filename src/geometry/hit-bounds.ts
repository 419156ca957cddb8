// The error bounds of a ray's float64 crossing. The kernel's compiler reads this file too.

/** A `t` that the filter vouches for is within this share of the true one: 2⁻²⁶. */
export const HIT_TOLERANCE: number = 1.4901161193847656e-8;

/** Two distances within this factor of each other may be in either order. */
export const TIE_FACTOR: number = 1 + 4 * HIT_TOLERANCE;

/** A determinant of rounded differences is off by 8 roundoffs in each of 6 terms, at most. */
export const DETERMINANT_ERROR: number = 32 * Number.EPSILON;

/** Covers underflow in a determinant. */
export const DETERMINANT_FLOOR: number = 1e-240;
