import type { HealthReport } from 'boxwood-bvh/analysis';
import type { BatchOptions } from 'boxwood-bvh/worker';
import { MathUtils } from 'three';
import type { Viewer } from '../../viewer.js';
import { formatCount } from '../../widgets/format-number.js';
import { find, fromMarkup, fromTemplate, textElement } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import { BackgroundAnalysis } from '../background-analysis.js';
import { closeUp } from '../close-up.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { FindingMark } from './finding-mark.js';
import { listFindings, MOST_DRAWN, type Finding, type Piece } from './findings.js';
import './health.css';
import markup from './panel.html?raw';

/** Counts, highlights and frames whatever keeps the visible parts from being clean solids. */
export function healthTool(viewer: Viewer): ToolBehaviour {
  const analysis = new BackgroundAnalysis<HealthReport>(viewer, 'Checking the mesh');
  return {
    activate(signal): ActiveTool {
      const view = new HealthView(viewer, signal);
      const present = (report: HealthReport | null): void => view.show(report);
      const results = find(view.panel, '.results');
      analysis.visit({ results, present, compute: (options) => check(viewer, options) }, signal);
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
  /** The place in view; `places.length` stands for all of them. */
  private place = 0;

  constructor(
    private readonly viewer: Viewer,
    signal: AbortSignal,
  ) {
    find(this.panel, '.previous').onclick = () => this.goTo(this.place - 1);
    find(this.panel, '.next').onclick = () => this.goTo(this.place + 1);
    signal.addEventListener('abort', () => this.marks.abort());
  }

  show(report: HealthReport | null): void {
    const { workspace, units } = this.viewer;
    const findings = report ? listFindings(report, workspace.tree) : [];
    this.buttons.clear();
    for (const finding of findings) this.buttons.set(finding, this.buttonFor(finding));
    find(this.panel, '.findings').replaceChildren(...this.buttons.values());
    this.choose(null);
    if (!report) return;

    const faults = findings.filter(({ isFault, count }) => isFault && count > 0);
    const verdict = find(this.panel, '.verdict');
    verdict.textContent = verdictOn(faults, report);
    verdict.classList.toggle('faulty', faults.length > 0);
    const isSure = report.volumeDoubts.length === 0;
    this.size.show([
      ['Area', units.area(report.area)],
      ['Volume', units.volume(report.volume) + (isSure ? '' : ', unreliable')],
    ]);
    const doubts = report.volumeDoubts.map((doubt) => textElement('li', doubt));
    find(this.panel, '.doubts').replaceChildren(...doubts);
  }

  private buttonFor(finding: Finding): HTMLElement {
    const button = fromTemplate(find(this.panel, 'template'));
    find(button, '.name').textContent = finding.name;
    find(button, '.count').textContent = formatCount(finding.count);
    button.style.setProperty('--colour', finding.colour);
    button.toggleAttribute('disabled', finding.count === 0);
    button.onclick = () => this.choose(finding === this.chosen ? null : finding);
    return button;
  }

  /** With none chosen, every fault is highlighted. */
  private choose(finding: Finding | null): void {
    this.chosen = finding;
    for (const [own, button] of this.buttons) button.ariaPressed = String(own === finding);
    this.places = finding?.places() ?? [];
    find(this.panel, '.stepper').hidden = this.places.length < 2;
    if (finding) return this.goTo(this.places.length);
    const faults = [...this.buttons.keys()].filter(({ isFault }) => isFault);
    this.highlight(faults.map((fault) => new FindingMark(fault.colour, fault.places())));
  }

  private goTo(place: number): void {
    const { places, chosen } = this;
    this.place = MathUtils.euclideanModulo(place, places.length + 1);
    const isAll = this.place === places.length;
    const inView = isAll ? places : [places[this.place]];
    const count = formatCount(places.length);
    const all = chosen!.count > MOST_DRAWN ? `First ${count} places` : `${count} places`;
    find(this.panel, 'output').textContent = isAll ? all : `${this.place + 1} of ${count}`;
    this.highlight([new FindingMark(chosen!.colour, inView)]);
    closeUp(this.viewer, inView.flat(2));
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
