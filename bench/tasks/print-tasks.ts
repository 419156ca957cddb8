import type { Model } from '../model.js';
import { printResults, printSummary } from '../races/print-reports.js';
import type { Result } from '../races/race.js';
import type { SuiteContext } from '../suite.js';

/** Runs the tasks on each model, and then those that make their own input. */
export async function printTasks(
  title: string,
  context: SuiteContext,
  run: (model: Model | null) => Promise<Result[]>,
): Promise<void> {
  const reports: { name: string; results: Result[] }[] = [];
  for await (const model of context.models()) {
    const results = await run(model);
    if (results.length === 0) continue;
    reports.push({ name: model.name, results });
    printResults(model.name, results);
  }
  if (reports.length > 0) printSummary(title, reports);
  const generated = await run(null);
  if (generated.length > 0) printResults(`${title}: tasks on generated input`, generated);
}
