const MILLIMETRES = { µm: 0.001, mm: 1, cm: 10, m: 1000, km: 1e6, in: 25.4, ft: 304.8 };

export type LengthUnit = keyof typeof MILLIMETRES;

export const LENGTH_UNITS = Object.keys(MILLIMETRES) as readonly LengthUnit[];

export function checkUnit(unit: LengthUnit): LengthUnit {
  if (Object.hasOwn(MILLIMETRES, unit)) return unit;
  throw new TypeError(`unit is "${unit}": it must be one of ${LENGTH_UNITS.join(', ')}`);
}

/**
 * What to multiply a length by to convert it.
 *
 * @example
 * unitFactor('in', 'mm'); // 25.4
 */
export function unitFactor(from: LengthUnit, to: LengthUnit): number {
  return MILLIMETRES[checkUnit(from)] / MILLIMETRES[checkUnit(to)];
}
