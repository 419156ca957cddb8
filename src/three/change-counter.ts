/** Compares a sequence of values with the previous sequence, without allocating. */
export class ChangeCounter {
  /** Goes up whenever a value differs from the one that was in its place before. */
  version = 0;
  private readonly values: unknown[] = [];
  private place = 0;

  /** Starts the sequence again. */
  restart(): void {
    this.place = 0;
  }

  /** Compares and stores the next values of the sequence. */
  compare(next: unknown[]): void {
    const { values, place } = this;
    for (let at = 0; at < next.length; at++) {
      if (values[place + at] === next[at]) continue;
      values[place + at] = next[at];
      this.version++;
    }
    this.place += next.length;
  }
}
