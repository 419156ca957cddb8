import type { Result } from '../races/race.js';
import { runTasks } from '../tasks/run-tasks.js';
import { fetchModel } from './fetch-model.js';

export async function run({
  hasModel,
  only,
}: {
  hasModel: boolean;
  only: string;
}): Promise<Result[]> {
  return runTasks(hasModel ? { ...(await fetchModel()), name: '' } : null, only);
}
