/** The items of a batch from `start` to just before `end`. */
export interface Range {
  start: number;
  end: number;
}

/** Enough ranges that the workers finish together, each long enough to outweigh its messages. */
const RANGES_PER_WORKER = 8;
const FEWEST_ITEMS = 2 ** 12;
const MOST_ITEMS = 2 ** 16;

/** An empty batch has one empty range, so that its result has the usual columns. */
export function splitIntoRanges(count: number, workers: number): Range[] {
  const even = Math.ceil(count / (workers * RANGES_PER_WORKER));
  const size = Math.min(Math.max(even, FEWEST_ITEMS), MOST_ITEMS);
  return Array.from({ length: Math.ceil(count / size) || 1 }, (_, index) => ({
    start: index * size,
    end: Math.min((index + 1) * size, count),
  }));
}

/** Joins records of typed arrays, name by name. */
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

/** A worker counts a bad ray or point from the start of its own range. */
export function renumbered(error: unknown, { start }: Range): unknown {
  if (!(error instanceof Error)) return error;
  error.message = error.message.replace(/\d+(?= of the batch)/, (at) => String(start + Number(at)));
  return error;
}
