/**
 * Writes a cumulative distribution to one-texel records, from `first` on. Each record's first two
 * words get its interval of [0, 1), which `sampleCdf` searches. If all weights are zero, the
 * intervals are equal.
 */
export function writeCdf(floats: Float32Array, first: number, weights: ArrayLike<number>): void {
  let total = 0;
  for (let record = 0; record < weights.length; record++) total += weights[record];
  let sum = 0;
  let start = 0;
  for (let record = 0; record < weights.length; record++) {
    sum += weights[record];
    floats[(first + record) * 4] = start;
    start = total > 0 ? sum / total : (record + 1) / weights.length;
    floats[(first + record) * 4 + 1] = start;
  }
}

export function luminance([red, green, blue]: Iterable<number>): number {
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
