import { figuresToSvg, paintFigures, type Figure } from 'boxwood-bvh/plan';
import { download } from '../../widgets/download.js';
import type { Job } from '../../widgets/jobs.js';
import { heightScale } from './height-scale.js';
import { legendFigures } from './legend-figures.js';
import { PlanLayers } from './plan-layers.js';

/**
 * Saves the view as a picture. It uses the tiles of `layers` while the tool is active. If the user
 * changes tool, it renders them again by itself.
 */
export function exportView(type: 'png' | 'svg', layers: PlanLayers): void {
  const { plan, signal: toolSignal } = layers;
  const make = type === 'png' ? exportPng : exportSvg;
  const name = plan.modelAnnotations.fileName(`plan.${type}`);
  const run = new AbortController();
  plan.viewer.workspace.on('replace', () => run.abort(), run.signal);

  async function save(job: Job): Promise<void> {
    const whileActive = { ...job, signal: AbortSignal.any([job.signal, toolSignal]) };
    const drawAlone = (error: unknown): Promise<Blob> => {
      if (job.signal.aborted || !toolSignal.aborted) throw error;
      return make(new PlanLayers(plan, run.signal), job);
    };
    try {
      download(name, await make(layers, whileActive).catch(drawAlone));
    } finally {
      run.abort();
    }
  }
  plan.viewer.jobs.start('Drawing the plan', save, run.signal);
}

async function exportPng(layers: PlanLayers, job: Job): Promise<Blob> {
  const context = await finishedTiles(layers, job);
  paintFigures(context, figuresOf(layers), devicePixelRatio);
  return new Promise((resolve) => context.canvas.toBlob((blob) => resolve(blob!)));
}

/** The raster layer is one embedded picture, and all else is paths and text. */
async function exportSvg(layers: PlanLayers, job: Job): Promise<Blob> {
  const backdrop = (await finishedTiles(layers, job)).canvas.toDataURL();
  const { width, height } = layers.plan.camera;
  const svg = figuresToSvg(figuresOf(layers), { width, height, backdrop });
  return new Blob([svg], { type: 'image/svg+xml' });
}

/** On the screen the legend is a part of the page, so a picture needs one of its own. */
function figuresOf(layers: PlanLayers): Figure[] {
  const scale = heightScale(layers);
  return [...layers.figures(), ...(scale ? legendFigures(scale) : [])];
}

/** A new canvas with the raster layer, once no tile in it is a fallback. */
async function finishedTiles(layers: PlanLayers, job: Job): Promise<CanvasRenderingContext2D> {
  const { camera } = layers.plan;
  const context = document.createElement('canvas').getContext('2d')!;
  do {
    await new Promise(requestAnimationFrame);
    job.signal.throwIfAborted();
    context.canvas.width = Math.round(camera.width * devicePixelRatio);
    context.canvas.height = Math.round(camera.height * devicePixelRatio);
    layers.paintTiles(context);
  } while (layers.tiles.isLoading);
  if (!layers.tiles.isComplete) throw new Error('The plan was not exported: a part is missing.');
  return context;
}
