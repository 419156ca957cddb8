import { AabbTree, points, triangles } from 'boxwood-bvh';
import type { Model } from '../model.js';
import { Workload } from '../races/workload.js';
import type { SuiteContext } from '../suite.js';
import { geometricMean, printTable, times } from '../table.js';
import { leastTimes } from '../timing.js';

const COUNT = 5000;

/** A tree over a corner of every `step`th triangle, which plays the part of CGAL's k-d tree. */
function seederOf({ positions, indices }: Model, step: number): (point: number[]) => number[] {
  const corners = indices.filter((_, at) => at % (3 * step) === 0);
  const seeds = AabbTree.build(points({ positions, indices: corners }));
  return (point) => seeds.closestPoint(point)!.point;
}

/** How many times as fast as unseeded calls each way of seeding is. */
function speedUps(model: Model, batch: Float64Array): number[] {
  const tree = AabbTree.build(triangles(model));
  const queries = Array.from({ length: COUNT }, (_, at) => [...batch.subarray(3 * at, 3 * at + 3)]);
  const answers = queries.map((point) => tree.closestPoint(point)!.point);
  const seeded = (hintOf: (point: number[], at: number) => number[] | null) => () =>
    queries.forEach((point, at) => tree.closestPoint(point, { hint: hintOf(point, at) }));
  const [unseeded, ...others] = leastTimes(
    [
      seeded(() => null),
      seeded(seederOf(model, 1)),
      seeded(seederOf(model, 64)),
      seeded((_, at) => answers[at]),
      () => tree.closestPoints(batch),
    ],
    5,
  );
  tree.dispose();
  return others.map((time) => unseeded / time);
}

/** Whether a separate index of seeds would pay for itself. */
export default async function seeding(context: SuiteContext): Promise<void> {
  const ratios = { 'In the box': [] as number[][], 'Near the surface': [] as number[][] };
  for await (const model of context.models()) {
    const workload = new Workload(model);
    ratios['In the box'].push(speedUps(model, workload.pointsInBox(COUNT)));
    ratios['Near the surface'].push(speedUps(model, workload.pointsNearSurface(COUNT)));
  }
  printTable(
    'Closest points: times as fast as without a hint, geometric mean',
    ['Points', 'Index of all triangles', 'Index of 1 in 64', 'The answer, free', 'closestPoints'],
    Object.entries(ratios).map(([name, rows]) => [
      name,
      ...rows[0].map((_, column) => times(geometricMean(rows.map((row) => row[column])))),
    ]),
  );
}
