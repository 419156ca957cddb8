import { Emitter } from '../../emitter.js';
import type { Viewer } from '../../viewer.js';
import { download } from '../../widgets/download.js';
import type { Job } from '../../widgets/jobs.js';
import { meterExposure } from './meter-exposure.js';
import { RenderSetup } from './render-setup.js';
import { PictureSize } from './picture-size.js';

function encodePng(image: ImageData): Promise<Blob> {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas.convertToBlob({ type: 'image/png' });
}

/**
 * Traces one picture at a time to the target samples, and saves it. The picture shows what was set
 * up when it was asked for, and only Cancel stops it: the user may go on to other tools and models.
 */
export class PictureSaver extends Emitter<'change'> {
  readonly size: PictureSize;
  isSaving = false;

  constructor(private readonly viewer: Viewer) {
    super();
    this.size = new PictureSize(viewer.stage);
  }

  save(): void {
    if (this.isSaving) return;
    this.setSaving(true);
    this.viewer.jobs.start('Tracing the picture', (job) =>
      this.trace(job).finally(() => this.setSaving(false)),
    );
  }

  private setSaving(isSaving: boolean): void {
    this.isSaving = isSaving;
    this.emit('change');
  }

  private async trace({ signal, report }: Job): Promise<void> {
    const setup = RenderSetup.of(this.viewer);
    const name = this.viewer.workspace.models[0].name.replace(/\.\w+$/, '');
    const { width, height } = this.size;
    const { needsMetering } = setup;
    const { exposure, toneMapping } = setup.grading;
    const image = await setup.withSnapshot(async (tracer) => {
      const stops = needsMetering ? await meterExposure(tracer, signal) : exposure;
      return tracer.renderPicture({
        width,
        height,
        samples: tracer.settings.targetSamples,
        toneMapping,
        toneMappingExposure: 2 ** stops,
        signal,
        onProgress: report,
      });
    });
    download(`${name}.png`, await encodePng(image));
  }
}
