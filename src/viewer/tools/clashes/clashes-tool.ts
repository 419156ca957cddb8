import type { Body, Clash, ClashOptions, ClashReport } from 'boxwood-bvh/analysis';
import { MathUtils } from 'three';
import { PART_COLOURS } from '../../../report/field-scales.js';
import type { Row } from '../../../report/report.js';
import { clashSection } from '../../../report/sections/clash-section.js';
import {
  countClashes,
  countUnjudged,
  nameBodies,
  openPartsNote,
  roundDepth,
} from '../../../text/clash-wording.js';
import { formatCount } from '../../../text/format-number.js';
import { Dot } from '../../stage/marks.js';
import type { Viewer } from '../../viewer.js';
import { createControls } from '../../widgets/controls.js';
import { find, fromMarkup, fromTemplate } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import { chordErrorRow } from '../../workspace/chord-error-row.js';
import { partName } from '../../workspace/node-name.js';
import { BackgroundAnalysis } from '../background-analysis.js';
import { saveReport } from '../save-report.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { headlineOf } from '../verdict.js';
import './clashes.css';
import { framePair, showPair } from './pair-view.js';
import markup from './panel.html?raw';

/** The list has rows for this many pairs. Next reaches the others. */
const MAX_ROWS = 500;

interface Choice extends Required<ClashOptions> {
  /** The `keyOf` the pair on show. It stays chosen when a part is moved, while the two still clash. */
  pair: string | null;
}

const keyOf = ({ bodies }: Clash): string => bodies.map(({ ids }) => ids[0]).join();

/** Lists, frames and highlights the visible parts that penetrate each other. */
export function clashesTool(viewer: Viewer): ToolBehaviour {
  const choice: Choice = { tolerance: 0, allowChordError: true, pair: null };
  // The tolerance only filters the result, so that a new one needs no new search.
  const analysis = new BackgroundAnalysis(
    viewer,
    'Looking for clashes',
    async ({ pool, workspace }, options) => {
      const { allowChordError } = choice;
      const report = await pool.clashReport(workspace.tree, { ...options, allowChordError });
      if (report.bodies.length === 0) return 'No triangles are shown.';
      return report.bodies.length > 1 ? report : 'Only one part is shown. Press A to add a model.';
    },
  );
  viewer.workspace.on('close', () => (choice.pair = null));
  viewer.workspace.on('replace', () => (choice.tolerance = 0));
  return {
    activate(signal): ActiveTool {
      const view = new ClashesView(viewer, choice, signal);
      const restart = analysis.attach(view.panel, (report) => view.show(report), signal);
      const controls = createControls(find(view.panel, '.settings'), signal);
      const tolerance = controls.add(choice, 'tolerance').min(0).name('Tolerance');
      tolerance.onChange(() => view.show());
      viewer.workspace.on('models', () => tolerance.updateDisplay(), signal);
      controls.add(choice, 'allowChordError').name('Allow chord error').onChange(restart);
      return {
        panel: view.panel,
        shortcuts: [
          { keys: ['Esc'], description: 'Show all the clashes', run: () => view.choose(null) },
        ],
      };
    },
  };
}

class ClashesView {
  readonly panel = fromMarkup(markup);
  private readonly list = find(this.panel, '.clash-list');
  private readonly details = new Readout(find(this.panel, '.details'));
  private report: ClashReport | null = null;
  private listed: Clash[] = [];
  private marks = new AbortController();

  constructor(
    private readonly viewer: Viewer,
    private readonly choice: Choice,
    signal: AbortSignal,
  ) {
    find(this.panel, '.previous').onclick = () => this.step(-1);
    find(this.panel, '.next').onclick = () => this.step(1);
    signal.addEventListener('abort', () => this.marks.abort());
  }

  show(report = this.report): void {
    this.report = report;
    this.marks.abort();
    if (!report) return;
    const { tolerance } = this.choice;
    const least = tolerance + report.resolution;
    this.listed = report.clashes.filter(({ depth }) => depth === null || depth > least);
    const names = nameBodies(report.bodies, (instance) =>
      partName(this.viewer.workspace, instance),
    );
    const rows = this.listed.slice(0, MAX_ROWS).map((clash) => this.rowFor(clash, names));
    this.list.replaceChildren(...rows);

    const open = report.bodies.filter(({ kind }) => kind !== 'closed');
    const note = find(this.panel, '.open-parts');
    note.textContent = openPartsNote(open.map((body) => names.get(body)!));
    note.hidden = open.length === 0;
    const verdict = find(this.panel, '.verdict');
    verdict.textContent = verdictOn(this.listed, report.bodies.length);
    verdict.classList.toggle('faulty', this.listed.length > 0);
    find(this.panel, '.report').onclick = () => this.exportReport(report, names, note.textContent);
    find(this.panel, '.stepper').hidden = this.listed.length < 2;
    this.showChosen();
  }

  /** With null, all the clashes are marked on the whole model. */
  choose(clash: Clash | null): void {
    if (!this.report || (!clash && this.chosenIndex < 0)) return;
    this.choice.pair = clash && keyOf(clash);
    this.showChosen();
    this.list.children[this.chosenIndex]?.scrollIntoView({ block: 'nearest' });
    if (clash) framePair(this.viewer.stage, clash);
    else this.viewer.stage.frame();
  }

  private get chosenIndex(): number {
    return this.listed.findIndex((clash) => keyOf(clash) === this.choice.pair);
  }

  /** The whole model comes after the last pair, and before the first. */
  private step(by: number): void {
    const next = MathUtils.euclideanModulo(this.chosenIndex + 1 + by, this.listed.length + 1);
    this.choose(this.listed[next - 1] ?? null);
  }

  private showChosen(): void {
    const { stage, workspace, units } = this.viewer;
    const { listed, chosenIndex } = this;
    const clash = listed[chosenIndex] as Clash | undefined;
    [...this.list.children].forEach((row, at) => (row.ariaPressed = String(at === chosenIndex)));
    const total = formatCount(listed.length);
    find(this.panel, 'output').textContent = clash
      ? `${formatCount(chosenIndex + 1)} of ${total}`
      : `${total} pairs`;
    find(this.panel, '.details').hidden = !clash;
    this.marks.abort();
    const { signal } = (this.marks = new AbortController());
    if (!clash) return stage.addOverlay(new Dot(), signal).show(listed.map(({ point }) => point));
    showPair(stage, workspace.tree, clash, signal);
    this.details.show([
      ['Depth', this.depthOf(clash)],
      ['Place', units.point(clash.point)],
      chordErrorRow(this.viewer),
    ]);
  }

  private exportReport(
    { bodies, error }: ClashReport,
    names: Map<Body, string>,
    note: string,
  ): void {
    const { viewer, listed, choice } = this;
    const rows: Row[] = [
      ['Tolerance', viewer.units.length(choice.tolerance)],
      ['Allow chord error', choice.allowChordError ? 'yes' : 'no'],
      ['Depths are true to', viewer.units.length(Number(error.toPrecision(2)))],
    ];
    const ok = listed.length === 0;
    saveReport(viewer, 'clashes', {
      title: 'Clashes',
      verdict: { ok, text: headlineOf(ok, verdictOn(listed, bodies.length)) },
      tables: [{ title: 'Settings and figures', rows }],
      notes: [note],
      sections: [clashSection(viewer.workspace.tree, listed, names, error)],
    });
  }

  private rowFor(clash: Clash, names: Map<Body, string>): HTMLElement {
    const row = fromTemplate(find(this.panel, 'template'));
    row.querySelectorAll<HTMLElement>('.part').forEach((part, side) => {
      part.textContent = part.title = names.get(clash.bodies[side])!;
      part.style.setProperty('--colour', PART_COLOURS[side]);
    });
    find(row, '.depth').textContent = this.depthOf(clash);
    row.onclick = () => this.choose(keyOf(clash) === this.choice.pair ? null : clash);
    return row;
  }

  private depthOf({ depth }: Clash): string {
    return depth === null
      ? 'Unknown'
      : this.viewer.units.length(roundDepth(depth, this.report!.error));
  }
}

function verdictOn(listed: Clash[], parts: number): string {
  const unjudged = listed.filter(({ depth }) => depth === null).length;
  const count = listed.length - unjudged;
  const found = `${count > 0 ? countClashes(count) : 'No clashes'} among ${formatCount(parts)} parts`;
  return unjudged > 0 ? `${found}; ${countUnjudged(unjudged)}` : found;
}
