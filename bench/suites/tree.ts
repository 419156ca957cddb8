import { printModel, printSummary } from '../races/print-reports.js';
import { runRaces, type ModelReport } from '../races/run-races.js';
import type { SuiteContext } from '../suite.js';

/** Builds and queries beside three-mesh-bvh, in Node. */
export default async function tree(context: SuiteContext): Promise<void> {
  const reports: ModelReport[] = [];
  for await (const model of context.models()) {
    reports.push(runRaces(model));
    printModel(reports.at(-1)!);
  }
  printSummary('Node', reports);
}
