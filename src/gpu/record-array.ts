/** A row is four words: one RGBA32UI texel, or one `vec4u`. */
export const ROW_WORDS = 4;
export const ROW_BYTES = 4 * ROW_WORDS;

/** Words from `start` up to, but not including, `end`. */
export type WordRange = [start: number, end: number];

/** Makes an empty array. `contents` says what the records are, in the plural, for error messages. */
export type RecordArrayFactory<Records extends RecordArray> = (contents: string) => Records;

/** Uploading this many unchanged words costs less than one more call to the driver. */
const MAX_GAP = 64;

function mergeRanges(ranges: WordRange[]): WordRange[] {
  const merged: WordRange[] = [];
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1] + MAX_GAP) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/**
 * Records of equal size that follow one another without gaps, and their copy on the GPU. Each
 * renderer has a subclass, which holds that copy.
 */
export abstract class RecordArray {
  words = new Uint32Array(0);
  /** The same memory as `words`. */
  floats = new Float32Array(0);
  private count = -1;
  private rowsEach = 0;

  /**
   * Makes room for `count` records, which the caller then writes. All of them go to the GPU at the
   * next draw.
   *
   * @throws RangeError if the GPU cannot hold them. Nothing has changed then.
   */
  reserve(count: number, rowsEach: number): this {
    this.words = this.allocate(count, rowsEach);
    this.floats = new Float32Array(this.words.buffer);
    this.count = count;
    this.rowsEach = rowsEach;
    return this;
  }

  /** Sends ranges that the caller has rewritten to the GPU. They may overlap, in any order. */
  markChanged(ranges: WordRange[]): void {
    if (ranges.length > 0) this.upload(mergeRanges(ranges));
  }

  /** Copies whole rows to the word `at`, and uploads only those that differ. */
  write(at: number, source: Uint32Array): void {
    const { words } = this;
    const ranges: WordRange[] = [];
    for (let from = 0; from < source.length; from++) {
      if (words[at + from] === source[from]) continue;
      const row = at + from - (from % ROW_WORDS);
      const last = ranges.at(-1);
      if (last && row <= last[1]) last[1] = row + ROW_WORDS;
      else ranges.push([row, row + ROW_WORDS]);
    }
    words.set(source, at);
    this.markChanged(ranges);
  }

  /** Replaces all the records. If there are as many as before, it uploads only what differs. */
  replace(source: Uint32Array, rowsEach: number): void {
    const count = source.length / (rowsEach * ROW_WORDS);
    if (count === this.count && rowsEach === this.rowsEach) this.write(0, source);
    else this.reserve(count, rowsEach).words.set(source);
  }

  abstract dispose(): void;

  /** Returns memory for the records, which may be the same as before, and marks it all as changed. */
  protected abstract allocate(count: number, rowsEach: number): Uint32Array<ArrayBuffer>;

  /** The ranges consist of whole rows, are in ascending order and do not overlap. */
  protected abstract upload(ranges: WordRange[]): void;
}
