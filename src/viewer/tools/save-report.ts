import { drawReport, reportPage } from '../../report/page/write-report.js';
import type { Report } from '../../report/report.js';
import { formatCount } from '../../text/format-number.js';
import { listNames } from '../../text/list-names.js';
import type { Viewer } from '../viewer.js';
import { download, exportName } from '../widgets/download.js';
import { yieldToPage, type Job } from '../widgets/jobs.js';
import { nodeName } from '../workspace/node-name.js';
import { shownModels } from '../workspace/visibility.js';
import { allowingForLosses } from './verdict.js';

/** What a tool knows of a report. Without `files`, it is about all the visible models. */
export type ToolReport = Pick<Report, 'title' | 'verdict' | 'tables' | 'sections'> &
  Partial<Pick<Report, 'files' | 'notes'>>;

/** Draws a report of a tool's result, and hands it to the user as `MODEL-topic.html`. */
export function saveReport(viewer: Viewer, topic: string, own: ToolReport): void {
  const { workspace, stage, units, jobs } = viewer;
  const shown = shownModels(workspace);
  const files = own.files ?? shown.map((model) => ({ role: 'Model', model }));
  const models = files.map(({ model }) => model);
  // A tool that names a wholly hidden model has measured all of it.
  const inPart = models.filter((model) => shown.includes(model));
  const hidden = workspace.index.parts.filter(
    ({ object }, at) =>
      !workspace.tree.instances[at].visible && inPart.includes(workspace.modelOf(object)),
  );
  const moved = models.flatMap(({ root }) => workspace.movedUnder(root));
  const notes = [
    ...models.flatMap(({ notices }) => notices),
    hidden.length > 0
      ? `Parts that were hidden in the viewer, and so left out: ${formatCount(hidden.length)} (${listNames(hidden.map(({ object }) => nodeName(workspace, object)))}).`
      : '',
    moved.length > 0
      ? `Measured after being moved or aligned in the viewer: ${listNames(moved.map((node) => nodeName(workspace, node)))}.`
      : '',
    ...(own.notes ?? []),
  ];
  const verdict = allowingForLosses(own.verdict, models);
  const report = { ...own, verdict, files, notes, unit: units.label, up: stage.up };

  // The views are drawn from the workspace's trees, so they must be those that were measured.
  const run = new AbortController();
  workspace.on(['models', 'layout', 'trees'], () => run.abort(), run.signal);
  const write = async (job: Job): Promise<void> => {
    const drawn = await drawReport(report, (fraction) => yieldToPage(job, fraction));
    const page = new Blob([reportPage([drawn])], { type: 'text/html' });
    download(exportName(models.at(-1)!.name, `${topic}.html`), page);
  };
  jobs.start('Drawing the report', (job) => write(job).finally(() => run.abort()), run.signal);
}
