import { shareWithin, type Deviation } from 'boxwood-bvh/analysis';
import { aboveNoise, formatNumber, formatPercent } from '../../../text/format-number.js';
import { percentUnder, reaches } from '../../../text/percent-limit.js';
import type { Model } from '../../model/index.js';
import type { Units } from '../../widgets/units.js';
import type { Verdict } from '../verdict.js';
import type { Comparison } from './comparison.js';
import type { ModelPair } from './model-pair.js';

/** What a comparison must meet, with the meanings of the options of `boxwood compare`. */
export interface Rule {
  tolerance: number | null;
  /** The percentage that must be within the tolerance. With null, every point must be. */
  percent: number | null;
  /** A percentage of the reference. */
  minCoverage: number | null;
  /** Whether to leave out the way from the reference, and so any missing piece. */
  oneWay: boolean;
}

export type Way = keyof Deviation['hausdorff'];

export const NO_RULE: Readonly<Rule> = {
  tolerance: null,
  percent: null,
  minCoverage: null,
  oneWay: false,
};

const KINDS = ['points', 'segments', 'triangles'] as const;

const dimensionOf = ({ summary }: Model): number =>
  KINDS.findLastIndex((kind) => summary[kind] > 0);

/** From a surface to lines or points, the distance only tells how sparse those are. */
export function judgedWays({ reference, measured }: ModelPair, oneWay: boolean): Way[] {
  const excess = dimensionOf(reference) - dimensionOf(measured);
  if (oneWay || excess > 0) return ['toReference'];
  return excess < 0 ? ['fromReference'] : ['toReference', 'fromReference'];
}

/** Whether the rule counts a share of the reference, which takes a second field. */
export function needsWayBack(pair: ModelPair, { tolerance, percent, oneWay }: Rule): boolean {
  return (
    tolerance !== null && percent !== null && judgedWays(pair, oneWay).includes('fromReference')
  );
}

export function judge(result: Comparison, pair: ModelPair, rule: Rule, units: Units): Verdict {
  const { tolerance, minCoverage } = rule;
  const ways = judgedWays(pair, rule.oneWay);
  let verdict: Verdict = { ok: null, text: 'Not judged: no tolerance was set.' };
  if (minCoverage !== null && !reaches(result.coverage, minCoverage)) {
    const coverage = percentUnder(result.coverage, minCoverage);
    verdict = { ok: false, text: `Failed: the coverage of ${coverage} is under ${minCoverage}%.` };
  } else if (tolerance !== null) {
    verdict = judgeTolerance(result, ways, { ...rule, tolerance }, units);
    // The way from the reference judges the whole of it, seen or not.
    if (ways.includes('fromReference')) return verdict;
  } else if (minCoverage !== null) {
    verdict = { ok: true, text: `Passed: the coverage is at least ${minCoverage}%.` };
  }
  if (!result.unseenPoint) return verdict;
  const unseen = `${formatPercent(1 - result.coverage)} of the reference was not measured.`;
  return { ...verdict, text: `${verdict.text}\n${unseen}` };
}

function judgeTolerance(
  result: Comparison,
  ways: Way[],
  { tolerance, percent }: Rule & { tolerance: number },
  units: Units,
): Verdict {
  const { hausdorff, error, resolution } = result;
  const distance = aboveNoise(Math.max(...ways.map((way) => hausdorff[way])), resolution);
  const limit = units.length(tolerance);
  if (percent !== null) {
    const fields = ways.map((way) => (way === 'toReference' ? result : result.wayBack!));
    const share = Math.min(...fields.map((field) => shareWithin(field, tolerance)));
    const ok = reaches(share, percent);
    const text = ok
      ? `Passed: at least ${percent}% is within ${limit}.`
      : `Failed: ${percentUnder(share, percent)} is within ${limit}, and ${percent}% must be.`;
    return { ok, text: `${text}\nThe farthest is ${units.length(distance)}.` };
  }
  if (distance + error <= tolerance + resolution) {
    // A distance that passes may exceed the tolerance by rounding. It is shown as the tolerance.
    const shown = units.length(Math.min(distance, tolerance));
    return { ok: true, text: `Passed: ${shown} is within ${limit}.` };
  }
  if (distance <= tolerance) {
    return { ok: false, text: `Failed: it could not be shown to be within ${limit}.` };
  }
  const digits = Number(formatNumber(distance)) > tolerance ? 5 : 9;
  return { ok: false, text: `Failed: ${units.length(distance, digits)} is past ${limit}.` };
}
