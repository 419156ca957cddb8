import type { Model, ModelSummary } from '../model/index.js';
import { centreOf, diagonalOf } from '../stage/boxes.js';
import type { UpAxis } from '../stage/camera-rig.js';
import type { Viewer } from '../viewer.js';
import { isCancellation, type Job } from '../widgets/jobs.js';
import { find } from '../widgets/markup.js';
import type { Sample } from './samples.js';

export type Source = File[] | string;

/** A position counts as a map coordinate when it is this many model sizes from zero. */
const MAP_DISTANCE = 50;

/**
 * Opens one source at a time: a new one cancels the last. Nothing on the page changes until the
 * model is complete, so a failure leaves the open models as they were. Each method shows its
 * failure, and rejects with it too.
 */
export class Opener {
  private pending = new AbortController();

  constructor(private readonly viewer: Viewer) {
    viewer.workspace.on('models', () => {
      const names = viewer.workspace.models.map(({ name }) => name).join(' + ');
      find(document, '#model-name').textContent = names;
      document.title = `${names} · Boxwood`;
    });
  }

  /** In place of all open models. */
  async open(source: Source, sample?: Sample): Promise<ModelSummary> {
    const { stage, workspace, units } = this.viewer;
    const model = await this.load(source, sample?.title);
    // Tools hear of the model with the camera already on it.
    stage.setUp(likelyUp(model));
    stage.rig.lookFrom(sample?.bearing);
    stage.frame(model.index.tree);
    workspace.setModels([model]);
    units.setLabel(sample ? 'm' : '');
    return model.summary;
  }

  /** As well as the open models, at its own coordinates, so that the two can be compared. */
  async add(source: Source): Promise<ModelSummary> {
    const { stage, workspace } = this.viewer;
    const model = await this.load(source);
    workspace.setModels([...workspace.models, model]);
    workspace.select(model.root);
    stage.frame();
    return model.summary;
  }

  private async load(source: Source, title = titleOf(source)): Promise<Model> {
    const { jobs, messages } = this.viewer;
    this.pending.abort();
    this.pending = new AbortController();
    try {
      const work = (job: Job): Promise<Model> => this.read(source, job);
      const model = await jobs.run(`Opening ${title}`, work, this.pending.signal);
      messages.clear();
      for (const notice of model.notices) messages.notice(notice);
      return model;
    } catch (error) {
      if (!isCancellation(error)) messages.error(error);
      throw error;
    }
  }

  private async read(source: Source, { signal, report }: Job): Promise<Model> {
    const { loader, split } = this.viewer.workspace;
    const onProgress = (stage: string, fraction: number): void => report(fraction, stage);
    const model = await loader.load(source, { signal, split, onProgress });
    if (signal.aborted) model.dispose();
    signal.throwIfAborted();
    return model;
  }
}

function titleOf(source: Source): string {
  if (typeof source === 'string') return source.split(/[?#]/)[0].replace(/^.*\//, '').slice(0, 80);
  return source.length === 1 ? source[0].name : `${source.length} files`;
}

/** glTF says y. STL is made for printers and survey data for maps, and both have z up. */
function likelyUp({ name, summary }: Model): UpAxis {
  if (/\.gl(tf|b)$/i.test(name)) return 'y';
  const [x, y, z] = centreOf(summary).toArray().map(Math.abs);
  const isOnMap = Math.min(x, y) > Math.max(z, MAP_DISTANCE * diagonalOf(summary));
  return isOnMap || /\.stl$/i.test(name) ? 'z' : 'y';
}
