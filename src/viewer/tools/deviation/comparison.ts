import { percentiles, shareWithin, type Coverage, type Deviation } from 'boxwood-bvh/analysis';
import type { BatchOptions } from 'boxwood-bvh/worker';
import { needsWayBack, type Rule } from '../../../report/deviation-rule.js';
import type { Row } from '../../../report/report.js';
import { aboveNoise, formatCount, formatPercent } from '../../../text/format-number.js';
import type { Viewer } from '../../viewer.js';
import type { Units } from '../../widgets/units.js';
import type { ModelPair } from './model-pair.js';
import { waysOf, type RuleSettings } from './rule.js';

const PERCENTAGES = [50, 95, 99];

export interface Comparison extends Deviation {
  coverage: Coverage;
  /** The distance that each of `PERCENTAGES` is within. */
  within: number[];
  /** The deviation of the reference from the measured model, if the rule needed it. */
  wayBack: Deviation | null;
  /** How far tessellating STEP and IGES files may have changed a distance: the sum for both. */
  chordError: number;
}

export async function compare(
  { pool, workspace }: Viewer,
  pair: ModelPair,
  rule: RuleSettings,
  options: BatchOptions,
): Promise<Comparison | string> {
  if (workspace.models.length < 2) return 'This takes a second mesh or a point cloud.';
  const [reference, measured] = pair.trees();
  const result = await pool.deviation(reference, measured, options);
  const coverage = await pool.coverage(reference, measured, { signal: options.signal });
  // The rule is read last, since the user may have changed it in the meantime.
  const wayBack = needsWayBack(waysOf(pair, rule.oneWay), rule)
    ? await pool.deviation(measured, reference, options)
    : null;
  return {
    ...result,
    coverage,
    within: percentiles(result, PERCENTAGES, { absolute: true }),
    wayBack,
    chordError: (pair.reference.chordError ?? 0) + (pair.measured.chordError ?? 0),
  };
}

export function figureRows(result: Comparison, { tolerance }: Rule, units: Units): Row[] {
  const length = (value: number): string => units.length(aboveNoise(value, result.resolution));
  const rows: Row[] = [
    ['Coverage', formatPercent(result.coverage.share)],
    ['Minimum', length(result.min)],
    ['Maximum', length(result.max)],
    ['Mean', length(result.mean)],
    ['RMS', length(result.rms)],
    ['Standard deviation', length(result.standardDeviation)],
    ...PERCENTAGES.map((each, at): Row => [`${each}% are within`, length(result.within[at])]),
    ['Samples', formatCount(result.values.length)],
  ];
  if (tolerance === null) return rows;
  return [['Within the tolerance', formatPercent(shareWithin(result, tolerance))], ...rows];
}

export function hausdorffRows(result: Comparison, units: Units): Row[] {
  const { hausdorff, resolution, error, chordError } = result;
  const rows: Row[] = [
    ['To the reference', units.length(aboveNoise(hausdorff.toReference, resolution))],
    ['From the reference', units.length(aboveNoise(hausdorff.fromReference, resolution))],
    ['True to', units.length(Number(error.toPrecision(2)))],
  ];
  return chordError > 0 ? [...rows, ['Chord error', units.length(chordError)]] : rows;
}
