import { GCProfiler, getHeapStatistics } from 'node:v8';
import RAPIER from '@dimforge/rapier3d-compat';
import { AabbTree, capsule, sphere, triangles, type SweepQuery } from 'boxwood-bvh';
import type { Model } from '../model.js';
import { printResults, printSummary } from '../races/print-reports.js';
import { answers, type Result } from '../races/race.js';
import { timeContest } from '../races/time-contest.js';
import { Workload } from '../races/workload.js';
import type { SuiteContext } from '../suite.js';
import { figure } from '../table.js';
import { STEPS, characterOn, level, stepByContacts } from '../tasks/character.js';

const SWEEPS = 1000;

/** Sweeps beside Rapier's `castShape`, and the garbage that a character's step makes. */
export default async function collision(context: SuiteContext): Promise<void> {
  await RAPIER.init();
  const reports: { name: string; results: Result[] }[] = [];
  for await (const model of context.models()) {
    reports.push({ name: model.name, results: raceSweeps(model) });
    printResults(model.name, reports.at(-1)!.results);
  }
  printSummary('Sweeps', reports, 'Rapier');

  const model = level();
  const tree = AabbTree.build(triangles(model));
  const walk = stepByContacts(tree, characterOn(tree, new Workload(model), 0.5));
  for (let round = 0; round < 10; round++) walk();
  console.log(
    `\nA character's step in the level makes ${figure(garbageOf(walk) / STEPS)} bytes of garbage.`,
  );
}

/** Rapier works in float32 with fixed tolerances, so both get the model scaled to a diagonal of 100. */
function raceSweeps(original: Model): Result[] {
  const scale = 100 / new Workload(original).diagonal;
  const model = { ...original, positions: original.positions.map((value) => value * scale) };
  const rays = new Workload(model).rays(SWEEPS);
  const tree = AabbTree.build(triangles(model));
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(model.positions, model.indices));
  world.step();

  const radius = 1.5;
  const shapes: [string, RAPIER.Shape, (x: number, y: number, z: number) => SweepQuery][] = [
    ['sphere sweeps', new RAPIER.Ball(radius), (x, y, z) => sphere([x, y, z], radius)],
    [
      'capsule sweeps',
      new RAPIER.Capsule(radius, radius),
      (x, y, z) => capsule([x, y - radius, z], [x, y + radius, z], radius),
    ],
  ];
  const upright = { x: 0, y: 0, z: 0, w: 1 };
  const vectorAt = (at: number): RAPIER.Vector => ({
    x: rays[at],
    y: rays[at + 1],
    z: rays[at + 2],
  });
  const results = shapes.map(([name, peerShape, shapeAt]) =>
    timeContest(name, {
      ours: () =>
        answers(SWEEPS, (index) => {
          const at = 6 * index;
          const shape = shapeAt(rays[at], rays[at + 1], rays[at + 2]);
          return (
            tree.sweep(shape, [rays[at + 3], rays[at + 4], rays[at + 5]], { far: 200 })?.distance ??
            Infinity
          );
        }),
      peers: {
        castShape: () =>
          answers(SWEEPS, (index) => {
            const hit = world.castShape(
              vectorAt(6 * index),
              upright,
              vectorAt(6 * index + 3),
              peerShape,
              0,
              200,
              true,
            );
            return hit?.time_of_impact ?? Infinity;
          }),
      },
      // Rapier approaches a hit step by step, in float32.
      tolerance: 1e-3,
    }),
  );
  world.free();
  tree.dispose();
  return results;
}

/** The growth of the heap, plus all that was collected meanwhile. */
function garbageOf(work: () => unknown): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const growth = getHeapStatistics().used_heap_size - before;
  return profiler
    .stop()
    .statistics.reduce(
      (sum, { beforeGC, afterGC }) =>
        sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      growth,
    );
}
