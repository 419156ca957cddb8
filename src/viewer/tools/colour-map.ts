import { fieldToCsv, type Distribution, type Field } from 'boxwood-bvh/analysis';
import type { Object3D } from 'three';
import { sampleScale, type ColourScale } from '../../report/colour-scale.js';
import { FieldScene, type PaintedShape } from '../stage/field-scene.js';
import type { Viewer } from '../viewer.js';
import { download, exportName } from '../widgets/download.js';
import { Histogram } from '../widgets/histogram.js';
import { yieldToPage, type Job } from '../widgets/jobs.js';
import { surfacesOf } from '../workspace/surfaces-of.js';

/** Enough that the step at a threshold looks sharp. */
const LEGEND_COLOURS = 128;

/** Shows a field in place of the models, with its legend and its histogram, all in one scale. */
export class ColourMap {
  private readonly histogram = new Histogram();
  private readonly scene = new FieldScene();
  private field: (Field & Distribution) | null = null;

  constructor(
    private readonly viewer: Viewer,
    histogramParent: HTMLElement,
    signal: AbortSignal,
  ) {
    const { stage } = viewer;
    histogramParent.append(this.histogram.element);
    stage.paintWith(() => {
      this.scene.light.position.set(-0.45, 0.55, 1).applyQuaternion(stage.camera.quaternion);
      stage.drawModels(this.field ? this.scene : undefined);
    }, signal);
    signal.addEventListener('abort', () => this.scene.dispose());
  }

  /** Follow it with `setScale`. */
  show(field: Field & Distribution, shape: PaintedShape): void {
    this.field = field;
    this.scene.setShape(shape);
  }

  /** Draws the surfaces under `node` in grey behind a cloud, until the next `show`. */
  showBackdrop(node: Object3D): void {
    const { scene, viewer } = this;
    for (const mesh of surfacesOf(viewer.workspace, node, scene.backdropMaterial)) scene.add(mesh);
  }

  setScale(scale: ColourScale): void {
    const { legend, stage, units } = this.viewer;
    const colours = sampleScale(scale, LEGEND_COLOURS).map((colour) => colour.getStyle());
    const title = units.label ? `${scale.title}, ${units.label}` : scale.title;
    const { min, max } = this.field!;
    legend.show({
      ...scale,
      title,
      colours,
      clamps: { min: min < scale.min, max: max > scale.max },
    });
    this.histogram.show(this.field!, scale);
    this.scene.setScale(scale);
    stage.requestDraw();
  }

  /** The models show again. */
  hide(): void {
    this.field = null;
    this.viewer.legend.hide();
    this.viewer.stage.requestDraw();
  }

  exportCsv(modelName: string, quantity: 'deviation' | 'thickness'): void {
    const { field } = this;
    if (!field) return;
    const write = async (job: Job): Promise<void> => {
      const pieces: string[] = [];
      for (const piece of fieldToCsv(field, quantity)) {
        pieces.push(piece);
        await yieldToPage(job);
      }
      download(exportName(modelName, `${quantity}.csv`), new Blob(pieces, { type: 'text/csv' }));
    };
    this.viewer.jobs.start('Writing CSV', write);
  }
}
