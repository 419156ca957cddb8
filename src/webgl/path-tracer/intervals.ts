/**
 * Shares [0, 1) among one-texel records from `first` on, by weight, and writes each one's interval
 * to its first two words, where `drawRecord` looks for it. Weights that are all zero count alike.
 */
export function writeIntervals(
  floats: Float32Array,
  first: number,
  weights: ArrayLike<number>,
): void {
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
