import type { Report } from '../../report/report.js';
import { listNames } from '../../text/list-names.js';
import type { Model } from '../model/index.js';
import { textElement } from '../widgets/markup.js';

/** The first line of its text is the headline, and any others are remarks. */
export type Verdict = Report['verdict'];

/** Scanners write NaN where they saw nothing, so such points do not count as lost from a cloud. */
function hasLosses({ leftOut, summary }: Model): boolean {
  const isCloud = summary.triangles + summary.segments === 0;
  return leftOut.some((cause) => cause !== 'notFinite' || !isCloud);
}

/** A model that was read only in part can fail, but it cannot pass. */
export function allowingForLosses(verdict: Verdict, models: readonly Model[]): Verdict {
  const names = models.filter(hasLosses).map(({ name }) => name);
  if (!verdict.ok || names.length === 0) return verdict;
  const headline = `Not judged: data was left out of ${listNames(names)}.`;
  return { ok: null, text: `${headline}\nFor the rest: ${verdict.text}` };
}

export function showVerdict(element: HTMLElement, { ok, text }: Verdict): void {
  element.classList.toggle('faulty', ok === false);
  element.classList.toggle('undecided', ok === null);
  element.replaceChildren(...text.split('\n').map((line) => textElement('p', line)));
}
