import type { Vec3 } from 'boxwood-bvh';
import { shareWithin } from 'boxwood-bvh/analysis';
import {
  aboveNoise,
  decimalsFor,
  formatCount,
  formatNumber,
  formatPercent,
  formatVector,
} from '../text/format-number.js';
import type { ShowProgress } from './progress-line.js';
import type { ReadModel } from './read-model.js';
import { findDeviation } from './run-analyses.js';
import { paragraphs, textTable } from './text-table.js';

export interface CompareOptions {
  tolerance?: number;
  oneWay?: boolean;
  allow?: 'leftOut'[];
}

/** What `boxwood compare --json` prints. A deviation is positive outside the reference. */
export interface Comparison {
  reference: string;
  measured: string;
  ok: boolean;
  samples: number;
  min: number;
  max: number;
  mean: number;
  rms: number;
  hausdorff: { toReference: number; fromReference: number };
  /** The Hausdorff distance that is compared with the tolerance. */
  distance: number;
  /** The true `distance` and the other extremes are further out by no more than this. */
  error: number;
  /** A distance that is this near to the tolerance is at the tolerance. */
  resolution: number;
  /** The point of the measured model that is furthest from the reference. */
  worstPoint: Vec3;
  tolerance: number | null;
  /** The share of the measured model's area, or of its points, that is within the tolerance. */
  withinTolerance: number | null;
  /** Kinds of data that were not read, in either model. Unless allowed, they fail any tolerance. */
  leftOut: number;
  allowed: 'leftOut'[];
  warnings: string[];
}

const KINDS = ['points', 'segments', 'triangles'] as const;

const dimensionOf = (model: ReadModel): number =>
  KINDS.findLastIndex((kind) => model.summary[kind] > 0);

/** Scanners write NaN where they saw nothing, so such points do not count as lost from a cloud. */
const lossesOf = (model: ReadModel): number =>
  model.leftOut.filter((cause) => cause !== 'notFinite' || dimensionOf(model) > 0).length;

export async function compareModels(
  reference: ReadModel,
  measured: ReadModel,
  { tolerance, oneWay = false, allow = [] }: CompareOptions,
  show: ShowProgress,
): Promise<Comparison> {
  const field = await findDeviation(reference, measured, show);
  const { min, max, mean, rms, hausdorff, error, resolution } = field;
  // From a surface to lines or points, the distance only tells how sparse those are.
  const excess = dimensionOf(reference) - dimensionOf(measured);
  let distance = Math.max(hausdorff.toReference, hausdorff.fromReference);
  if (oneWay || excess > 0) distance = hausdorff.toReference;
  else if (excess < 0) distance = hausdorff.fromReference;

  const limit = (tolerance ?? Infinity) + resolution;
  const worst = Math.abs(min) > Math.abs(max) ? field.minAt : field.maxAt;
  const leftOut = lossesOf(reference) + lossesOf(measured);
  const isIncomplete = tolerance !== undefined && leftOut > 0 && !allow.includes('leftOut');
  return {
    reference: reference.path,
    measured: measured.path,
    ok: distance + error <= limit && !isIncomplete,
    samples: field.values.length,
    min,
    max,
    mean,
    rms,
    hausdorff,
    distance,
    error,
    resolution,
    worstPoint: [...field.points.subarray(3 * worst, 3 * worst + 3)] as Vec3,
    tolerance: tolerance ?? null,
    withinTolerance: tolerance === undefined ? null : shareWithin(field, tolerance),
    leftOut,
    allowed: allow,
    warnings: [...reference.notices, ...measured.notices],
  };
}

export function describeComparison(result: Comparison): string {
  const { hausdorff, distance, withinTolerance, worstPoint } = result;
  const length = (value: number): string => formatNumber(aboveNoise(value, result.resolution));
  const rows: [string, string][] = [
    ['Samples', formatCount(result.samples)],
    ['Minimum', length(result.min)],
    ['Maximum', length(result.max)],
    ['Mean', length(result.mean)],
    ['RMS', length(result.rms)],
    ['Hausdorff, to the reference', length(hausdorff.toReference)],
    ['Hausdorff, from the reference', length(hausdorff.fromReference)],
    ['Extremes are true to', formatNumber(result.error, 2)],
    ['Worst point', `(${formatVector(worstPoint, Math.min(decimalsFor(distance), 6))})`],
  ];
  if (withinTolerance !== null) rows.push(['Within the tolerance', formatPercent(withinTolerance)]);
  return paragraphs(
    `${result.measured} against ${result.reference}\n${textTable(rows)}`,
    result.warnings.join('\n'),
    verdictOf(result),
  );
}

function verdictOf(result: Comparison): string {
  const { ok, distance, tolerance, resolution, leftOut, allowed } = result;
  if (tolerance === null) return '';
  if (ok) {
    // A distance that passes may exceed the tolerance by rounding. It is shown as the tolerance.
    const shown = Math.min(aboveNoise(distance, resolution), tolerance);
    return `Passed: ${formatNumber(shown)} is within ${tolerance}.`;
  }
  if (leftOut > 0 && !allowed.includes('leftOut')) {
    return 'Failed: data was left out. To compare the rest, add --allow leftOut.';
  }
  if (distance <= tolerance) return `Failed: it could not be shown to be within ${tolerance}.`;
  const isVisiblyPast = Number(formatNumber(distance)) > tolerance;
  return `Failed: ${formatNumber(distance, isVisiblyPast ? 5 : 9)} is past ${tolerance}.`;
}
