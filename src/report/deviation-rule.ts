import { shareWithin, type Alignment, type Coverage, type Deviation } from 'boxwood-bvh/analysis';
import type { Model } from '../models/index.js';
import {
  aboveNoise,
  decimalsFor,
  formatNumber,
  formatPercent,
  formatVector,
} from '../text/format-number.js';
import { withUnit } from '../text/with-unit.js';
import type { Row } from './report.js';

/** What a comparison must meet, in the viewer and in `boxwood compare`. Null sets no limit. */
export interface Rule {
  tolerance: number | null;
  /** The percentage that must be within the tolerance. With null, every point must be. */
  percent: number | null;
  /** A percentage of the reference. */
  minCoverage: number | null;
}

export type Way = keyof Deviation['hausdorff'];

/** The figures of the ways that are judged. */
export interface JudgedFigures {
  /** Whether `distance` leaves out the way from the reference, and so any missing piece. */
  isOneWay: boolean;
  /** Whether `distance` is only the way from the reference, because that is a cloud or lines. */
  isReversed: boolean;
  /** The Hausdorff distance that is compared with the tolerance. */
  distance: number;
  /** The share that is compared with `percent`: the least over the ways that `distance` covers. */
  judgedShare: number | null;
}

/** All that a verdict depends on. */
export interface Judged extends Rule, JudgedFigures, Pick<Deviation, 'error' | 'resolution'> {
  coverage: Coverage;
  /** Null unless the measured model was aligned. All figures are those of the aligned model. */
  alignment: Alignment | null;
  unit: string | null;
  /** The result of `isUnitDoubtful`. */
  isUnitDoubtful: boolean;
}

export interface Judgement {
  /** Null if the rule sets no limit. */
  ok: boolean | null;
  headline: string;
  /** What qualifies the headline, a sentence each. */
  remarks: string[];
}

/** A scan that covers less of the reference than this is no evidence for its own pose. */
export const CONVINCING_COVERAGE = 0.5;

const KINDS = ['points', 'segments', 'triangles'] as const;

export const dimensionOf = ({ summary }: Model): number =>
  KINDS.findLastIndex((kind) => summary[kind] > 0);

/** From a surface to lines or points, the distance only tells how sparse those are. */
export function judgedWays(reference: Model, measured: Model, oneWay: boolean): Way[] {
  const excess = dimensionOf(reference) - dimensionOf(measured);
  if (oneWay || excess > 0) return ['toReference'];
  return excess < 0 ? ['fromReference'] : ['toReference', 'fromReference'];
}

/** A few probed points may lie close together. So many primitives are a scan. */
const SCAN_PRIMITIVES = 100;
const DOUBTFUL_SIZE = 1 / 100;

/** Whether the measured model is so small that a file which states no unit is probably in another. */
export function isUnitDoubtful(reference: Model, measured: Model): boolean {
  if (reference.unit && measured.unit) return false;
  const sizeOf = ({ summary: { min, max } }: Model): number =>
    Math.hypot(...max.map((high, axis) => high - min[axis]));
  const count = KINDS.reduce((sum, kind) => sum + measured.summary[kind], 0);
  return count >= SCAN_PRIMITIVES && sizeOf(measured) < DOUBTFUL_SIZE * sizeOf(reference);
}

/** Whether the rule counts a share of the reference, which takes a second field. */
export const needsWayBack = (ways: Way[], { tolerance, percent }: Rule): boolean =>
  tolerance !== null && percent !== null && ways.includes('fromReference');

/** @param wayBack The deviation of the reference from the measured model, if the rule needs it. */
export function judgedFigures(
  field: Deviation,
  wayBack: Deviation | null,
  ways: Way[],
  { tolerance, percent }: Rule,
): JudgedFigures {
  const fields = { toReference: field, fromReference: wayBack };
  return {
    isOneWay: !ways.includes('fromReference'),
    isReversed: !ways.includes('toReference'),
    distance: Math.max(...ways.map((way) => field.hausdorff[way])),
    judgedShare:
      tolerance === null || percent === null
        ? null
        : Math.min(...ways.map((way) => shareWithin(fields[way]!, tolerance))),
  };
}

/** The rule, for a report's table of settings. */
export function ruleRows(
  { tolerance, percent, minCoverage }: Rule,
  length: (value: number) => string,
): Row[] {
  return [
    ['Tolerance', tolerance === null ? 'none' : length(tolerance)],
    ['Must be within it', percent === null ? 'every point' : `${percent}%`],
    ['Least coverage', minCoverage === null ? 'none' : `${minCoverage}%`],
  ];
}

export function judgeDeviation(judged: Judged): Judgement {
  const { tolerance, minCoverage, coverage } = judged;
  let judgement: Judgement;
  if (minCoverage !== null && !reaches(coverage.share, minCoverage)) {
    const shown = percentUnder(coverage.share, minCoverage);
    judgement = failed(`the coverage of ${shown} is under ${minCoverage}%`);
  } else if (tolerance !== null) {
    judgement = judgeTolerance(judged, tolerance);
  } else if (minCoverage !== null) {
    const headline = `Passed: the coverage is at least ${minCoverage}%.`;
    judgement = { ok: true, headline, remarks: [] };
  } else {
    judgement = { ok: null, headline: 'Not judged: no tolerance was set.', remarks: [] };
  }
  return { ...judgement, remarks: [...judgement.remarks, ...unmeasuredRemarks(judged)] };
}

const failed = (cause: string): Judgement => ({
  ok: false,
  headline: `Failed: ${cause}.`,
  remarks: [],
});

function judgeTolerance(judged: Judged, tolerance: number): Judgement {
  const { percent, judgedShare, error, resolution, isOneWay, coverage, alignment, unit } = judged;
  // A scan in the wrong unit shrinks to a speck, which is within the tolerance anywhere on the surface.
  if (alignment?.fit === 'poor' && isOneWay && coverage.share < CONVINCING_COVERAGE) {
    return failed('the measured model could not be aligned');
  }
  if (judged.isUnitDoubtful) {
    return failed(
      'the measured model is under a hundredth of the size of the reference. Check its unit',
    );
  }
  const isPartial = judged.isReversed || (isOneWay && coverage.unseenPoint !== null);
  const length = (value: number, digits?: number): string =>
    withUnit(formatNumber(value, digits), unit);
  const passed = (figures: string): Judgement => ({
    ok: true,
    headline: `${isPartial ? 'Passed where measured' : 'Passed'}: ${figures}.`,
    remarks: [],
  });
  const distance = aboveNoise(judged.distance, resolution);
  const limit = withUnit(tolerance, unit);

  if (percent !== null) {
    const judgement = reaches(judgedShare!, percent)
      ? passed(`at least ${percent}% is within ${limit}`)
      : failed(
          `${percentUnder(judgedShare!, percent)} is within ${limit}, and ${percent}% must be`,
        );
    return { ...judgement, remarks: [`The farthest is ${length(distance)}.`] };
  }
  if (judged.distance + error <= tolerance + resolution) {
    // A distance that passes may exceed the tolerance by rounding. It is shown as the tolerance.
    return passed(`${length(Math.min(distance, tolerance))} is within ${limit}`);
  }
  if (distance <= tolerance) return failed(`it could not be shown to be within ${limit}`);
  const isVisiblyPast = Number(formatNumber(distance)) > tolerance;
  return failed(`${length(distance, isVisiblyPast ? 5 : 9)} is past ${limit}`);
}

const REVERSED =
  'The reference is a cloud or lines, so only its distance to the other model is judged. The other figures and the colours show the opposite way, and what the scan missed is not counted. Swap the two models.';

function unmeasuredRemarks({ coverage, isOneWay, isReversed, minCoverage }: Judged): string[] {
  if (isReversed) return [REVERSED];
  const { share, unseenPoint, radius } = coverage;
  // A comparison both ways judges the whole reference, seen or not.
  if (!unseenPoint || (!isOneWay && minCoverage === null)) return [];
  const place = formatVector(unseenPoint, Math.max(decimalsFor(radius) - 4, 0));
  return [`${formatPercent(1 - share)} of the reference was not measured, such as at (${place}).`];
}

/** 999 of 1,000 reach 99.9%, however the two round. Only the whole reaches 100%. */
const reaches = (share: number, percent: number): boolean =>
  percent === 100 ? share === 1 : share >= percent / 100 - 4 * Number.EPSILON;

/** Rounded down, so that a share that fails is never shown as its limit. */
function percentUnder(share: number, limit: number): string {
  const scale = 10 ** Math.max(String(limit).split('.')[1]?.length ?? 0, 2);
  return `${Math.min(Math.floor(100 * scale * share + 1e-6), Math.round(limit * scale) - 1) / scale}%`;
}
