import type { LengthUnit } from '../../analysis/length-unit.js';
import { numberIn, type Dialect } from './dialect.js';

/** The indices of the three columns of each quantity. Those that a file lacks are empty. */
export interface Columns {
  position: number[];
  normal: number[];
  color: number[];
  /** What the header gives for x, y and z, as in "x (mm)". */
  units?: (LengthUnit | undefined)[];
}

const axes = (pattern: (axis: string, index: number) => string): RegExp[] =>
  ['x', 'y', 'z'].map((axis, index) => new RegExp(`^(${pattern(axis, index)})$`));

const SURVEY_NAMES = ['e|east|easting', 'n|north|northing', 'h|height|elev|elevation|altitude'];
const POSITION_WORD = '(pos|position|point|coord|coordinate)';

/** Names in lower case, with only their letters and digits. */
const NAMES = {
  position: axes((axis, index) => `${POSITION_WORD}?${axis}${POSITION_WORD}?|points${index}`),
  survey: axes((axis, index) => `${axis}|${SURVEY_NAMES[index]}`),
  normal: axes((axis, index) => `(n|normal)${axis}|normals${index}|${'ijk'[index]}`),
  color: axes((_, index) => ['rf?|red', 'gf?|green', 'bf?|blue'][index]),
};

const UNIT_SUFFIX = /[([_/ ]\s*(µm|um|mm|cm|m|km|in|inch|ft)\s*[)\]]?$/;
const UNIT_SPELLINGS: Record<string, LengthUnit> = { um: 'µm', inch: 'in' };

/** The names in a header line, which may be written as a comment. */
export function namesIn(line: string, dialect: Dialect): string[] {
  const text = line.replace(/^\s*(#|\/\/|%)+ */, '').replace(/ +(?=[([])/g, '');
  return dialect.split(text.toLowerCase());
}

/** The columns that a header names, or undefined if it does not name all three coordinates. */
export function namedColumns(names: string[]): Columns | undefined {
  const bare = names.map((name) => name.replace(UNIT_SUFFIX, '').replace(/\(.*\)|[^a-z\d]/g, ''));
  const find = (patterns: RegExp[]): number[] | undefined => {
    const columns = patterns.map((pattern) => bare.findIndex((name) => pattern.test(name)));
    return columns.includes(-1) ? undefined : columns;
  };
  const position = find(NAMES.position) ?? find(NAMES.survey);
  if (!position) return undefined;
  const units = position.map((column) => {
    const unit = UNIT_SUFFIX.exec(names[column])?.[1] as LengthUnit | undefined;
    return unit && (UNIT_SPELLINGS[unit] ?? unit);
  });
  return { position, normal: find(NAMES.normal) ?? [], color: find(NAMES.color) ?? [], units };
}

/** A normal that was written with two decimals has a length this near to 1. */
const UNIT_LENGTH_TOLERANCE = 0.02;

/**
 * The columns of a table without a header, judged by its values. The first three numbers are the
 * position. After them, unit vectors are normals, and bytes or fractions are colours.
 * @param numeric The columns that hold numbers.
 */
export function guessColumns(rows: string[][], numeric: number[]): Columns {
  const valuesOf = (columns: number[]): number[][] =>
    rows.map((row) => columns.map((column) => numberIn(row[column]) || 0));
  const triplesOf = (columns: number[]): number[][] =>
    columns
      .slice(2)
      .flatMap((last, at) => (last === columns[at] + 2 ? [columns.slice(at, at + 3)] : []));
  const isNormal = (triple: number[]): boolean => {
    const lengths = valuesOf(triple).map((vector) => Math.hypot(...vector));
    const isUnit = (length: number): boolean => Math.abs(length - 1) < UNIT_LENGTH_TOLERANCE;
    return lengths.some(isUnit) && lengths.every((length) => length === 0 || isUnit(length));
  };
  const isColor = (triple: number[]): boolean => {
    const values = valuesOf(triple).flat();
    return (
      values.every((value) => value === (value & 255)) || values.every((v) => v >= 0 && v <= 1)
    );
  };

  const rest = numeric.slice(3);
  const normal = triplesOf(rest).findLast(isNormal) ?? [];
  const colors = triplesOf(rest.filter((column) => !normal.includes(column))).filter(isColor);
  // A fourth byte is an intensity before the colour, unless it is an opaque alpha after it.
  const endsInAlpha = colors.length > 1 && valuesOf(colors[1]).every((row) => row[2] === 255);
  const color = colors[endsInAlpha ? 0 : 1] ?? colors[0] ?? [];
  return { position: numeric.slice(0, 3), normal, color };
}
