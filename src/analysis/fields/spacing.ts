export interface SamplingOptions {
  /**
   * Faces and segments that are longer are sampled in steps of about this size. Infinity cuts none.
   * @defaultValue What gives a coarse model about 100,000 samples.
   */
  spacing?: number;
}

export const DEFAULT_SAMPLES = 100_000;
const MAX_SAMPLES = 20_000_000;

/** Returns a caller's spacing, unless it is no length or would take too many samples. */
export function checkSpacing(spacing: number, samples: number): number {
  if (!(spacing > 0)) throw new RangeError(`spacing is ${spacing}: it must be more than 0`);
  if (samples > MAX_SAMPLES) {
    throw new RangeError(`A spacing of ${spacing} would take more than ${MAX_SAMPLES} samples`);
  }
  return spacing;
}
