// Runs in Node and in a page alike.

import { AabbTree, triangles } from 'boxwood-bvh';
import type { Model } from '../model.js';
import type { Result } from '../races/race.js';
import { peerTrees, timeContest } from '../races/time-contest.js';
import { Workload } from '../races/workload.js';
import { MESH_TASKS } from './mesh-tasks.js';
import { PICKING_TASKS } from './picking-tasks.js';
import { RAY_TASKS } from './ray-tasks.js';
import { SCENE_TASKS } from './scene-tasks.js';
import type { Contender, Task, TaskContext } from './task.js';

export const TASKS: Task[] = [...MESH_TASKS, ...RAY_TASKS, ...PICKING_TASKS, ...SCENE_TASKS];

export function contextOf(model: Model): TaskContext {
  const peers = peerTrees(model);
  return {
    model,
    workload: new Workload(model),
    tree: AabbTree.build(triangles(model)),
    eachPeer: (make) =>
      Object.fromEntries(
        peers.map(({ setting, bvh }): [string, Contender] => [setting, make(bvh)]),
      ),
  };
}

/** With a model, runs the tasks that take one. Without, runs those that make their own input. */
export async function runTasks(model: Model | null, only: string): Promise<Result[]> {
  const chosen = TASKS.filter(
    (task) => new RegExp(only, 'i').test(task.name) && 'onModel' in task === (model !== null),
  );
  const context = model && chosen.length > 0 ? contextOf(model) : null;
  const results: Result[] = [];
  for (const task of chosen) {
    const contest = 'onModel' in task ? task.onModel(context!) : await task.alone();
    if (contest) results.push(timeContest(task.name, contest));
  }
  context?.tree.dispose();
  return results;
}
