import { inBrowser } from '../browser/in-browser.js';
import { printModel, printSummary } from '../races/print-reports.js';
import type { ModelReport } from '../races/run-races.js';
import type { Suite } from '../suite.js';

/** The races of the `tree` suite, in a Chromium page for each model. */
const suite: Suite = (context) =>
  inBrowser(async (callPage) => {
    const reports: ModelReport[] = [];
    for await (const model of context.models()) {
      reports.push(await callPage('race-page', 'race', model, model.name));
      printModel(reports.at(-1)!);
    }
    printSummary('Chromium', reports);
  });

export default suite;
