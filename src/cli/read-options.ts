import { LENGTH_UNITS, type LengthUnit } from 'boxwood-bvh/analysis';
import { InvalidArgumentError, Option } from 'commander';
import { unitNamed } from './length-options.js';

/** An option that gives a unit to `what`, such as "the file". */
export function unitOption(flag: string, what: string): Option {
  const choices = LENGTH_UNITS.join(', ');
  const parse = (text: string): LengthUnit => {
    const unit = unitNamed(text);
    if (unit) return unit;
    throw new InvalidArgumentError(`Choose from ${choices}.`);
  };
  const description = `the unit of ${what}, if it states none: ${choices}`;
  return new Option(`${flag} <unit>`, description).argParser(parse);
}

export function chordErrorOption(): Option {
  const parse = (text: string): number => {
    if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
    throw new InvalidArgumentError('It must be a number of millimetres above 0, such as 0.005.');
  };
  const description = 'how finely STEP and IGES are tessellated (default: 0.01)';
  return new Option('--chord-error <mm>', description).argParser(parse);
}
