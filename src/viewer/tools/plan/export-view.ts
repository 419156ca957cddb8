import { figuresToSvg, paintFigures, type Figure } from 'boxwood-bvh/plan';
import type { Job } from '../../widgets/jobs.js';
import { heightScale } from './height-scale.js';
import { legendFigures } from './legend-figures.js';
import type { Plan, Sheet } from './sheet.js';

export async function exportPng(plan: Plan, sheet: Sheet, job: Job): Promise<Blob> {
  const context = await finishedTiles(plan, sheet, job);
  paintFigures(context, figuresOf(plan, sheet), devicePixelRatio);
  return new Promise((resolve) => context.canvas.toBlob((blob) => resolve(blob!)));
}

/** The raster layer is one embedded picture, and all else is paths and text. */
export async function exportSvg(plan: Plan, sheet: Sheet, job: Job): Promise<Blob> {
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
