import './health.css';
import markup from './panel.html?raw';
import type { HealthReport } from 'boxwood-bvh/analysis';
import type { BatchOptions } from 'boxwood-bvh/worker';
import { MathUtils } from 'three';
import { MAX_DRAWN, listFindings, type Finding, type Piece } from '../../../report/findings.js';
import type { Row } from '../../../report/report.js';
import { healthSection } from '../../../report/sections/health-section.js';
import { formatCount } from '../../../text/format-number.js';
import type { Viewer } from '../../viewer.js';
import { find, fromMarkup, fromTemplate, textElement } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import { chordErrorRow } from '../../workspace/chord-error-row.js';
import { BackgroundAnalysis } from '../background-analysis.js';
import { closeUp } from '../close-up.js';
import { saveReport } from '../save-report.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { headlineOf } from '../verdict.js';
import { FindingMark } from './finding-mark.js';

const SOLIDS_MEET = 'Some solids touch or overlap. Whether they clash was not judged here.';

/** The row that the user has chosen, and the place of it that is in view. Null is none, and all. */
interface Choice {
  name: string | null;
  place: number | null;
}

/** Counts, highlights and frames whatever keeps the visible parts from being clean solids. */
export function healthTool(viewer: Viewer): ToolBehaviour {
  const analysis = new BackgroundAnalysis(viewer, 'Checking the mesh', check);
  const choice: Choice = { name: null, place: null };
  viewer.workspace.on('replace', () => (choice.name = null));
  return {
    activate(signal): ActiveTool {
      const view = new HealthView(viewer, choice, signal);
      const { stage } = viewer;
      stage.paintWith(() => stage.drawModels(stage.scene, { hasDarkBacks: true }), signal);
      analysis.attach(view.panel, (report) => view.show(report), signal);
      return { panel: view.panel };
    },
  };
}

async function check(
  { pool, workspace }: Viewer,
  options: BatchOptions,
): Promise<HealthReport | string> {
  const report = await pool.meshHealth(workspace.tree, options);
  return report.triangles > 0 ? report : 'No triangles are shown.';
}

class HealthView {
  readonly panel = fromMarkup(markup);
  private readonly size = new Readout(find(this.panel, '.size'));
  private readonly buttons = new Map<Finding, HTMLElement>();
  private marks = new AbortController();
  private chosen: Finding | null = null;
  private places: Piece[][] = [];

  constructor(
    private readonly viewer: Viewer,
    private readonly choice: Choice,
    signal: AbortSignal,
  ) {
    find(this.panel, '.previous').onclick = () => this.step(-1);
    find(this.panel, '.next').onclick = () => this.step(1);
    signal.addEventListener('abort', () => this.marks.abort());
  }

  show(report: HealthReport | null): void {
    const { workspace, units } = this.viewer;
    const findings = report ? listFindings(report, workspace.tree) : [];
    this.buttons.clear();
    for (const finding of findings) this.buttons.set(finding, this.buttonFor(finding));
    find(this.panel, '.findings').replaceChildren(...this.buttons.values());
    this.showRow();
    if (!report) return;

    const faults = findings.filter(({ isFault, count }) => isFault && count > 0);
    const verdict = find(this.panel, '.verdict');
    verdict.textContent = verdictOn(faults, report);
    verdict.classList.toggle('faulty', faults.length > 0);
    const isSure = report.volumeDoubts.length === 0;
    this.size.show([
      ['Area', units.area(report.area)],
      ['Volume', units.volume(report.volume) + (isSure ? '' : ', unreliable')],
      ['Resolution', units.length(Number(report.weld.toPrecision(2)))],
      chordErrorRow(this.viewer),
      report.joinedCorners > 0 && ['Corners joined', formatCount(report.joinedCorners)],
    ]);
    const doubts = report.volumeDoubts.map((doubt) => textElement('li', doubt));
    find(this.panel, '.doubts').replaceChildren(...doubts);
    find(this.panel, '.report').onclick = () =>
      saveReport(this.viewer, 'health', {
        title: 'Health',
        verdict: {
          ok: faults.length === 0,
          text: [
            headlineOf(faults.length === 0, verdictOn(faults, report)),
            ...faults.map(({ name, count }) => `${name}: ${formatCount(count)}.`),
            ...(report.contacts.length > 0 ? [SOLIDS_MEET] : []),
          ].join('\n'),
        },
        tables: [
          {
            title: 'Findings',
            rows: findings.map(({ name, count }): Row => [name, formatCount(count)]),
          },
          { title: 'Figures', rows: this.size.rows },
        ],
        notes: report.volumeDoubts,
        sections: [healthSection(report, workspace.tree)],
      });
  }

  private buttonFor(finding: Finding): HTMLElement {
    const button = fromTemplate(find(this.panel, 'template'));
    find(button, '.name').textContent = finding.name;
    find(button, '.count').textContent = formatCount(finding.count);
    button.style.setProperty('--colour', finding.colour);
    button.toggleAttribute('disabled', finding.count === 0);
    button.onclick = () => {
      this.choice.name = finding === this.chosen ? null : finding.name;
      this.choice.place = null;
      this.showRow();
      closeUp(this.viewer, this.placesInView.flat(2));
    };
    return button;
  }

  private get placesInView(): Piece[][] {
    const { place } = this.choice;
    return place === null ? this.places : [this.places[place]];
  }

  /** With no row chosen, every fault is highlighted. */
  private showRow(): void {
    const { choice, buttons } = this;
    const findings = [...buttons.keys()];
    this.chosen = findings.find(({ name, count }) => name === choice.name && count > 0) ?? null;
    for (const [own, button] of buttons) button.ariaPressed = String(own === this.chosen);
    this.places = this.chosen?.places() ?? [];
    find(this.panel, '.stepper').hidden = this.places.length < 2;
    if (this.chosen) return this.showPlace(this.chosen);
    const faults = findings.filter(({ isFault }) => isFault);
    this.highlight(faults.map((fault) => new FindingMark(fault.colour, fault.places())));
  }

  private showPlace({ colour, count }: Finding): void {
    const { choice, places } = this;
    if (choice.place !== null && choice.place >= places.length) choice.place = null;
    const total = formatCount(places.length);
    const all = count > MAX_DRAWN ? `First ${total} places` : `${total} places`;
    const text = choice.place === null ? all : `${choice.place + 1} of ${total}`;
    find(this.panel, 'output').textContent = text;
    this.highlight([new FindingMark(colour, this.placesInView)]);
  }

  /** All places together come after the last one, and before the first. */
  private step(by: number): void {
    const { choice, places } = this;
    const next = MathUtils.euclideanModulo((choice.place ?? places.length) + by, places.length + 1);
    choice.place = next < places.length ? next : null;
    this.showPlace(this.chosen!);
    closeUp(this.viewer, this.placesInView.flat(2));
  }

  private highlight(marks: FindingMark[]): void {
    this.marks.abort();
    this.marks = new AbortController();
    for (const mark of marks) this.viewer.stage.addOverlay(mark, this.marks.signal);
  }
}

function verdictOn(faults: Finding[], { isCutShort }: HealthReport): string {
  const kinds = faults.length === 1 ? '1 kind of fault' : `${faults.length} kinds of fault`;
  const found = faults.length > 0 ? kinds : 'Closed, with no faults';
  return isCutShort ? `${found}; too many faces meet to count them all` : found;
}
