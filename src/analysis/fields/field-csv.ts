import type { Field } from './distribution.js';

const ROWS_PER_PIECE = 2 ** 14;

/**
 * A field as CSV with the columns x, y, z, the value and the weight, in full precision. It comes in
 * pieces, since millions of rows would not fit one string. What was not measured is left blank.
 *
 * @example
 * const file = new Blob([...fieldToCsv(result, 'deviation')]);
 */
export function* fieldToCsv(
  { points, values, weights }: Field,
  quantity: 'deviation' | 'thickness',
): Generator<string> {
  yield `x,y,z,${quantity},weight\n`;
  for (let start = 0; start < values.length; start += ROWS_PER_PIECE) {
    const rows: string[] = [];
    for (let at = start; at < Math.min(start + ROWS_PER_PIECE, values.length); at++) {
      const value = Number.isFinite(values[at]) ? values[at] : '';
      rows.push(`${points.subarray(3 * at, 3 * at + 3).join()},${value},${weights[at]}\n`);
    }
    yield rows.join('');
  }
}
