import { MeshBVH } from 'boxwood-bvh/three';
import { geometryOf, type Model } from '../model.js';
import type { Result } from '../races/race.js';
import { peerTrees, timeContest } from '../races/time-contest.js';
import { Workload } from '../races/workload.js';
import type { Suite } from '../suite.js';
import { printTasks } from '../tasks/print-tasks.js';
import { RECIPES } from '../tasks/recipes.js';

function runRecipes(model: Model, only: string): Result[] {
  const peers = peerTrees(model);
  const ours = new MeshBVH(geometryOf(model));
  const results = Object.entries(RECIPES)
    .filter(([name]) => new RegExp(only, 'i').test(name))
    .map(([name, recipe]) => {
      const on = recipe(new Workload(model), model);
      return timeContest(name, {
        ours: on(ours),
        peers: Object.fromEntries(peers.map(({ setting, bvh }) => [setting, on(bvh)])),
      });
    });
  ours.dispose();
  return results;
}

/** The same user code on our `MeshBVH` and on the peer's. */
const suite: Suite = (context) =>
  printTasks('MeshBVH', context, async (model) => (model ? runRecipes(model, context.only) : []));

export default suite;
