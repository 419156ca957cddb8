/** A length and its unit, if that is known. A verdict is often quoted alone, so it carries the unit. */
export const withUnit = (length: number | string, unit: string | null): string =>
  unit ? `${length} ${unit}` : String(length);
