import { shareWithin } from 'boxwood-bvh/analysis';
import { alignmentRows } from '../../../report/alignment-rows.js';
import type { Row } from '../../../report/report.js';
import { deviationSection } from '../../../report/sections/deviation-section.js';
import { FIT_NOTES } from '../../../text/fit-notes.js';
import { formatPercent } from '../../../text/format-number.js';
import type { Viewer } from '../../viewer.js';
import type { ToolReport } from '../save-report.js';
import type { Figures, State } from './deviation-tool.js';

/**
 * A colour range that the user has set is the report's tolerance.
 * @param panel The tool's figures, and what it says of the unmeasured part of the reference.
 */
export function deviationReport(
  { workspace, units }: Viewer,
  { pair, history, range }: State,
  result: Figures,
  panel: { figures: Row[]; hausdorff: Row[]; remark: string },
): ToolReport {
  const { reference, measured } = pair;
  const share = range === null ? null : shareWithin(result, range);
  const headline =
    share === null
      ? 'Not judged: no colour range was set as a tolerance.'
      : `${share === 1 ? 'Passed' : 'Failed'}: ${formatPercent(share)} of the measured model is within ${units.length(range!)}.`;
  // The last alignment may have followed others, and the reader needs the whole way from the file.
  const alignment = history.result && {
    ...history.result,
    matrix: workspace.motionOf(measured.root).elements,
  };
  const remarks = [panel.remark, alignment && FIT_NOTES[alignment.fit]];
  const settings: Row[] = [
    ['Tolerance', range === null ? 'none' : units.length(range)],
    ['Missing pieces', 'are not judged'],
  ];
  return {
    title: 'Comparison',
    verdict: {
      ok: share === null ? null : share === 1,
      text: [headline, ...remarks].filter(Boolean).join('\n'),
    },
    files: [
      { role: 'Reference', model: reference },
      { role: 'Measured', model: measured },
    ],
    tables: [
      { title: 'Settings', rows: settings },
      { title: 'Alignment', rows: alignmentRows(alignment, result.resolution) },
      // The first row is the share within the range, which is the verdict if there is one.
      { title: 'Figures', rows: panel.figures.slice(1) },
      { title: 'Hausdorff distance', rows: panel.hausdorff },
    ],
    sections: [
      deviationSection(result, pair.trees()[0], {
        tolerance: range ?? undefined,
        unseenPoint: result.unseenPoint,
      }),
    ],
  };
}
