import type { Deviation } from 'boxwood-bvh/analysis';
import { likelyUp } from '../models/index.js';
import { alignmentRows } from '../report/alignment-rows.js';
import { ruleRows } from '../report/deviation-rule.js';
import type { Report, Row } from '../report/report.js';
import { deviationSection } from '../report/sections/deviation-section.js';
import { comparisonRows, type Comparison } from './compare.js';
import { comparisonVerdict } from './compare-verdict.js';
import type { ReadModel } from './read-model.js';

export function comparisonReport(
  [reference, measured]: [ReadModel, ReadModel],
  result: Comparison,
  field: Deviation,
): Report {
  const { tolerance, maxDistance, alignment } = result;
  const { ok, headline, remarks } = comparisonVerdict(result);
  const settings: Row[] = [
    ...ruleRows(result, String),
    ['Ignored', maxDistance === null ? 'nothing' : `what is farther than ${maxDistance}`],
    [
      'Missing pieces',
      result.isOneWay || result.isReversed ? 'are not judged' : 'count as deviation',
    ],
    ['Allowed faults', result.allowed.join(', ') || 'none'],
  ];
  return {
    title: 'Comparison',
    verdict: { ok, text: [headline, ...remarks].join('\n') },
    files: [
      { role: 'Reference', model: reference },
      { role: 'Measured', model: measured },
    ],
    unit: result.unit ?? '',
    up: likelyUp(reference),
    tables: [
      { title: 'Settings', rows: settings },
      { title: 'Alignment', rows: alignmentRows(alignment, result.resolution) },
      { title: 'Figures', rows: comparisonRows(result) },
    ],
    notes: result.warnings,
    sections: [
      deviationSection(field, reference.tree, {
        tolerance: tolerance ?? undefined,
        unseenPoint: result.coverage.unseenPoint,
      }),
    ],
  };
}
