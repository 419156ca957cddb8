import type { Vec3 } from 'boxwood-bvh';
import {
  coverage,
  percentiles,
  shareWithin,
  type Alignment,
  type Coverage,
  type Deviation,
  type LengthUnit,
} from 'boxwood-bvh/analysis';
import type { Row } from '../report/report.js';
import {
  aboveNoise,
  decimalsFor,
  formatCount,
  formatNumber,
  formatPercent,
  formatVector,
} from '../text/format-number.js';
import { alignModel, describeAlignment, reviewFit } from './align-model.js';
import { comparisonAdvice, comparisonVerdict, isPoseUnproven, reaches } from './compare-verdict.js';
import { cropModel } from './crop-model.js';
import type { ShowProgress } from './progress-line.js';
import type { ReadModel } from './read-model.js';
import { findDeviation } from './run-analyses.js';
import { paragraphs, textTable } from './text-table.js';

export interface CompareOptions {
  tolerance?: number;
  /** The percentage that must be within the tolerance. Without it, every point must be. */
  percent?: number;
  /** A percentage of the reference. */
  minCoverage?: number;
  /** What is farther than this from the reference is not part of the measured model. */
  maxDistance?: number;
  align?: boolean;
  oneWay?: boolean;
  allow?: 'leftOut'[];
}

/** What `boxwood compare --json` prints. A deviation is positive outside the reference. */
export interface Comparison {
  reference: string;
  measured: string;
  ok: boolean;
  unit: LengthUnit | null;
  /** How far tessellating STEP and IGES files may have changed a distance: the sum for both. */
  chordError: number | null;
  samples: number;
  min: number;
  max: number;
  mean: number;
  rms: number;
  standardDeviation: number;
  /** For 50, 90, 95 and 99 percent of the measured model, the distance that it is within. */
  percentiles: Record<number, number>;
  coverage: Coverage;
  minCoverage: number | null;
  maxDistance: number | null;
  /** The share of the measured points or triangles that lie beyond `maxDistance`. No figure counts them. */
  ignoredShare: number;
  /** Null unless it was asked for. All other figures are those of the aligned model. */
  alignment: Alignment | null;
  /** Whether `distance` leaves out the way from the reference, and so any missing piece. */
  isOneWay: boolean;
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
  percent: number | null;
  /** The share that is compared with `percent`: the least over the ways that `distance` covers. */
  judgedShare: number | null;
  /** Kinds of data that were not read, in either model. Unless allowed, they fail any tolerance. */
  leftOut: number;
  allowed: 'leftOut'[];
  warnings: string[];
}

const PERCENTAGES = [50, 90, 95, 99];

const KINDS = ['points', 'segments', 'triangles'] as const;

const dimensionOf = (model: ReadModel): number =>
  KINDS.findLastIndex((kind) => model.summary[kind] > 0);

/** Scanners write NaN where they saw nothing, so such points do not count as lost from a cloud. */
const lossesOf = (model: ReadModel): number =>
  model.leftOut.filter((cause) => cause !== 'notFinite' || dimensionOf(model) > 0).length;

export async function compareModels(
  reference: ReadModel,
  unaligned: ReadModel,
  {
    tolerance,
    percent,
    minCoverage,
    maxDistance,
    align,
    oneWay = false,
    allow = [],
  }: CompareOptions,
  show: ShowProgress,
): Promise<[Comparison, Deviation]> {
  if (maxDistance !== undefined && maxDistance <= (tolerance ?? 0)) {
    throw new Error('--max-distance must be above the tolerance, or nothing could fail');
  }
  const [found, aligned] = align ? alignModel(reference, unaligned, show) : [null, unaligned];
  const [measured, ignoredShare] =
    maxDistance === undefined ? [aligned, 0] : cropModel(reference, aligned, maxDistance);
  const alignment = found && ignoredShare > 0 ? reviewFit(found, reference, measured) : found;
  const field = await findDeviation(reference, measured, show);
  const { min, max, mean, rms, standardDeviation, hausdorff, error, resolution } = field;
  // From a surface to lines or points, the distance only tells how sparse those are.
  const excess = dimensionOf(reference) - dimensionOf(measured);
  let distance = Math.max(hausdorff.toReference, hausdorff.fromReference);
  const isOneWay = oneWay || excess > 0;
  if (isOneWay) distance = hausdorff.toReference;
  else if (excess < 0) distance = hausdorff.fromReference;

  const withinTolerance = tolerance === undefined ? null : shareWithin(field, tolerance);
  let judgedShare = percent === undefined ? null : withinTolerance;
  if (judgedShare !== null && !isOneWay) {
    const back = shareWithin(await findDeviation(measured, reference, show), tolerance!);
    judgedShare = excess < 0 ? back : Math.min(judgedShare, back);
  }
  const seen = coverage(reference.tree, measured.tree);
  const distances = percentiles(field, PERCENTAGES, { absolute: true });

  const limit = (tolerance ?? Infinity) + resolution;
  const isWithin =
    judgedShare === null ? distance + error <= limit : reaches(judgedShare, percent!);
  const worst = Math.abs(min) > Math.abs(max) ? field.minAt : field.maxAt;
  const leftOut = lossesOf(reference) + lossesOf(measured);
  const isIncomplete = leftOut > 0 && !allow.includes('leftOut');
  const isUnsafe =
    tolerance !== undefined &&
    (isIncomplete || isPoseUnproven({ alignment, coverage: seen, isOneWay }));
  const result = {
    reference: reference.path,
    measured: measured.path,
    ok: isWithin && reaches(seen.share, minCoverage ?? 0) && !isUnsafe,
    unit: reference.unit ?? measured.unit ?? null,
    chordError: (reference.chordError ?? 0) + (measured.chordError ?? 0) || null,
    samples: field.values.length,
    min,
    max,
    mean,
    rms,
    standardDeviation,
    percentiles: Object.fromEntries(PERCENTAGES.map((each, at) => [each, distances[at]])),
    coverage: seen,
    minCoverage: minCoverage ?? null,
    maxDistance: maxDistance ?? null,
    ignoredShare,
    alignment,
    isOneWay,
    hausdorff,
    distance,
    error,
    resolution,
    worstPoint: [...field.points.subarray(3 * worst, 3 * worst + 3)] as Vec3,
    tolerance: tolerance ?? null,
    withinTolerance,
    percent: percent ?? null,
    judgedShare,
    leftOut,
    allowed: allow,
    warnings: [...reference.notices, ...measured.notices],
  };
  return [result, field];
}

export function comparisonRows(result: Comparison): Row[] {
  const { hausdorff, distance, withinTolerance, worstPoint } = result;
  const length = (value: number): string => formatNumber(aboveNoise(value, result.resolution));
  const rows: Row[] = [
    ['Samples', formatCount(result.samples)],
    ['Minimum', length(result.min)],
    ['Maximum', length(result.max)],
    ['Mean', length(result.mean)],
    ['RMS', length(result.rms)],
    ['Standard deviation', length(result.standardDeviation)],
    ...PERCENTAGES.map((each): [string, string] => [
      `${each}% are within`,
      length(result.percentiles[each]),
    ]),
    ['Coverage of the reference', formatPercent(result.coverage.share)],
    ['Hausdorff, to the reference', length(hausdorff.toReference)],
    ['Hausdorff, from the reference', length(hausdorff.fromReference)],
    ['Extremes are true to', formatNumber(result.error, 2)],
    [
      'Worst point',
      `(${formatVector(worstPoint, Math.min(Math.max(decimalsFor(distance) - 3, 2), 6))})`,
    ],
  ];
  if (withinTolerance !== null) rows.push(['Within the tolerance', formatPercent(withinTolerance)]);
  return rows;
}

export function describeComparison(result: Comparison): string {
  return paragraphs(
    `${result.measured} against ${result.reference}${result.unit ? `, in ${result.unit}` : ''}\n${textTable(comparisonRows(result))}`,
    result.alignment ? describeAlignment(result.alignment, result.resolution) : '',
    result.warnings.join('\n'),
    [...comparisonVerdict(result), comparisonAdvice(result)].filter(Boolean).join('\n'),
  );
}
