import { CONVINCING_COVERAGE, judgeDeviation, type Judgement } from '../report/deviation-rule.js';
import { FIT_NOTES } from '../text/fit-notes.js';
import { formatPercent } from '../text/format-number.js';
import { withUnit } from '../text/with-unit.js';
import type { Comparison } from './compare.js';

type Figures = Omit<Comparison, 'ok'>;

/** A fixture is suspected if 1% of a scan is this many tolerances away, and most of it is within one. */
const FIXTURE_TOLERANCES = 10;
const FOR_UNIT = 'If a file states no unit, give it one with --measured-unit or --reference-unit.';
const FOR_FIXTURE =
  'If the scan also shows a fixture or a table, leave that out with --max-distance.';

/** The rule's verdict, with what the command adds: unread data, what was ignored, and the fit. */
export function comparisonVerdict(result: Figures): Judgement {
  const { alignment, tolerance, maxDistance, ignoredShare, unit } = result;
  const judgement = judgeDeviation(result);
  const remarks = [...judgement.remarks];
  if (ignoredShare > 0) {
    remarks.push(
      `${formatPercent(ignoredShare)} of the measured model was ignored, because it is farther than ${withUnit(maxDistance!, unit)} from the reference.`,
    );
  }
  if (alignment && alignment.fit !== 'good') remarks.push(FIT_NOTES[alignment.fit]);
  return tolerance !== null && lacksData(result)
    ? { ok: false, headline: 'Failed: data was left out.', remarks }
    : { ...judgement, remarks };
}

/** The option that may mend a failure. It is for the terminal, since a report's reader has no command. */
export function comparisonAdvice(result: Comparison): string {
  const { ok, alignment, tolerance, percentiles, coverage, maxDistance } = result;
  if (alignment?.fit === 'poor') {
    return maxDistance === null ? `${FOR_UNIT}\n${FOR_FIXTURE}` : FOR_UNIT;
  }
  if (ok || tolerance === null) return '';
  if (result.isUnitDoubtful) return FOR_UNIT;
  if (lacksData(result)) return 'To compare the rest, add --allow leftOut.';
  if (percentiles[50] > tolerance) {
    const isElsewhere = !alignment && coverage.share < CONVINCING_COVERAGE;
    return isElsewhere ? 'If the measured model lies in another pose, add --align.' : '';
  }
  const mayHaveFixture = result.isOneWay && percentiles[99] > FIXTURE_TOLERANCES * tolerance;
  return mayHaveFixture && maxDistance === null ? FOR_FIXTURE : '';
}

const lacksData = ({ leftOut, allowed }: Figures): boolean =>
  leftOut > 0 && !allowed.includes('leftOut');
