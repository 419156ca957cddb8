import type { BatchOptions } from 'boxwood-bvh/worker';
import type { Viewer } from '../viewer.js';
import { isCancellation, type Job } from '../widgets/jobs.js';
import { find, fromMarkup } from '../widgets/markup.js';
import markup from './analysis-status.html?raw';

/**
 * Runs a tool's long work in the pool, with progress and Cancel, and again whenever the models
 * change. A result that is still valid is kept while the user is in another tool.
 */
export class BackgroundAnalysis<Result> {
  private result: Result | null = null;

  constructor(
    private readonly viewer: Viewer,
    private readonly label: string,
    /** Gives a result, or a sentence that says why there is none. */
    private readonly compute: (viewer: Viewer, options: BatchOptions) => Promise<Result | string>,
  ) {
    viewer.workspace.on(['models', 'layout'], () => (this.result = null));
  }

  /**
   * Connects the analysis to an active tool, and returns a function that runs it again.
   * @param panel Its `.results` shows only while there is a result, and the status otherwise.
   * @param present Gets null when the last result is no longer valid.
   */
  attach(
    panel: HTMLElement,
    present: (result: Result | null) => void,
    toolSignal: AbortSignal,
  ): () => void {
    const { jobs, workspace, units } = this.viewer;
    const status = fromMarkup(markup);
    const results = find(panel, '.results');
    results.before(status);
    let run = new AbortController();

    const show = (result: Result | null, text = '', canRetry = false): void => {
      this.result = result;
      status.hidden = result !== null;
      results.hidden = result === null;
      find(status, 'p').textContent = text;
      find(status, 'button').hidden = !canRetry;
      present(result);
    };

    const work = async ({ signal, report }: Job, own: AbortSignal): Promise<void> => {
      try {
        const answer = await this.compute(this.viewer, { signal, onProgress: report });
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
      const own = AbortSignal.any([run.signal, toolSignal]);
      show(null, `${this.label}…`);
      jobs.start(this.label, (job) => work(job, own), own);
    };

    const presentAgain = (): void => {
      if (!toolSignal.aborted) present(this.result);
    };

    find(status, 'button').onclick = restart;
    workspace.on(['models', 'layout'], restart, toolSignal);
    // A rebuild frees the trees that are being read.
    workspace.on('trees', () => this.result ?? restart(), toolSignal);
    // New models also change the units, and that event may arrive before 'models'.
    units.on('change', () => queueMicrotask(presentAgain), toolSignal);
    if (this.result) show(this.result);
    else restart();
    return restart;
  }
}
