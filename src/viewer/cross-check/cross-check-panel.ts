import type { Viewer } from '../viewer.js';
import { formatCount, formatRate } from '../../text/format-number.js';
import type { Job } from '../widgets/jobs.js';
import { find, fromMarkup, textElement } from '../widgets/markup.js';
import type { Report } from './cross-check.js';
import markup from './panel.html?raw';
import { COUNTS, KINDS, type QueryKind } from './query-set.js';

const LABEL = 'Cross-checking';
const TITLES = { rays: 'First hit', points: 'Closest point' };

/**
 * The Cross-check button and its report, which is cleared when the models change. A run continues
 * if the user changes tool.
 */
export function crossCheckPanel(viewer: Viewer): HTMLElement {
  const panel = fromMarkup(markup);
  const report = find(panel, '.report');
  let run = new AbortController();
  const reset = (): void => {
    run.abort();
    run = new AbortController();
    report.hidden = true;
    viewer.messages.withdraw(LABEL);
  };
  viewer.workspace.on(['models', 'trees', 'layout'], reset);

  const check = async (job: Job): Promise<void> => {
    const { crossCheck } = await import('./cross-check.js');
    show(report, await crossCheck(viewer, job));
  };
  find(panel, 'button').onclick = () => {
    reset();
    viewer.jobs.start(LABEL, check, run.signal);
  };
  return panel;
}

function show(element: HTMLElement, report: Report): void {
  const { rays, points } = report.outcomes;
  const mismatches = rays.mismatches + points.mismatches;
  const unchecked = rays.unchecked + points.unchecked;
  const queries = `${formatCount(COUNTS.rays)} rays and ${formatCount(COUNTS.points)} points`;
  find(element, '.verdict').textContent =
    mismatches === 0
      ? `All ${report.paths.length} agree on ${queries}.`
      : `They differ on ${formatCount(mismatches)} of ${queries}. ` +
        `Brute force settled ${unchecked > 0 ? mismatches - unchecked : 'each'}.`;
  for (const kind of KINDS) find(element, `.${kind}`).replaceChildren(...rows(report, kind));
  find(element, '.note').textContent = report.notes.join(' ');
  element.hidden = false;
  element.scrollIntoView({ block: 'nearest' });
}

function rows({ paths, outcomes }: Report, kind: QueryKind): HTMLElement[] {
  const { wrong, unchecked } = outcomes[kind];
  const figures = paths.map(({ name, answers }, path) => {
    const correct = formatCount(COUNTS[kind] - unchecked - wrong[path]);
    return row(name, 'td', [correct, formatRate(answers[kind].perSecond)]);
  });
  return [row(TITLES[kind], 'th', ['Correct', 'Speed']), ...figures];
}

function row(heading: string, tag: 'th' | 'td', cells: string[]): HTMLElement {
  const element = document.createElement('tr');
  element.append(textElement('th', heading), ...cells.map((text) => textElement(tag, text)));
  return element;
}
