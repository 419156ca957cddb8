import type { SceneTree } from 'boxwood-bvh';
import { edgesOf } from '../../stage/boxes.js';
import type { Pointer } from '../../stage/pointer.js';
import type { Viewer } from '../../viewer.js';
import type { Job } from '../../widgets/jobs.js';
import { find, fromMarkup, textElement } from '../../widgets/markup.js';
import { nodeName } from '../../workspace/node-name.js';
import { subTree } from '../../workspace/sub-tree.js';
import type { ActiveTool } from '../tool.js';
import './measure.css';
import {
  Anchor,
  figureOf,
  layoutOf,
  partOf,
  PROMPTS,
  type Kind,
  type Measurement,
} from './measurement.js';
import { MeasurementView } from './measurement-view.js';
import markup from './panel.html?raw';
import { faceAt, snapAt, type Snap } from './snap.js';

/** What outlasts a visit to the tool. */
export interface Notebook {
  kind: Kind;
  /** Each state of the list, the present one last. */
  history: Measurement[][];
}

/** One visit to the Measure tool: it turns clicks and keys into measurements. */
export class MeasureSession implements ActiveTool {
  readonly panel = fromMarkup(markup);
  private readonly drawing: MeasurementView;
  private readonly inProgress = new Set<Measurement>();
  private picked: Anchor[] = [];

  constructor(
    private readonly viewer: Viewer,
    private readonly notebook: Notebook,
    private readonly signal: AbortSignal,
  ) {
    this.drawing = new MeasurementView(viewer, this.panel, signal);
    for (const kind of Object.keys(PROMPTS) as Kind[]) {
      const button = find(this.panel, '.kinds').appendChild(textElement('button', kind));
      button.onclick = () => {
        notebook.kind = kind;
        this.startOver();
      };
    }
    find(this.panel, '.undo').onclick = () => this.undo();
    find(this.panel, '.clear').onclick = () => this.record([]);
    viewer.workspace.on(['models', 'layout'], () => this.startOver(), signal);
    viewer.units.on('change', () => this.refresh(), signal);
    this.refresh();
  }

  private get measurements(): Measurement[] {
    const { history } = this.notebook;
    return history[history.length - 1];
  }

  pointerMove(pointer: Pointer): void {
    this.showDraft(this.aimAt(pointer));
  }

  pointerLeave(): void {
    this.showDraft(null);
  }

  click(pointer: Pointer): void {
    const { kind } = this.notebook;
    const snap = this.aimAt(pointer);
    if (!snap) return;
    const anchor = this.anchorAt(snap);
    const anchors = [...this.picked, anchor];
    const isComplete = anchors.length === PROMPTS[kind].length;
    const refusal = this.refusalOf(anchor, isComplete ? { kind, anchors } : null);
    if (refusal) {
      find(this.panel, '.prompt').textContent = refusal;
    } else if (isComplete) {
      this.record([...this.measurements, { kind, anchors }]);
    } else {
      this.picked = anchors;
      this.refresh();
    }
  }

  keyDown({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const isDelete = key === 'Delete' || key === 'Backspace';
    if (key.toLowerCase() === 'z' && (ctrlKey || metaKey) && !shiftKey) this.undo();
    else if (this.picked.length > 0 && (key === 'Escape' || isDelete)) this.startOver();
    else if (this.measurements.length > 0 && isDelete) this.record(this.measurements.slice(0, -1));
    else return false;
    return true;
  }

  /** A part is chosen by its face, since a vertex nearby may be another part's. */
  private aimAt(pointer: Pointer): Snap | null {
    return (this.notebook.kind === 'Clearance' ? faceAt : snapAt)(this.viewer, pointer);
  }

  private anchorAt({ point, instance }: Snap): Anchor {
    return new Anchor(this.viewer.workspace, point, instance);
  }

  private refusalOf(anchor: Anchor, complete: Measurement | null): string | null {
    const { picked } = this;
    if (this.notebook.kind === 'Clearance') {
      const isSame = picked[0]?.part === anchor.part && picked[0].instanceId === anchor.instanceId;
      return isSame ? 'That is the same part. Click another.' : null;
    }
    const isRepeat = picked.some(({ point }) => String(point) === String(anchor.point));
    if (isRepeat) return 'That point is taken. Click another.';
    const isInLine = complete && !figureOf(this.viewer, complete);
    return isInLine ? 'Those points lie in one line. Click another.' : null;
  }

  private record(measurements: Measurement[]): void {
    this.notebook.history.push(measurements);
    this.startOver();
  }

  /** Takes back the last click, or else the last change to the list. */
  private undo(): void {
    if (!this.picked.pop() && this.notebook.history.length > 1) this.notebook.history.pop();
    this.refresh();
  }

  private startOver(): void {
    this.picked = [];
    this.refresh();
  }

  private refresh(): void {
    const { panel, picked, measurements, notebook } = this;
    for (const button of panel.querySelectorAll('.kinds button')) {
      button.ariaPressed = String(button.textContent === notebook.kind);
    }
    find(panel, '.prompt').textContent = PROMPTS[notebook.kind][picked.length];
    find(panel, '.undo').toggleAttribute('disabled', picked.length + notebook.history.length === 1);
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

  private showDraft(snap: Snap | null): void {
    const { kind } = this.notebook;
    const anchors = snap ? [...this.picked, this.anchorAt(snap)] : this.picked;
    if (kind === 'Clearance') {
      const lines = anchors.flatMap((anchor) => edgesOf(this.treeOf(anchor).bounds()!));
      const label = snap && {
        text: nodeName(this.viewer.workspace, anchors[anchors.length - 1].part),
        point: snap.point,
      };
      return this.drawing.showDraft({ points: [], lines, label });
    }
    const figure =
      anchors.length === PROMPTS[kind].length ? figureOf(this.viewer, { kind, anchors }) : null;
    this.drawing.showDraft({
      points: anchors.map(({ point }) => point),
      lines: [...(snap?.edge ?? []), ...(figure?.lines ?? [])],
      label: snap && {
        text: figure ? `${snap.kind}: ${figure.value}` : snap.kind,
        point: snap.point,
      },
    });
  }

  private treeOf({ part, instanceId }: Anchor): SceneTree {
    return subTree(
      this.viewer.workspace,
      (it) => partOf(it.object) === part && it.instanceId === instanceId,
    );
  }

  /** Finds a clearance that is new, or whose parts have been moved. */
  private findGap(measurement: Measurement): void {
    const layout = layoutOf(measurement);
    const isDue = measurement.kind === 'Clearance' && measurement.gap?.layout !== layout;
    if (!isDue || this.inProgress.has(measurement)) return;
    const [first, second] = measurement.anchors.map((anchor) => this.treeOf(anchor));
    const work = async ({ signal }: Job): Promise<void> => {
      const result = await this.viewer.pool.clearance(first, second, { signal });
      measurement.gap = { result: result!, layout };
      this.inProgress.delete(measurement);
      this.showList();
    };
    // One that is cancelled or fails stays in the set, and is tried again on the next visit.
    this.inProgress.add(measurement);
    this.viewer.jobs.start('Finding the clearance', work, this.signal);
  }
}
