import type { Vec3 } from 'boxwood-bvh';
import {
  coverage,
  percentiles,
  shareWithin,
  type Deviation,
  type LengthUnit,
} from 'boxwood-bvh/analysis';
import { countLosses } from '../report/count-losses.js';
import {
  isUnitDoubtful,
  judgedFigures,
  judgedWays,
  needsWayBack,
  type Judged,
} from '../report/deviation-rule.js';
import { extremesOf } from '../report/extremes.js';
import { pointAt } from '../report/point-at.js';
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
import { comparisonAdvice, comparisonVerdict } from './compare-verdict.js';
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
export interface Comparison extends Judged {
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
  maxDistance: number | null;
  /** The share of the measured points or triangles that lie beyond `maxDistance`. No figure counts them. */
  ignoredShare: number;
  hausdorff: { toReference: number; fromReference: number };
  /** The point of the measured model that is furthest from the reference. */
  worstPoint: Vec3;
  /** The share of the measured model's area, or of its points, that is within the tolerance. */
  withinTolerance: number | null;
  /** Kinds of data that were not read, in either model. Unless allowed, they fail any tolerance. */
  leftOut: number;
  allowed: 'leftOut'[];
  warnings: string[];
}

const PERCENTAGES = [50, 90, 95, 99];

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
  const rule = {
    tolerance: tolerance ?? null,
    percent: percent ?? null,
    minCoverage: minCoverage ?? null,
  };
  const ways = judgedWays(reference, measured, oneWay);
  const wayBack = needsWayBack(ways, rule) ? await findDeviation(measured, reference, show) : null;
  const distances = percentiles(field, PERCENTAGES, { absolute: true });
  const [worst] = extremesOf(field);
  const figures = {
    reference: reference.path,
    measured: measured.path,
    unit: reference.unit ?? measured.unit ?? null,
    isUnitDoubtful: isUnitDoubtful(reference, measured),
    chordError: (reference.chordError ?? 0) + (measured.chordError ?? 0) || null,
    samples: field.values.length,
    min,
    max,
    mean,
    rms,
    standardDeviation,
    percentiles: Object.fromEntries(PERCENTAGES.map((each, at) => [each, distances[at]])),
    coverage: coverage(reference.tree, measured.tree),
    maxDistance: maxDistance ?? null,
    ignoredShare,
    alignment,
    hausdorff,
    error,
    resolution,
    worstPoint: pointAt(field.points, worst),
    ...rule,
    ...judgedFigures(field, wayBack, ways, rule),
    withinTolerance: tolerance === undefined ? null : shareWithin(field, tolerance),
    leftOut: countLosses(reference) + countLosses(measured),
    allowed: allow,
    warnings: [...reference.notices, ...measured.notices],
  };
  return [{ ok: comparisonVerdict(figures).ok !== false, ...figures }, field];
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
  const { ok, headline, remarks } = comparisonVerdict(result);
  return paragraphs(
    `${result.measured} against ${result.reference}${result.unit ? `, in ${result.unit}` : ''}\n${textTable(comparisonRows(result))}`,
    result.alignment ? describeAlignment(result.alignment, result.resolution) : '',
    result.warnings.join('\n'),
    [ok !== null && headline, ...remarks, comparisonAdvice(result)].filter(Boolean).join('\n'),
  );
}
