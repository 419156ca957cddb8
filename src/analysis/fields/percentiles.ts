import type { Field } from './distribution.js';

/**
 * For each percentage, the least value that this much of the weight does not exceed. Values that
 * are not finite or have no weight are left out. If none is left, the results are NaN.
 *
 * @example
 * const [median, nearlyAll] = percentiles(deviation(design, scan), [50, 99], { absolute: true });
 */
export function percentiles(
  field: Pick<Field, 'values' | 'weights'>,
  percentages: readonly number[],
  { absolute = false }: { absolute?: boolean } = {},
): number[] {
  for (const percentage of percentages) {
    if (percentage >= 0 && percentage <= 100) continue;
    throw new RangeError(`A percentile is ${percentage}: it must be from 0 to 100`);
  }
  const values = new Float64Array(field.values.length);
  const weights = new Float64Array(values.length);
  let [count, total] = [0, 0];
  field.values.forEach((value, at) => {
    if (!Number.isFinite(value) || !(field.weights[at] > 0)) return;
    values[count] = absolute ? Math.abs(value) : value;
    total += weights[count++] = field.weights[at];
  });
  const kept = values.subarray(0, count);
  return percentages.map((percentage) => select(kept, weights, (total * percentage) / 100));
}

/** Quickselect by weight, in linear time on average. It reorders both arrays. */
function select(values: Float64Array, weights: Float64Array, target: number): number {
  const swap = (a: number, b: number): void => {
    const value = values[a];
    const weight = weights[a];
    values[a] = values[b];
    weights[a] = weights[b];
    values[b] = value;
    weights[b] = weight;
  };
  let [start, end, pivot, round] = [0, values.length, NaN, 0];
  while (start < end) {
    // The pivot's place varies, so that no regular order of the values is a slow case.
    pivot = values[start + Math.floor(((++round * 0.6180339887) % 1) * (end - start))];
    let [lessEnd, greaterStart, less, equal] = [start, end, 0, 0];
    for (let at = start; at < greaterStart;) {
      if (values[at] > pivot) swap(at, --greaterStart);
      else if (values[at] === pivot) equal += weights[at++];
      else {
        less += weights[at];
        swap(at++, lessEnd++);
      }
    }
    if (lessEnd > start && target <= less) end = lessEnd;
    else if (target <= less + equal) break;
    else [start, target] = [greaterStart, target - less - equal];
  }
  return pivot;
}

/** The middle of some numbers, or NaN if there are none. */
export function medianOf(values: Float64Array): number {
  return select(values.slice(), new Float64Array(values.length).fill(1), values.length / 2);
}
