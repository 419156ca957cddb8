import { alignmentRows } from '../../../report/alignment-rows.js';
import { ruleRows } from '../../../report/deviation-rule.js';
import type { Row } from '../../../report/report.js';
import { deviationSection } from '../../../report/sections/deviation-section.js';
import { FIT_NOTES } from '../../../text/fit-notes.js';
import type { Viewer } from '../../viewer.js';
import type { ToolReport } from '../save-report.js';
import { figureRows, hausdorffRows, type Comparison } from './comparison.js';
import type { State } from './deviation-tool.js';
import { judge, waysOf } from './rule.js';

export function deviationReport(
  { workspace, units }: Viewer,
  { pair, history, rule }: State,
  result: Comparison,
): ToolReport {
  const { reference, measured } = pair;
  // The last alignment may have followed others, and the reader needs the whole way from the file.
  const alignment = history.result && {
    ...history.result,
    matrix: workspace.motionOf(measured.root).elements,
  };
  const { ok, text } = judge(result, pair, rule, alignment, units);
  const judgesMissing = waysOf(pair, rule.oneWay).length > 1;
  const settings: Row[] = [
    ...ruleRows(rule, (value) => units.length(value)),
    ['Missing pieces', judgesMissing ? 'count as deviation' : 'are not judged'],
  ];
  return {
    title: 'Comparison',
    // A doubtful alignment puts every figure in doubt, so it stands with the verdict.
    verdict: { ok, text: [text, alignment && FIT_NOTES[alignment.fit]].filter(Boolean).join('\n') },
    files: [
      { role: 'Reference', model: reference },
      { role: 'Measured', model: measured },
    ],
    tables: [
      { title: 'Settings', rows: settings },
      { title: 'Alignment', rows: alignmentRows(alignment, result.resolution) },
      { title: 'Figures', rows: figureRows(result, rule, units) },
      { title: 'Hausdorff distance', rows: hausdorffRows(result, units) },
    ],
    sections: [
      deviationSection(result, pair.trees()[0], {
        tolerance: rule.tolerance ?? undefined,
        unseenPoint: result.coverage.unseenPoint,
      }),
    ],
  };
}
