import { resolutionOf, type Alignment, type PointPair } from 'boxwood-bvh/analysis';
import type { Matrix4, Object3D } from 'three';
import { FIT_NOTES } from '../../../text/fit-notes.js';
import { aboveNoise, formatPercent } from '../../../text/format-number.js';
import { Dot, HOVERED, MARKED } from '../../stage/marks.js';
import type { Pointer, UndoClick } from '../../stage/pointer.js';
import { SceneLabels } from '../../stage/scene-labels.js';
import type { Viewer } from '../../viewer.js';
import { download, exportName } from '../../widgets/download.js';
import type { Job } from '../../widgets/jobs.js';
import { find } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import { moveAside } from '../../workspace/move-aside.js';
import { pickAt } from '../../workspace/pick-at.js';
import type { AlignmentHistory } from './alignment-history.js';
import type { ModelPair } from './model-pair.js';
import type { PickedPairs } from './picked-pairs.js';

export interface AlignState {
  pair: ModelPair;
  picked: PickedPairs;
  history: AlignmentHistory;
}

const FIT_NAMES = { good: 'Good', ambiguous: 'Ambiguous', poor: 'Poor' };
/** Of the measured model's marks, and of the reference's. */
const COLOURS = [MARKED, HOVERED];

/** The Alignment section of the Deviation panel, and the marks of the picked pairs. */
export class AlignControls {
  private readonly readout = new Readout();
  private readonly dots: Dot[];
  private readonly labels: SceneLabels;
  /** While pairs are being picked, the model that was set aside and its motion before that. */
  private aside: { root: Object3D; motion: Matrix4 } | null = null;
  private run: AbortController | null = null;

  /** @param onPause Called when `pause` changes. */
  constructor(
    private readonly viewer: Viewer,
    private readonly state: AlignState,
    private readonly panel: HTMLElement,
    private readonly onPause: () => void,
    private readonly signal: AbortSignal,
  ) {
    const { stage, workspace } = viewer;
    this.dots = COLOURS.map((colour) => stage.addOverlay(new Dot(colour), signal));
    this.labels = new SceneLabels(stage, signal);
    find(panel, '.outcome').prepend(this.readout.element);
    const actions = {
      '.align': () => this.align(),
      '.pick': () => this.startPicking(),
      '.by-pairs': () => this.align(state.picked.pairs!),
      '.remove': () => state.picked.remove(state.picked.last),
      '.cancel': () => this.stop(),
      '.matrix': () => this.exportMatrix(),
      '.undo': () => {
        state.history.undo();
        stage.frame();
      },
    };
    for (const [button, action] of Object.entries(actions)) {
      find(panel, button).onclick = () => {
        action();
        this.show();
      };
    }
    // A pose that was found for models as they lay is of no use once they have moved.
    workspace.on(['layout', 'trees'], () => this.run?.abort(), signal);
    workspace.on('models', () => this.stop(), signal);
  }

  get isPicking(): boolean {
    return this.aside !== null;
  }

  /** Why no deviation should be computed now, if there is a reason. */
  get pause(): string | null {
    if (this.run) return 'Aligning…';
    return this.aside && 'The measured model is set aside while you pick.';
  }

  click(pointer: Pointer): UndoClick | void {
    const hit = this.aside && !this.run && pickAt(this.viewer, pointer);
    if (!hit) return;
    const undo = this.state.picked.add(hit);
    this.show();
    return () => {
      undo();
      this.show();
    };
  }

  /** Cancels the search and the picking. A model that was set aside goes back. */
  stop(): void {
    const { aside, viewer } = this;
    this.run?.abort();
    this.aside = null;
    const root = aside && viewer.workspace.stillOpen(aside.root);
    if (!aside || !root) return;
    viewer.workspace.setMotion(root, aside.motion);
    viewer.stage.frame();
  }

  show(): void {
    const { panel, viewer, aside, run } = this;
    const section = find(panel, '.alignment');
    const { pair, picked, history } = this.state;
    section.hidden = viewer.workspace.models.length < 2;
    const models = aside && !section.hidden ? [pair.measured, pair.reference] : [];
    const points = models.map((model) => picked.on(model).map(({ point }) => point));
    this.dots.forEach((dot, role) => dot.show(points[role] ?? []));
    this.labels.show(
      points.flatMap((own, role) =>
        own.map((point, at) => ({ point, text: String(at + 1), colour: COLOURS[role] })),
      ),
    );
    viewer.stage.requestDraw();
    if (section.hidden) return;

    find(section, '.start').hidden = aside !== null;
    find(section, '.picking').hidden = aside === null;
    find(section, '.prompt').textContent = picked.prompt;
    const isUsable = {
      '.align': true,
      '.pick': true,
      '.undo': history.canUndo,
      '.by-pairs': picked.pairs,
      '.remove': picked.last,
    };
    for (const [button, usable] of Object.entries(isUsable)) {
      find<HTMLButtonElement>(section, button).disabled = !usable || run !== null;
    }
    const result = aside ? null : history.result;
    find(section, '.outcome').hidden = result === null;
    find(panel, '.matrix').hidden = result === null;
    if (result) this.showResult(result);
  }

  private showResult({ fit, rms, inlierShare }: Alignment): void {
    this.readout.show([
      ['Fit', FIT_NAMES[fit]],
      [
        'Residual, RMS',
        this.viewer.units.length(
          aboveNoise(Number(rms.toPrecision(3)), resolutionOf(this.viewer.workspace.tree)),
        ),
      ],
      ['Points that fit', formatPercent(inlierShare)],
    ]);
    find(this.panel, '.warning').textContent =
      fit === 'good' ? '' : `${FIT_NOTES[fit]} To choose the pose yourself, pick pairs.`;
  }

  /** Models that overlap hide each other's points, so the measured one is moved out of the way. */
  private startPicking(): void {
    const { workspace, stage } = this.viewer;
    const { root } = this.state.pair.measured;
    this.aside = { root, motion: workspace.motionOf(root) };
    moveAside(workspace, root);
    stage.frame();
  }

  private align(pairs?: PointPair[]): void {
    const { workspace, pool, jobs, stage } = this.viewer;
    const { pair, history } = this.state;
    const run = (this.run = new AbortController());
    this.onPause();
    const work = async ({ signal, report }: Job): Promise<void> => {
      let result: Alignment;
      try {
        result = await pool.align(...pair.trees(), { pairs, signal, onProgress: report });
        signal.throwIfAborted();
      } catch (error) {
        this.run = null;
        if (!this.signal.aborted) this.onPause();
        throw error;
      }
      const before = this.aside?.motion ?? workspace.motionOf(pair.measured.root);
      this.run = this.aside = null;
      history.apply(result, before);
      stage.frame(pair.trees()[0]);
    };
    jobs.start('Aligning', work, AbortSignal.any([run.signal, this.signal]));
  }

  /** From the measured file's coordinates, after any conversion of its unit, to the reference's. */
  private exportMatrix(): void {
    const { workspace } = this.viewer;
    const { measured, reference } = this.state.pair;
    const { elements } = workspace
      .motionOf(reference.root)
      .invert()
      .multiply(workspace.motionOf(measured.root));
    const rows = [0, 1, 2, 3].map(
      (row) => `${elements.filter((_, at) => at % 4 === row).join(' ')}\n`,
    );
    download(exportName(measured.name, 'alignment.txt'), new Blob(rows, { type: 'text/plain' }));
  }
}
