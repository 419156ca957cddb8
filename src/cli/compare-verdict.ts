import { FIT_NOTES } from '../text/fit-notes.js';
import {
  aboveNoise,
  decimalsFor,
  formatNumber,
  formatPercent,
  formatVector,
} from '../text/format-number.js';
import type { Comparison } from './compare.js';
import { withUnit } from './with-unit.js';

/** A scan that covers less of the reference than this is no evidence for its own pose. */
const CONVINCING_COVERAGE = 0.5;
/** A fixture is suspected if 1% of a scan is this many tolerances away, and most of it is within one. */
const FIXTURE_TOLERANCES = 10;
const FOR_FIXTURE =
  'If the scan also shows a fixture or a table, leave that out with --max-distance.';

/** 999 of 1,000 reach 99.9%, however the two round. Only the whole reaches 100%. */
export const reaches = (share: number, percent: number): boolean =>
  percent === 100 ? share === 1 : share >= percent / 100 - 4 * Number.EPSILON;

/**
 * Whether a scan may be within a tolerance only by chance. A scan in the wrong unit shrinks to a
 * speck, which fits anywhere on the surface.
 */
export const isPoseUnproven = ({
  alignment,
  coverage,
  isOneWay,
}: Pick<Comparison, 'alignment' | 'coverage' | 'isOneWay'>): boolean =>
  alignment?.fit === 'poor' && isOneWay && coverage.share < CONVINCING_COVERAGE;

/** The outcome, which is empty if no limit was set. Then a line for each thing that qualifies it. */
export function comparisonVerdict(result: Comparison): [outcome: string, ...remarks: string[]] {
  const { coverage, alignment, tolerance, minCoverage, maxDistance, ignoredShare, unit } = result;
  const { share, unseenPoint, radius } = coverage;
  // A comparison both ways judges the whole reference, seen or not.
  const needsCoverage = result.isOneWay || minCoverage !== null;
  const remarks = [
    needsCoverage &&
      unseenPoint &&
      `${formatPercent(1 - share)} of the reference was not measured, such as at (${formatVector(unseenPoint, Math.max(decimalsFor(radius) - 4, 0))}).`,
    ignoredShare > 0 &&
      `${formatPercent(ignoredShare)} of the measured model was ignored, because it is farther than ${withUnit(maxDistance!, unit)} from the reference.`,
    alignment && FIT_NOTES[alignment.fit],
  ].filter((remark): remark is string => Boolean(remark));

  if (minCoverage !== null && !reaches(share, minCoverage)) {
    const shown = percentUnder(share, minCoverage);
    return [`Failed: the coverage of ${shown} is under ${minCoverage}%.`, ...remarks];
  }
  if (tolerance !== null) return [toleranceVerdict(result, tolerance), ...remarks];
  return [
    minCoverage === null ? '' : `Passed: the coverage is at least ${minCoverage}%.`,
    ...remarks,
  ];
}

/** The option that may mend a failure. It is for the terminal, since a report's reader has no command. */
export function comparisonAdvice(result: Comparison): string {
  const { ok, alignment, tolerance, percentiles, coverage, maxDistance } = result;
  if (alignment?.fit === 'poor') {
    const forUnit =
      'If a file states no unit, give it one with --measured-unit or --reference-unit.';
    return maxDistance === null ? `${forUnit}\n${FOR_FIXTURE}` : forUnit;
  }
  if (ok || tolerance === null) return '';
  if (lacksData(result)) return 'To compare the rest, add --allow leftOut.';
  if (percentiles[50] > tolerance) {
    const isElsewhere = !alignment && coverage.share < CONVINCING_COVERAGE;
    return isElsewhere ? 'If the measured model lies in another pose, add --align.' : '';
  }
  const mayHaveFixture = result.isOneWay && percentiles[99] > FIXTURE_TOLERANCES * tolerance;
  return mayHaveFixture && maxDistance === null ? FOR_FIXTURE : '';
}

const lacksData = ({ leftOut, allowed }: Comparison): boolean =>
  leftOut > 0 && !allowed.includes('leftOut');

/** Rounded down, so that a share that fails is never shown as its limit. */
function percentUnder(share: number, limit: number): string {
  const scale = 10 ** Math.max(String(limit).split('.')[1]?.length ?? 0, 2);
  return `${Math.min(Math.floor(100 * scale * share + 1e-6), Math.round(limit * scale) - 1) / scale}%`;
}

function toleranceVerdict(result: Comparison, tolerance: number): string {
  const { ok, distance, resolution, percent, judgedShare, unit } = result;
  const length = (value: number, digits?: number): string =>
    withUnit(formatNumber(value, digits), unit);
  const limit = withUnit(tolerance, unit);
  const isPartial = result.isOneWay && result.coverage.unseenPoint !== null;
  const passed = isPartial ? 'Passed where measured' : 'Passed';
  if (ok && percent !== null) {
    return `${passed}: at least ${percent}% is within ${limit}. The farthest is ${length(aboveNoise(distance, resolution))}.`;
  }
  if (ok) {
    // A distance that passes may exceed the tolerance by rounding. It is shown as the tolerance.
    const shown = Math.min(aboveNoise(distance, resolution), tolerance);
    return `${passed}: ${length(shown)} is within ${limit}.`;
  }
  if (lacksData(result)) return 'Failed: data was left out.';
  if (isPoseUnproven(result)) return 'Failed: the measured model could not be aligned.';
  if (percent !== null) {
    return `Failed: ${percentUnder(judgedShare!, percent)} is within ${limit}, and ${percent}% must be.`;
  }
  if (distance <= tolerance) return `Failed: it could not be shown to be within ${limit}.`;
  const isVisiblyPast = Number(formatNumber(distance)) > tolerance;
  return `Failed: ${length(distance, isVisiblyPast ? 5 : 9)} is past ${limit}.`;
}
