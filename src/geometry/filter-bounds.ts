// The error bounds of the float64 tests that the kernel repeats. Its compiler reads this file too.

/** A `t` that the filter accepts is within this fraction of the true one: 2⁻²⁶. */
export const HIT_TOLERANCE: number = 1.4901161193847656e-8;

/** Two distances within this factor of each other may be in either order. */
export const TIE_FACTOR: number = 1 + 4 * HIT_TOLERANCE;

/** A determinant of rounded differences is off by 8 roundoffs in each of 6 terms, at most. */
export const DETERMINANT_ERROR: number = 32 * Number.EPSILON;

/** Covers underflow in a determinant. */
export const DETERMINANT_FLOOR: number = 1e-240;

/**
 * The normal of a triangle this many times longer than wide, 2²⁴, has lost half its digits. Its
 * edges alone then give the distance as well as its face could.
 */
export const SLIVER_ASPECT: number = 16777216;

/** The relative error of a distance, for each unit of a triangle's aspect: 64 roundoffs. */
export const DISTANCE_ERROR: number = 32 * Number.EPSILON;

/** Below this length, 2⁻²⁰⁰, fourth powers underflow. */
export const SMALLEST_LENGTH: number = 6.223015277861142e-61;
