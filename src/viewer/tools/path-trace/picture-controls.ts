import type { PathTracer } from 'boxwood-bvh/webgl';
import type { Viewer } from '../../viewer.js';
import { createControls } from '../../widgets/controls.js';
import { download } from '../../widgets/download.js';
import type { Job } from '../../widgets/jobs.js';
import { find } from '../../widgets/markup.js';
import type { TracedView } from '../traced-view.js';

function encodePng(image: ImageData): Promise<Blob> {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas.convertToBlob({ type: 'image/png' });
}

/** A size, and a button that traces a picture of that size to the target samples and saves it. */
export function pictureControls(
  { stage, workspace, jobs }: Viewer,
  panel: HTMLElement,
  view: TracedView<PathTracer>,
  signal: AbortSignal,
): void {
  const size = { width: stage.canvas.width, height: stage.canvas.height };

  async function savePicture(tracer: PathTracer, job: Job): Promise<void> {
    const name = workspace.models[0].name.replace(/\.\w+$/, '');
    const samples = tracer.settings.targetSamples;
    const still = { ...size, samples, signal: job.signal, onProgress: job.report };
    download(`${name}.png`, await encodePng(await tracer.renderPicture(still)));
  }

  function save(): void {
    const { tracer } = view;
    if (tracer) jobs.start('Tracing the picture', (job) => savePicture(tracer, job), signal);
  }

  const gui = createControls(find(panel, '.picture'), signal);
  gui.add(size, 'width').min(1).step(1).name('Width');
  gui.add(size, 'height').min(1).step(1).name('Height');
  find(panel, '.save').onclick = save;
}
