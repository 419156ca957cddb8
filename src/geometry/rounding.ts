/** One float64 operation is off by at most this fraction of its result. */
export const ROUNDOFF = 2 ** -53;

/** Added to an error bound, it covers underflow in products of up to four coordinates. */
export const UNDERFLOW = 2 ** -800;

/**
 * A length below this fraction of the coordinates is taken to be float64 rounding error.
 * Generated spheres and cylinders have sin 2π on one side of their seam, and 0 on the other.
 */
export const RESIDUE = 2 ** -44;

/** What a float64 filter can prove about two shapes. What it cannot is decided exactly. */
export const enum FilterResult {
  Disjoint,
  Intersecting,
  Undecided,
}

/** The largest float32 that is not above `value`. */
export function float32Below(value: number): number {
  const nearest = Math.fround(value);
  if (nearest <= value) return nearest;
  // More than half a unit in the last place and less than one and a half: the neighbour.
  return Math.fround(nearest - Math.max(Math.abs(nearest) * 2 ** -24 * 1.01, 2 ** -149));
}

/** The smallest float32 that is not below `value`. */
export const float32Above = (value: number): number => -float32Below(-value);

/** Neighbouring float32 values differ by at most this fraction of their size. */
export const FLOAT32_STEP = 2 ** -23;

/** Whole numbers, halves and so on down to sixteenths are typed by people, not left by rounding. */
export const looksRounded = (value: number): boolean => !Number.isInteger(16 * value);

/** The number of digits in the shortest decimal that gives this value. */
export const significantDigits = (value: number): number =>
  value.toExponential().replace(/e.*|\D/g, '').length;
