import './measure.css';
import markup from './panel.html?raw';
import { edgesOf } from '../../../report/box-edges.js';
import type { Shortcut } from '../../shortcut.js';
import type { Pointer, UndoClick } from '../../stage/pointer.js';
import type { Viewer } from '../../viewer.js';
import { bindChoice } from '../../widgets/choice.js';
import type { Job } from '../../widgets/jobs.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { nodeName } from '../../workspace/node-name.js';
import type { ActiveTool } from '../tool.js';
import { Anchor } from './anchor.js';
import { findClearance } from './clearance.js';
import { keepInHistory, type MeasureLog } from './measure-log.js';
import { PROMPTS, displayOf, layoutOf, type Kind, type Measurement } from './measurement.js';
import { MeasurementView } from './measurement-view.js';
import { faceAt, snapAt, type MeasureSnap } from './snap.js';

/** The Measure tool while it is active. It turns clicks and keys into measurements. */
export class MeasureSession implements ActiveTool {
  readonly panel = fromMarkup(markup);
  readonly shortcuts: Shortcut[] = [
    { keys: ['Ctrl+Z'], description: 'Undo', run: ({ shiftKey }) => shiftKey || this.undo() },
    { keys: ['Esc'], description: 'Drop the points so far', run: () => this.startOver() },
    { keys: ['Delete'], description: 'Delete the newest', run: () => this.deleteNewest() },
  ];
  private readonly showKind = bindChoice<Kind>(find(this.panel, '.kinds'), (kind) => {
    this.log.kind = kind;
    this.startOver();
  });
  private readonly drawing: MeasurementView;
  private readonly inProgress = new Set<Measurement>();

  constructor(
    private readonly viewer: Viewer,
    private readonly log: MeasureLog,
    private readonly signal: AbortSignal,
  ) {
    this.drawing = new MeasurementView(viewer, this.panel, signal);
    find(this.panel, '.undo').onclick = () => this.undo();
    find(this.panel, '.clear').onclick = () => this.record([]);
    viewer.workspace.on(['models', 'layout'], () => this.refresh(), signal);
    viewer.units.on('change', () => this.refresh(), signal);
    this.refresh();
  }

  private get measurements(): Measurement[] {
    const { history } = this.log;
    return history[history.length - 1];
  }

  pointerMove(pointer: Pointer): void {
    this.showDraft(this.aimAt(pointer));
  }

  pointerLeave(): void {
    this.showDraft(null);
  }

  click(pointer: Pointer): UndoClick {
    const { history, picked } = this.log;
    const snap = this.aimAt(pointer);
    if (snap) this.take(snap);
    return () => {
      Object.assign(this.log, { history, picked });
      this.refresh();
    };
  }

  private take(snap: MeasureSnap): void {
    const { kind } = this.log;
    const anchor = this.anchorAt(snap);
    const anchors = [...this.log.picked, anchor];
    const isComplete = anchors.length === PROMPTS[kind].length;
    const refusal = this.refusalOf(anchor, isComplete ? { kind, anchors } : null);
    if (refusal) {
      find(this.panel, '.prompt').textContent = refusal;
    } else if (isComplete) {
      this.record([...this.measurements, { kind, anchors }]);
    } else {
      this.log.picked = anchors;
      this.refresh();
    }
  }

  /** A part is chosen by its face, since a vertex nearby may be another part's. */
  private aimAt(pointer: Pointer): MeasureSnap | null {
    const { kind } = this.log;
    if (kind === 'Clearance') return faceAt(this.viewer, pointer);
    const from = kind === 'Distance' ? this.log.picked.at(0)?.point : undefined;
    return snapAt(this.viewer, pointer, { from, isOnArc: kind === 'Radius' });
  }

  private anchorAt({ point, instance }: MeasureSnap): Anchor {
    return new Anchor(this.viewer.workspace, point, instance);
  }

  private refusalOf(anchor: Anchor, complete: Measurement | null): string | null {
    const { picked } = this.log;
    if (this.log.kind === 'Clearance') return null;
    const isRepeat = picked.some(({ point }) => String(point) === String(anchor.point));
    if (isRepeat) return 'That point is taken. Click another.';
    const isInLine = complete && !displayOf(this.viewer, complete);
    return isInLine ? 'Those points lie in one line. Click another.' : null;
  }

  private record(measurements: Measurement[]): void {
    this.log.history = [...this.log.history, measurements];
    this.startOver();
  }

  /** Takes back the last click, or else the last change to the list. */
  private undo(): void {
    const { log } = this;
    if (log.picked.length > 0) log.picked = log.picked.slice(0, -1);
    else if (log.history.length > 1) log.history = log.history.slice(0, -1);
    this.refresh();
  }

  private deleteNewest(): void {
    if (this.log.picked.length > 0) this.startOver();
    else if (this.measurements.length > 0) this.record(this.measurements.slice(0, -1));
  }

  private startOver(): void {
    this.log.picked = [];
    this.refresh();
  }

  private refresh(): void {
    const { panel, measurements, log } = this;
    const { picked } = log;
    this.showKind(log.kind);
    find(panel, '.prompt').textContent = PROMPTS[log.kind][picked.length];
    find(panel, '.undo').toggleAttribute('disabled', picked.length + log.history.length === 1);
    find(panel, '.clear').toggleAttribute('disabled', measurements.length === 0);
    this.showList();
    this.showDraft(null);
    for (const measurement of measurements) this.findGap(measurement);
  }

  private showList(): void {
    this.drawing.show(this.measurements, (gone) =>
      this.record(this.measurements.filter((it) => it !== gone)),
    );
  }

  private showDraft(snap: MeasureSnap | null): void {
    const { kind } = this.log;
    const anchors = snap ? [...this.log.picked, this.anchorAt(snap)] : this.log.picked;
    if (kind === 'Clearance') {
      const lines = anchors.flatMap((anchor) => edgesOf(anchor.partTree().bounds()!));
      const label = snap && {
        text: nodeName(this.viewer.workspace, anchors[anchors.length - 1].part),
        point: snap.point,
      };
      return this.drawing.showDraft({ points: [], lines, label });
    }
    const display =
      anchors.length === PROMPTS[kind].length ? displayOf(this.viewer, { kind, anchors }) : null;
    this.drawing.showDraft({
      points: anchors.map(({ point }) => point),
      lines: [...(snap?.edge ?? []), ...(display?.lines ?? [])],
      label: snap && {
        text: display ? `${snap.kind}: ${display.value}` : snap.kind,
        point: snap.point,
      },
    });
  }

  /** Finds a clearance that is new, or whose parts have been moved. */
  private findGap(measurement: Measurement): void {
    const layout = layoutOf(measurement);
    const isDue = measurement.kind === 'Clearance' && measurement.gap?.layout !== layout;
    if (!isDue || this.inProgress.has(measurement)) return;
    const work = async ({ signal }: Job): Promise<void> => {
      const result = await findClearance(this.viewer, measurement.anchors, signal);
      if (!result) return this.withdraw(measurement);
      measurement.gap = { result, layout };
      this.inProgress.delete(measurement);
      this.showList();
    };
    // One that is cancelled or fails stays in the set, and is tried again when the tool is next
    // activated.
    this.inProgress.add(measurement);
    this.viewer.jobs.start('Finding the clearance', work, this.signal);
  }

  /** Removes a measurement as if its second click had been refused, leaving no undo step. */
  private withdraw(measurement: Measurement): void {
    if (!this.measurements.includes(measurement)) {
      this.inProgress.delete(measurement);
      return;
    }
    keepInHistory(this.log, (other) => other !== measurement);
    const isWaiting = this.log.kind === 'Clearance' && this.log.picked.length === 0;
    if (isWaiting) this.log.picked = [measurement.anchors[0]];
    this.refresh();
    if (!isWaiting) return;
    find(this.panel, '.prompt').textContent = 'That is the same body. Click another.';
  }
}
