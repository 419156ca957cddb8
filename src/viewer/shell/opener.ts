import { assumedUnitNotice, likelyUp, type LoadOptions } from '../../models/index.js';
import type { Model, ModelSummary } from '../model/index.js';
import type { Viewer } from '../viewer.js';
import { isCancellation, type Job } from '../widgets/jobs.js';
import { find } from '../widgets/markup.js';
import type { Sample } from './samples.js';
import type { UnitAndUpAxis } from './unit-and-up-axis.js';

export type Source = File[] | string;

/** What the user can choose about how a file is read. */
export type FileSettings = Pick<LoadOptions, 'unit' | 'chordError'>;

type ReadSettings = FileSettings & Pick<LoadOptions, 'convertTo'>;

/**
 * Opens one source at a time: a new one cancels the last. Nothing on the page changes until the
 * model is complete, so a failure leaves the open models as they were. `open` and `add` show their
 * failure, and reject with it too.
 */
export class Opener {
  private pending = new AbortController();
  private readonly origins = new WeakMap<Model, { source: Source; settings: FileSettings }>();

  constructor(
    private readonly viewer: Viewer,
    private readonly unitAndUpAxis: UnitAndUpAxis,
  ) {
    const { workspace, messages } = viewer;
    let earlier = workspace.models;
    workspace.on('models', () => {
      for (const model of earlier) if (!workspace.models.includes(model)) messages.withdraw(model);
      earlier = workspace.models;
      const names = workspace.models.map(({ name }) => name).join(' + ');
      find(document, '#model-name').textContent = names;
      document.title = `${names} · Boxwood`;
    });
  }

  /** Opens a model in place of all open ones. */
  async open(source: Source, sample?: Sample): Promise<ModelSummary> {
    const model = await this.load(source, this.begin(), {}, sample?.title).catch(this.showFailure);
    this.viewer.messages.clear();
    this.showAlone(model, sample);
    return model.summary;
  }

  /** Adds a model to the open ones, at its own coordinates, so that they can be compared. */
  async add(source: Source): Promise<ModelSummary> {
    const model = await this.load(source, this.begin(), this.joining()).catch(this.showFailure);
    this.viewer.messages.withdraw(this);
    this.showAsWell(model);
    return model.summary;
  }

  /** Opens all that it can. One that fails or is cancelled does not stop the rest. */
  async openEach(urls: string[]): Promise<void> {
    const signal = this.begin();
    for (const url of urls) {
      try {
        this.showAsWell(await this.load(url, signal, this.joining()));
      } catch (error) {
        if (signal.aborted) return;
        if (!isCancellation(error)) this.viewer.messages.error(error, url);
      }
    }
  }

  settingsOf(model: Model): FileSettings {
    return this.origins.get(model)?.settings ?? {};
  }

  /** Reads an open model again with other settings, and puts the result in its place. */
  async reopen(model: Model, changed: FileSettings): Promise<void> {
    const { stage, workspace, messages } = this.viewer;
    const { source, settings } = this.origins.get(model)!;
    const scale = 'unit' in changed ? this.joining(model) : { convertTo: model.unit };
    const wanted = { ...settings, ...changed, ...scale };
    const next = await this.load(source, this.begin(), wanted).catch(this.showFailure);
    if (!workspace.models.includes(model)) return next.dispose();
    messages.withdraw(this);
    // Moves are lengths, so they do not carry over to another scale.
    if ('unit' in changed) {
      workspace.setModels(workspace.models.map((each) => (each === model ? next : each)));
    } else workspace.refine(model, next);
    for (const notice of next.notices) messages.notice(notice, next);
    if ('unit' in changed) stage.frame();
  }

  /** The settings for a model that joins the open ones, in place of `replaced` if that is given. */
  private joining(replaced?: Model): ReadSettings {
    const others = this.viewer.workspace.models.filter((model) => model !== replaced);
    return { convertTo: this.unitAndUpAxis.unitAmong(others) };
  }

  private begin(): AbortSignal {
    this.pending.abort();
    this.pending = new AbortController();
    return this.pending.signal;
  }

  private readonly showFailure = (error: unknown): never => {
    if (!isCancellation(error)) this.viewer.messages.error(error, this);
    throw error;
  };

  private showAlone(model: Model, sample?: Sample): void {
    const { stage, workspace, messages } = this.viewer;
    for (const notice of model.notices) messages.notice(notice, model);
    if (sample) this.unitAndUpAxis.setUnitOf(model, 'm');
    // Frame the model first, so that tools see the final camera when they are notified.
    stage.setUp(likelyUp(model));
    stage.rig.lookFrom(sample?.viewAngles);
    stage.frame(model.index.tree);
    workspace.setModels([model]);
  }

  private showAsWell(model: Model): void {
    const { stage, workspace, messages } = this.viewer;
    if (workspace.models.length === 0) return this.showAlone(model);
    for (const notice of model.notices) messages.notice(notice, model);
    const [first] = workspace.models;
    if (model.unit && !this.joining().convertTo) {
      messages.notice(assumedUnitNotice(first.name, model.unit), first);
    }
    workspace.setModels([...workspace.models, model]);
    workspace.select(model.root);
    stage.frame();
  }

  private load(
    source: Source,
    signal: AbortSignal,
    settings: ReadSettings,
    title = titleOf(source),
  ): Promise<Model> {
    return this.viewer.jobs.run(
      `Opening ${title}`,
      (job) => this.read(source, settings, job),
      signal,
    );
  }

  private async read(
    source: Source,
    settings: ReadSettings,
    { signal, report }: Job,
  ): Promise<Model> {
    const { loader, split } = this.viewer.workspace;
    const onProgress = (stage: string, fraction: number): void => report(fraction, stage);
    const model = await loader.load(source, { ...settings, signal, split, onProgress });
    if (signal.aborted) model.dispose();
    signal.throwIfAborted();
    this.origins.set(model, { source, settings });
    return model;
  }
}

function titleOf(source: Source): string {
  if (typeof source === 'string') return source.split(/[?#]/)[0].replace(/^.*\//, '').slice(0, 80);
  return source.length === 1 ? source[0].name : `${source.length} files`;
}
