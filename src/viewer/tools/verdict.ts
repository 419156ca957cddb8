import { countLosses } from '../../report/count-losses.js';
import type { Report } from '../../report/report.js';
import { listNames } from '../../text/list-names.js';
import type { Model } from '../model/index.js';
import { textElement } from '../widgets/markup.js';

/** The first line of its text is the headline, and any others are remarks. */
export type Verdict = Report['verdict'];

/** A panel's summary as the first line of a report, whose reader needs the outcome in a word. */
export const headlineOf = (ok: boolean, summary: string): string =>
  `${ok ? 'Passed' : 'Failed'}: ${summary[0].toLowerCase()}${summary.slice(1)}.`;

/** A model that was read only in part can fail, but it cannot pass. */
export function allowingForLosses(verdict: Verdict, models: readonly Model[]): Verdict {
  const names = models.filter((model) => countLosses(model) > 0).map(({ name }) => name);
  if (!verdict.ok || names.length === 0) return verdict;
  const headline = `Not judged: data was left out of ${listNames(names)}.`;
  return { ok: null, text: `${headline}\nFor the rest: ${verdict.text}` };
}

export function showVerdict(element: HTMLElement, { ok, text }: Verdict): void {
  element.classList.toggle('faulty', ok === false);
  element.classList.toggle('undecided', ok === null);
  element.replaceChildren(...text.split('\n').map((line) => textElement('p', line)));
}
