import type { Vec3 } from 'boxwood-bvh';
import { unitFactor, type LengthUnit } from 'boxwood-bvh/analysis';
import { FileError } from 'boxwood-bvh/formats';
import { formatNumber } from '../text/format-number.js';
import type { LoadedScene, LoadOptions } from './loaded-scene.js';
import type { Model, ModelSummary } from './model.js';

type UnitFields = Pick<Model, 'statedUnit' | 'givenUnit' | 'unit' | 'chordError'>;

/** The unit of a model, the factor that brings its file to that unit, and what to tell the user. */
export function planConversion(
  name: string,
  scene: LoadedScene,
  { unit: given, isUnitOptional, convertTo }: LoadOptions,
): UnitFields & { factor: number; notices: string[] } {
  const statedUnit = scene.unit;
  if (statedUnit && given && given !== statedUnit && !isUnitOptional) {
    throw new FileError(name, `it is in ${statedUnit}, so it cannot be given the unit ${given}`);
  }
  const own = statedUnit ?? given;
  const unit: LengthUnit | undefined = own && (convertTo ?? own);
  const factor = own && unit ? unitFactor(own, unit) : 1;
  const chordError = scene.chordError && scene.chordError * factor;
  const notices = [
    own !== unit && `${name} was converted from ${own} to ${unit}.`,
    !own && convertTo && assumedUnitNotice(name, convertTo),
    chordError &&
      `${name} was tessellated with a chord error of ${formatNumber(chordError)} ${unit}.`,
  ].filter((notice) => typeof notice === 'string');
  return { statedUnit, givenUnit: given, unit, chordError, factor, notices };
}

export const assumedUnitNotice = (name: string, unit: LengthUnit): string =>
  `${name} states no unit, so its unit is taken to be ${unit}.`;

export function scaleSummary(summary: ModelSummary, factor: number): ModelSummary {
  const scaled = (point: Vec3): Vec3 => point.map((value) => value * factor) as Vec3;
  const { area, min, max } = summary;
  return { ...summary, area: area * factor ** 2, min: scaled(min), max: scaled(max) };
}
