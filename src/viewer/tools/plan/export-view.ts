import { figuresToSvg, paintFigures, type Figure } from 'boxwood-bvh/plan';
import { download } from '../../widgets/download.js';
import type { Job } from '../../widgets/jobs.js';
import { heightScale } from './height-scale.js';
import { legendFigures } from './legend-figures.js';
import { Sheet, type Plan } from './sheet.js';

/**
 * Saves the view as a picture. It takes the tiles of `sheet` until `visit` aborts, and draws the rest
 * by itself, so the user may go on to another tool.
 */
export function exportView(
  type: 'png' | 'svg',
  plan: Plan,
  sheet: Sheet,
  visit: AbortSignal,
): void {
  const make = type === 'png' ? exportPng : exportSvg;
  const name = plan.notebook.fileName(`plan.${type}`);
  const run = new AbortController();
  plan.viewer.workspace.on('replace', () => run.abort(), run.signal);

  async function save(job: Job): Promise<void> {
    const inVisit = { ...job, signal: AbortSignal.any([job.signal, visit]) };
    const drawAlone = (error: unknown): Promise<Blob> => {
      if (job.signal.aborted || !visit.aborted) throw error;
      return make(plan, new Sheet(plan, run.signal), job);
    };
    try {
      download(name, await make(plan, sheet, inVisit).catch(drawAlone));
    } finally {
      run.abort();
    }
  }
  plan.viewer.jobs.start('Drawing the plan', save, run.signal);
}

async function exportPng(plan: Plan, sheet: Sheet, job: Job): Promise<Blob> {
  const context = await finishedTiles(plan, sheet, job);
  paintFigures(context, figuresOf(plan, sheet), devicePixelRatio);
  return new Promise((resolve) => context.canvas.toBlob((blob) => resolve(blob!)));
}

/** The raster layer is one embedded picture, and all else is paths and text. */
async function exportSvg(plan: Plan, sheet: Sheet, job: Job): Promise<Blob> {
  const backdrop = (await finishedTiles(plan, sheet, job)).canvas.toDataURL();
  const { width, height } = plan.camera;
  const svg = figuresToSvg(figuresOf(plan, sheet), { width, height, backdrop });
  return new Blob([svg], { type: 'image/svg+xml' });
}

/** On the screen the legend is a part of the page, so a picture needs one of its own. */
function figuresOf(plan: Plan, sheet: Sheet): Figure[] {
  const scale = heightScale(plan, sheet);
  return [...sheet.figures(), ...(scale ? legendFigures(scale) : [])];
}

/** A new canvas with the raster layer, once no tile in it is a stand-in. */
async function finishedTiles(
  { camera }: Plan,
  sheet: Sheet,
  job: Job,
): Promise<CanvasRenderingContext2D> {
  const context = document.createElement('canvas').getContext('2d')!;
  do {
    await new Promise(requestAnimationFrame);
    job.signal.throwIfAborted();
    context.canvas.width = Math.round(camera.width * devicePixelRatio);
    context.canvas.height = Math.round(camera.height * devicePixelRatio);
    sheet.paintTiles(context);
  } while (sheet.tiles.isLoading);
  if (!sheet.tiles.isComplete) throw new Error('The plan was not exported: a part is missing.');
  return context;
}
