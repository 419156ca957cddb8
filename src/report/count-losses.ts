import type { Model } from '../models/index.js';

/**
 * How many kinds of data were left out of a model, and so cannot be judged. Scanners write NaN
 * where they saw nothing, so such points do not count as lost from a cloud.
 */
export function countLosses({ leftOut, summary }: Model): number {
  const isCloud = summary.triangles + summary.segments === 0;
  return leftOut.filter((cause) => cause !== 'notFinite' || !isCloud).length;
}
