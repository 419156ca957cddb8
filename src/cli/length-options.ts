// A length on the command line may carry a unit. Without one, the same "--min-wall 0.8" would mean
// millimetres for one file of a folder and inches for the next.

import { LENGTH_UNITS, unitFactor, type LengthUnit } from 'boxwood-bvh/analysis';
import { InvalidArgumentError } from 'commander';

interface TypedLength {
  value: number;
  unit?: LengthUnit;
}

const LENGTH_OPTIONS = ['minWall', 'weld', 'tolerance', 'maxDistance'] as const;
type LengthOption = (typeof LENGTH_OPTIONS)[number];

/** Options as they were typed, before the model's unit is known. */
export type Typed<Options> = Omit<Options, LengthOption> &
  Partial<Record<LengthOption, TypedLength>>;

/** A converted length is printed, so it is rounded, by far less than any model's resolution. */
const CONVERTED_DIGITS = 8;

/** Few keyboards have a µ. */
export const unitNamed = (text: string): LengthUnit | undefined =>
  LENGTH_UNITS.find((each) => each === text.toLowerCase().replace(/^[uμ]m$/, 'µm'));

export function parseLength(text: string): TypedLength {
  const [, digits, name] = /^(.*?)\s*(\p{L}*)$/su.exec(text.trim())!;
  const [value, unit] = [Number(digits), unitNamed(name)];
  if (digits !== '' && Number.isFinite(value) && value >= 0 && (unit || !name))
    return { value, unit };
  throw new InvalidArgumentError('It must be a number such as 0.05, or have a unit, as in 0.05mm.');
}

/** The options with their lengths in a model's unit. A length's unit is never just dropped. */
export function inModelUnit<Options>(
  options: Typed<Options>,
  { path, unit: modelUnit }: { path: string; unit?: LengthUnit },
): Options {
  const converted: Record<string, unknown> = { ...options };
  for (const name of LENGTH_OPTIONS) {
    const length = options[name];
    if (!length) continue;
    const { value, unit } = length;
    if (unit && !modelUnit) {
      throw new Error(
        `${path}: it states no unit, so give it one, or write ${value} without "${unit}"`,
      );
    }
    converted[name] =
      unit && modelUnit && unit !== modelUnit
        ? Number((value * unitFactor(unit, modelUnit)).toPrecision(CONVERTED_DIGITS))
        : value;
  }
  return converted as Options;
}
