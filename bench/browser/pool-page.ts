import { AabbTree, triangles } from 'boxwood-bvh';
import { QueryPool } from 'boxwood-bvh/worker';
import { Workload } from '../races/workload.js';
import { fetchModel } from './fetch-model.js';

/** The least time, in milliseconds, with one worker and with two. */
export interface PoolRace {
  batch: string;
  one: number;
  two: number;
}

const RAYS = 600_000;
const POINTS = 150_000;
/** The first round starts the workers and sends them the tree. */
const ROUNDS = 4;

export async function racePools(): Promise<PoolRace[]> {
  const model = await fetchModel();
  const tree = AabbTree.build(triangles(model));
  const workload = new Workload(model);
  const [rays, points] = [workload.rays(RAYS), workload.pointsInBox(POINTS)];
  const pools = { one: new QueryPool({ size: 1 }), two: new QueryPool({ size: 2 }) };
  const batches = {
    castRays: (pool: QueryPool) => pool.castRays(tree, rays),
    closestPoints: (pool: QueryPool) => pool.closestPoints(tree, points),
  };

  const races: PoolRace[] = [];
  for (const [batch, run] of Object.entries(batches)) {
    const race = { batch, one: Infinity, two: Infinity };
    for (let round = 0; round < ROUNDS; round++) {
      for (const size of ['one', 'two'] as const) {
        const start = performance.now();
        await run(pools[size]);
        race[size] = Math.min(race[size], performance.now() - start);
      }
    }
    races.push(race);
  }
  return races;
}
