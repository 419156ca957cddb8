/** A value at each of many points. One that is not finite could not be measured. */
export interface Field {
  /** Three numbers for each point. */
  points: Float64Array;
  values: Float64Array;
  /** The area that each point stands for; 1 in a point cloud. */
  weights: Float64Array;
}

/**
 * Weighted statistics of the finite values. If there are none, all are NaN and the indices are -1.
 */
export interface Distribution {
  min: number;
  max: number;
  mean: number;
  rms: number;
  standardDeviation: number;
  /** Where in the field the least and the greatest value are. */
  minAt: number;
  maxAt: number;
}

type Weighted = Pick<Field, 'values' | 'weights'>;

export function distributionOf({ values, weights }: Weighted): Distribution {
  let [minAt, maxAt, total, sum, squares] = [-1, -1, 0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (!Number.isFinite(value)) continue;
    if (minAt < 0 || value < values[minAt]) minAt = at;
    if (maxAt < 0 || value > values[maxAt]) maxAt = at;
    total += weights[at];
    sum += weights[at] * value;
    squares += weights[at] * value * value;
  }
  const [min, max] = [values[minAt] ?? NaN, values[maxAt] ?? NaN];
  const mean = sum / total;
  // A second pass keeps the digits that subtracting the squared mean would cancel.
  let spread = 0;
  for (let at = 0; at < values.length; at++) {
    if (Number.isFinite(values[at])) spread += weights[at] * (values[at] - mean) ** 2;
  }
  const [rms, standardDeviation] = [Math.sqrt(squares / total), Math.sqrt(spread / total)];
  return { min, max, mean, rms, standardDeviation, minAt, maxAt };
}

/** The share of the whole weight whose value passes a test. */
export function shareWhere(
  { values, weights }: Weighted,
  test: (value: number) => boolean,
): number {
  let [passed, total] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    total += weights[at];
    if (test(values[at])) passed += weights[at];
  }
  return passed / total;
}

/** The weight in each of `bins` equal steps from `min` to `max`. The end bins take what is beyond. */
export function histogram(
  { values, weights }: Weighted,
  min: number,
  max: number,
  bins: number,
): Float64Array {
  const totals = new Float64Array(bins);
  const scale = max > min ? bins / (max - min) : 0;
  for (let at = 0; at < values.length; at++) {
    if (!Number.isFinite(values[at])) continue;
    const bin = Math.floor((values[at] - min) * scale);
    totals[Math.min(Math.max(bin, 0), bins - 1)] += weights[at];
  }
  return totals;
}
