import { transfer } from 'comlink';

/** The items of a batch from `start` to just before `end`. */
export interface Range {
  start: number;
  end: number;
}

/** Enough ranges that the workers finish together, each long enough to outweigh its messages. */
const RANGES_PER_WORKER = 8;
const MIN_ITEMS = 2 ** 12;
const MAX_ITEMS = 2 ** 16;

/** An empty batch has one empty range, so that its result has the usual columns. */
export function splitIntoRanges(count: number, workers: number): Range[] {
  const even = Math.ceil(count / (workers * RANGES_PER_WORKER));
  const size = Math.min(Math.max(even, MIN_ITEMS), MAX_ITEMS);
  return Array.from({ length: Math.ceil(count / size) || 1 }, (_, index) => ({
    start: index * size,
    end: Math.min((index + 1) * size, count),
  }));
}

/** A copy of one range of the items. As an argument of a call, it is moved to the worker. */
export function sliceRange(
  numbers: ArrayLike<number>,
  stride: number,
  { start, end }: Range,
): Float64Array {
  const copy = new Float64Array(stride * (end - start));
  for (let at = 0; at < copy.length; at++) copy[at] = numbers[stride * start + at];
  return transfer(copy, [copy.buffer]);
}

/** Concatenates the results of the ranges. Each result is an object of typed arrays. */
export function joinColumns<Columns extends object>(pieces: Columns[]): Columns {
  const join = (name: string): [string, Float64Array] => {
    const arrays = pieces.map((piece) => (piece as Record<string, Float64Array>)[name]);
    const Column = arrays[0].constructor as Float64ArrayConstructor;
    const column = new Column(arrays.reduce((sum, { length }) => sum + length, 0));
    let filled = 0;
    for (const array of arrays) {
      column.set(array, filled);
      filled += array.length;
    }
    return [name, column];
  };
  return Object.fromEntries(Object.keys(pieces[0]).map(join)) as Columns;
}
