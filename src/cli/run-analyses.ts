// Each worker must build the model's surface again, so workers are used only where enough other work
// can run side by side. The results are the same either way.

import {
  deviation,
  meshHealth,
  thinnestWall,
  type Deviation,
  type HealthReport,
} from 'boxwood-bvh/analysis';
import { QueryPool } from 'boxwood-bvh/worker';
import { availableParallelism } from 'node:os';
import type { ShowProgress } from './progress-line.js';
import type { ReadModel } from './read-model.js';

/** From this many triangles, checking the faults and the walls at once outweighs starting two workers. */
const PARALLEL_CHECK_TRIANGLES = 100_000;
/** From this many points, measuring a cloud on several cores outweighs copying it to each. */
const PARALLEL_CLOUD_POINTS = 500_000;
/** With fewer points for each primitive of the reference, its surface takes much of the time. */
const POINTS_PER_PRIMITIVE = 10;
/** Each worker holds a copy of both models. */
const MAX_WORKERS = 4;

export type ThinnestWall = ReturnType<typeof thinnestWall>;

/** The wall is null unless `withWall` is set. */
export async function findHealthAndWall(
  { tree, summary }: ReadModel,
  { weld, withWall }: { weld?: number; withWall: boolean },
  show: ShowProgress,
): Promise<[HealthReport, ThinnestWall]> {
  const fractions = withWall ? [0, 0] : [0];
  const optionsOf = (part: number): { weld?: number; onProgress: (fraction: number) => void } => ({
    weld,
    onProgress(fraction) {
      fractions[part] = fraction;
      show('Checking', fractions.reduce((sum, each) => sum + each) / fractions.length);
    },
  });
  show('Checking', 0);
  if (withWall && summary.triangles >= PARALLEL_CHECK_TRIANGLES && availableParallelism() > 1) {
    return withPool(2, (pool) =>
      Promise.all([pool.meshHealth(tree, optionsOf(0)), pool.thinnestWall(tree, optionsOf(1))]),
    );
  }
  const health = meshHealth(tree, optionsOf(0));
  fractions[0] = 1;
  return [health, withWall ? thinnestWall(tree, optionsOf(1)) : null];
}

export async function findDeviation(
  reference: ReadModel,
  measured: ReadModel,
  show: ShowProgress,
): Promise<Deviation> {
  const onProgress = (fraction: number): void => show('Comparing', fraction);
  onProgress(0);
  const { triangles, points } = measured.summary;
  const size = Math.min(availableParallelism(), MAX_WORKERS);
  const leastPoints = Math.max(PARALLEL_CLOUD_POINTS, POINTS_PER_PRIMITIVE * reference.tree.size);
  if (triangles === 0 && points >= leastPoints && size > 1) {
    return withPool(size, (pool) => pool.deviation(reference.tree, measured.tree, { onProgress }));
  }
  return deviation(reference.tree, measured.tree, { onProgress });
}

async function withPool<Result>(
  size: number,
  work: (pool: QueryPool) => Promise<Result>,
): Promise<Result> {
  const pool = new QueryPool({ size });
  try {
    return await work(pool);
  } finally {
    pool.dispose();
  }
}
