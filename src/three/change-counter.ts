/** Compares a sequence of values with the previous sequence, without allocating. */
export class ChangeCounter {
  private version = 0;
  private readonly values: unknown[] = [];
  private place = 0;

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

  /** Ends the sequence. The number that it returns goes up if a value or the length has changed. */
  finish(): number {
    if (this.values.length > this.place) {
      this.values.length = this.place;
      this.version++;
    }
    this.place = 0;
    return this.version;
  }
}
