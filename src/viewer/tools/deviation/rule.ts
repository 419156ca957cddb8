import type { Alignment } from 'boxwood-bvh/analysis';
import {
  isUnitDoubtful,
  judgeDeviation,
  judgedFigures,
  judgedWays,
  type Rule,
  type Way,
} from '../../../report/deviation-rule.js';
import type { Units } from '../../widgets/units.js';
import type { Verdict } from '../verdict.js';
import type { Comparison } from './comparison.js';
import type { ModelPair } from './model-pair.js';

/** What the user has set under Verdict. */
export interface RuleSettings extends Rule {
  /** Whether to leave out the way from the reference, and so any missing piece. */
  oneWay: boolean;
}

export const NO_RULE: Readonly<RuleSettings> = {
  tolerance: null,
  percent: null,
  minCoverage: null,
  oneWay: false,
};

/** `oneWay` can be chosen only between models of one kind, so it has no effect on others. */
export function waysOf({ reference, measured }: ModelPair, oneWay: boolean): Way[] {
  const ways = judgedWays(reference, measured, false);
  return oneWay && ways.length > 1 ? ['toReference'] : ways;
}

export function judge(
  result: Comparison,
  pair: ModelPair,
  rule: RuleSettings,
  alignment: Alignment | null,
  units: Units,
): Verdict {
  const { error, resolution, coverage, wayBack } = result;
  const { ok, headline, remarks } = judgeDeviation({
    ...rule,
    ...judgedFigures(result, wayBack, waysOf(pair, rule.oneWay), rule),
    error,
    resolution,
    coverage,
    alignment,
    unit: units.label,
    isUnitDoubtful: isUnitDoubtful(pair.reference, pair.measured),
  });
  return { ok, text: [headline, ...remarks].join('\n') };
}
