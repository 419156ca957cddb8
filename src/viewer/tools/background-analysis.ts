import type { BatchOptions } from 'boxwood-bvh/worker';
import type { Viewer } from '../viewer.js';
import { isCancellation, type Job } from '../widgets/jobs.js';
import { find, fromMarkup } from '../widgets/markup.js';
import markup from './analysis-status.html?raw';

/** A tool's side of one visit. */
interface Visit<Result> {
  /** Shown only while there is a result. What the analysis is doing stands in its place. */
  results: HTMLElement;
  /** Gives a result, or a sentence that says why there is none. */
  compute(options: BatchOptions): Promise<Result | string>;
  /** Null when the last result no longer holds. */
  present(result: Result | null): void;
}

/**
 * Runs a tool's long work in the pool, with progress and Cancel, and again whenever the models
 * change. A result that still holds outlasts a visit to another tool.
 */
export class BackgroundAnalysis<Result> {
  private result: Result | null = null;

  constructor(
    private readonly viewer: Viewer,
    private readonly label: string,
  ) {
    viewer.workspace.on(['models', 'layout'], () => (this.result = null));
  }

  /** Returns a function that runs the analysis anew. */
  visit(visit: Visit<Result>, visitSignal: AbortSignal): () => void {
    const { jobs, workspace, units } = this.viewer;
    const status = fromMarkup(markup);
    visit.results.before(status);
    let run = new AbortController();

    const show = (result: Result | null, text = '', canRetry = false): void => {
      this.result = result;
      status.hidden = result !== null;
      visit.results.hidden = result === null;
      find(status, 'p').textContent = text;
      find(status, 'button').hidden = !canRetry;
      visit.present(result);
    };

    const work = async ({ signal, report }: Job, own: AbortSignal): Promise<void> => {
      try {
        const answer = await visit.compute({ signal, onProgress: report });
        signal.throwIfAborted();
        if (typeof answer === 'string') show(null, answer);
        else show(answer);
      } catch (error) {
        if (own.aborted) return;
        show(null, isCancellation(error) ? 'Cancelled.' : 'This did not finish.', true);
        throw error;
      }
    };

    const restart = (): void => {
      run.abort();
      run = new AbortController();
      const own = AbortSignal.any([run.signal, visitSignal]);
      show(null, `${this.label}…`);
      jobs.start(this.label, (job) => work(job, own), own);
    };

    const presentAgain = (): void => {
      if (!visitSignal.aborted) visit.present(this.result);
    };

    find(status, 'button').onclick = restart;
    workspace.on(['models', 'layout'], restart, visitSignal);
    // A rebuild frees the trees that are being read.
    workspace.on('trees', () => this.result ?? restart(), visitSignal);
    // New models change the units too, and that may be heard first.
    units.on('change', () => queueMicrotask(presentAgain), visitSignal);
    if (this.result) show(this.result);
    else restart();
    return restart;
  }
}
