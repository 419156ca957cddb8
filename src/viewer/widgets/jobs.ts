import { find, fromTemplate } from './markup.js';
import type { Messages } from './messages.js';

/** What long work gets, to tell the user how far it is and to learn that it was cancelled. */
export interface Job {
  signal: AbortSignal;
  /** `fraction` runs from 0 to 1; leave it out when it is not known. */
  report: (fraction?: number, stage?: string) => void;
}

type Work<Result> = (job: Job) => Promise<Result>;

export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** For work on the page's own thread: reports, lets the page respond, and stops if cancelled. */
export async function yieldToPage(job: Job, fraction?: number, stage?: string): Promise<void> {
  job.report(fraction, stage);
  await new Promise((resolve) => setTimeout(resolve));
  job.signal.throwIfAborted();
}

/** Shows each piece of long work with a progress bar and a Cancel button. */
export class Jobs {
  constructor(private readonly messages: Messages) {}

  /** Runs `work` until it ends, the user cancels it or `signal` aborts. */
  async run<Result>(label: string, work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    const cancel = new AbortController();
    const card = fromTemplate(find(document, '#job-template'));
    const bar = find<HTMLProgressElement>(card, 'progress');
    find(card, '.label').textContent = bar.ariaLabel = label;
    find(card, 'button').onclick = () => cancel.abort();
    find(document, '#jobs').append(card);

    const job: Job = {
      signal: AbortSignal.any(signal ? [signal, cancel.signal] : [cancel.signal]),
      report(fraction, stage) {
        if (fraction === undefined || !Number.isFinite(fraction)) bar.removeAttribute('value');
        else bar.value = fraction;
        if (stage !== undefined) find(card, '.stage').textContent = stage;
      },
    };
    job.signal.addEventListener('abort', () => card.remove());
    try {
      return await work(job);
    } finally {
      card.remove();
    }
  }

  /** As `run`, for a caller that needs no result: a failure is shown, with `label` as its topic. */
  start(label: string, work: Work<unknown>, signal?: AbortSignal): void {
    this.messages.withdraw(label);
    this.run(label, work, signal).catch((error: unknown) => {
      if (!isCancellation(error)) this.messages.error(error, label);
    });
  }
}
