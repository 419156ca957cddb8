const value = new Float64Array(1);
const valueWords = new Int32Array(value.buffer);

/** A quick 64-bit hash of numbers. It tells models apart; it would not resist a forger. */
export class ContentHash {
  private low = 1;
  private high = 2;

  add(numbers: ArrayLike<number>): void {
    let { low, high } = this;
    for (let at = 0; at < numbers.length; at++) {
      value[0] = numbers[at];
      // Each multiplication carries bits upward, and each shift brings them down again.
      low = Math.imul(low ^ valueWords[0], 0x9e3779b1) ^ (high >>> 13);
      high = Math.imul(high ^ valueWords[1], 0x85ebca6b) ^ (low >>> 15) ^ (low << 7);
    }
    this.low = low ^ numbers.length;
    this.high = high;
  }

  toString(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
  }
}
