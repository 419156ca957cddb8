import { NOT_FINITE } from '../input/text-scanner.js';

/** How a table of text separates its fields. */
export interface Dialect {
  separator: string;
  split(line: string): string[];
}

const DECIMAL = /^[+-]?(\d+(\.\d*|,\d+)?|[.,]\d+)(e[+-]?\d+)?$/i;

function delimited(separator: string): Dialect {
  const outsideQuotes = new RegExp(`${separator}(?=(?:[^"]*"[^"]*")*[^"]*$)`);
  const split = (line: string): string[] =>
    line.includes('"')
      ? line.split(outsideQuotes).map(unquote)
      : line.split(separator).map((field) => field.trim());
  return { separator, split };
}

const unquote = (field: string): string => field.replace(/^\s*"|"\s*$/g, '').trim();

const SPACED: Dialect = {
  separator: ' ',
  split: (line) =>
    line.includes('"') ? (line.match(/"[^"]*"|\S+/g) ?? []).map(unquote) : line.trim().split(/\s+/),
};

/** Of two that fit equally well, the earlier is chosen. Commas are last, as they may be decimal. */
const DIALECTS = [delimited(';'), delimited('\t'), SPACED, delimited(',')];

/** The value of a field with either decimal sign, or undefined if it is not a number. */
export function numberIn(field = ''): number | undefined {
  if (DECIMAL.test(field)) return Number(field.includes(',') ? field.replace(',', '.') : field);
  return NOT_FINITE.test(field) ? NaN : undefined;
}

export const isNumber = (field?: string): boolean => numberIn(field) !== undefined;

/** A number with separators between groups of three digits. */
const GROUPED_NUMBER = /^[+-]?\d{1,3}([,.'’\s]\d{3})+([.,]\d+)?$/;

export const looksNumeric = (field: string): boolean =>
  isNumber(field) || GROUPED_NUMBER.test(field);

/** The dialect that finds the most numbers in rows of at least three. */
export function chooseDialect(lines: string[]): Dialect {
  const scores = DIALECTS.map((dialect) =>
    lines
      .map((line) => dialect.split(line).filter(looksNumeric).length)
      .reduce((sum, count) => sum + (count >= 3 ? count : 0), 0),
  );
  return DIALECTS[scores.indexOf(Math.max(...scores))];
}
