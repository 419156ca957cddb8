import { shareThinnerThan, wallThickness, type HealthReport } from 'boxwood-bvh/analysis';
import { likelyUp } from '../models/index.js';
import type { Report, Row } from '../report/report.js';
import { healthSection } from '../report/sections/health-section.js';
import { thicknessSection } from '../report/sections/thickness-section.js';
import { formatPercent } from '../text/format-number.js';
import type { CheckOptions, CheckResult } from './check.js';
import { describeTotals, type CheckResults } from './check-many.js';
import { checkRows, checkVerdict } from './check-text.js';
import type { ShowProgress } from './progress-line.js';
import type { ReadModel } from './read-model.js';

/** The report maps the walls even without a minimum. They then play no part in the verdict. */
export function checkReport(
  model: ReadModel,
  result: CheckResult,
  health: HealthReport,
  { minWall, weld }: CheckOptions,
  show: ShowProgress,
): Report {
  const { figures, faults } = checkRows(result);
  const sections = [healthSection(health, model.tree)];
  const onProgress = (fraction: number): void => show('Measuring walls', fraction);
  const walls = result.triangles > 0 ? wallThickness(model.tree, { weld, onProgress }) : null;
  if (walls?.thinnest) {
    // The colours allow for as much rounding as the verdict does.
    walls.resolution = Math.min(walls.resolution, weld ?? Infinity);
    // Of several walls that are equally thin, the one in the figures is marked.
    walls.thinnest = result.thinnestWallAt ?? walls.thinnest;
    walls.min = result.thinnestWall ?? walls.min;
    const section = thicknessSection(walls, minWall ?? 0);
    // A sound mesh has no fault to show, and its shape is seen in these views.
    if (sections[0].places.length > 0) sections.push(section);
    else sections[0] = section;
    if (minWall)
      faults.push(['Too thin', `${formatPercent(shareThinnerThan(walls, minWall))} of the area`]);
  }
  const settings: Row[] = [
    ['Minimum wall', String(minWall ?? 'none')],
    ['Weld', String(weld ?? 'the resolution')],
    ['Allowed faults', result.allowed.join(', ') || 'none'],
  ];
  return {
    title: 'Check',
    verdict: { ok: result.ok, text: checkVerdict(result) },
    files: [{ role: 'Model', model }],
    unit: model.unit ?? '',
    up: likelyUp(model),
    tables: [
      { title: 'Settings', rows: settings },
      { title: 'Figures', rows: figures },
      { title: 'Checks', rows: faults },
    ],
    notes: result.warnings,
    sections,
  };
}

/** The first sheet of a report on several files. It also names those that could not be read. */
export function summaryReport(results: CheckResults): Report {
  const rows = results.files.map((result): Row => [
    result.file,
    'error' in result ? `Not read: ${result.error}` : checkVerdict(result),
  ]);
  return {
    title: 'Check',
    verdict: { ok: results.ok, text: describeTotals(results) },
    files: [],
    unit: '',
    up: 'y',
    tables: [{ title: 'Files', rows }],
    notes: [],
    sections: [],
  };
}
