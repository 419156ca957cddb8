import { AabbTree, SceneTree, plane, points, triangles } from 'boxwood-bvh';
import { align, deviation, meshHealth, section, wallThickness } from 'boxwood-bvh/analysis';
import { Euler, MathUtils, Matrix4, Mesh, Vector3 } from 'three';
import { MeshSurfaceSampler } from 'three/addons/math/MeshSurfaceSampler.js';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { inBrowser } from '../browser/in-browser.js';
import type { PoolRace } from '../browser/pool-page.js';
import { geometryOf, type Model } from '../model.js';
import type { SuiteContext } from '../suite.js';
import { figure, printTable, times } from '../table.js';
import { leastTimes, millisecondsOf } from '../timing.js';

const ROUNDS = 2;
/** Where the planes cut the model's box, on each axis. */
const HEIGHTS = [0.25, 0.5, 0.75];
/** How far the compared copy is bent, as a share of the model's size. */
const BEND = 0.005;
const SCAN_POINTS = 1_000_000;
/** The width of a scan's noise on each axis, as a share of the model's size. */
const NOISE = 0.002;

const treeOf = (model: Model): AabbTree => AabbTree.build(triangles(model));
const peerOf = (model: Model): MeshBVH => new MeshBVH(geometryOf(model), { strategy: SAH });

function sectionRow(model: Model): string[] {
  const tree = treeOf(model);
  const { min, max } = tree.bounds()!;
  const cuts = HEIGHTS.flatMap((share) => {
    const point = min.map((low, axis) => low + share * (max[axis] - low));
    return [0, 1, 2].map((axis) => plane(point, [0, 0, 0].with(axis, 1)));
  });
  const first = millisecondsOf(() => section(tree, cuts[0]));
  const sections = cuts.map((cut) => () => section(tree, cut));
  const [build, ...each] = leastTimes([() => peerOf(model), ...sections], ROUNDS);
  const slowest = Math.max(...each);
  tree.dispose();
  return [model.name, ...[first, slowest, build].map(figure), `1/${Math.floor(build / slowest)}`];
}

/** A copy with smooth waves in it, as a scan of the part would have. */
function bent(model: Model, tree: AabbTree): Model {
  const { min, max } = tree.bounds()!;
  const size = Math.hypot(...max.map((high, axis) => high - min[axis]));
  const positions = model.positions.map((value, at, all) => {
    const across = all[at - (at % 3) + ((at + 1) % 3)];
    return value + BEND * size * Math.sin((20 * across) / size);
  });
  return { ...model, positions };
}

function farthestByPeer(peer: MeshBVH, points: ArrayLike<number>): number {
  const point = new Vector3();
  const hit = { point: new Vector3(), distance: 0, faceIndex: 0 };
  let farthest = 0;
  for (let at = 0; at < points.length; at += 3) {
    farthest = Math.max(
      farthest,
      peer.closestPointToPoint(point.fromArray(points, at), hit)!.distance,
    );
  }
  return farthest;
}

/**
 * Both ways, with trees built. The peer measures the vertices. Ours also finds adjacency, signs and
 * the extremes between the vertices each time.
 */
function deviationRow(model: Model): string[] {
  const reference = treeOf(model);
  const copy = bent(model, reference);
  const measured = treeOf(copy);
  const options = { spacing: Infinity };
  const forward = deviation(reference, measured, options);
  // Each has the points of its extremes at the end, so the peer must find the same distances.
  const backPoints = deviation(measured, reference, options).points;
  const peers = [model, copy].map(peerOf);
  let found = [NaN, NaN];
  const ourTimes: number[] = [];
  const peerTimes: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    // A refit drops what earlier analyses had kept.
    for (const tree of [reference, measured]) tree.refit();
    ourTimes.push(millisecondsOf(() => deviation(reference, measured, options)));
    peerTimes.push(
      millisecondsOf(() => {
        found = [farthestByPeer(peers[0], forward.points), farthestByPeer(peers[1], backPoints)];
      }),
    );
  }
  Object.values(forward.hausdorff).forEach((distance, way) => {
    if (Math.abs(found[way] - distance) <= forward.error) return;
    throw new Error(`${model.name}: the Hausdorff distances ${distance} and ${found[way]} differ`);
  });
  for (const tree of [reference, measured]) tree.dispose();
  const [ours, peer] = [Math.min(...ourTimes), Math.min(...peerTimes)];
  const count = (forward.points.length + backPoints.length) / 3;
  return [model.name, ...[count, ours, peer].map(figure), times(peer / ours)];
}

/** A noisy scan is aligned from a turned pose. Its deviation is then timed where it was put. */
function alignmentRow(model: Model): string[] {
  const reference = treeOf(model);
  const { min, max } = reference.bounds()!;
  const size = Math.hypot(...max.map((high, axis) => high - min[axis]));
  MathUtils.seededRandom(1);
  const random = (): number => MathUtils.seededRandom();
  const sampler = Object.assign(new MeshSurfaceSampler(new Mesh(geometryOf(model))), {
    randomFunction: random,
  }).build();
  const pose = new Matrix4().makeRotationFromEuler(new Euler(2, 1, -0.7)).setPosition(size, 0, 0);
  const positions = new Float32Array(3 * SCAN_POINTS);
  const point = new Vector3();
  for (let at = 0; at < positions.length; at += 3) {
    sampler.sample(point);
    point.applyMatrix4(pose).toArray(positions, at);
    for (let axis = 0; axis < 3; axis++) positions[at + axis] += NOISE * size * (random() - 0.5);
  }
  const scan = AabbTree.build(points({ positions }));

  let found = align(reference, scan);
  const placed = new SceneTree([{ tree: scan, matrix: found.matrix }]);
  const [aligning, comparing] = leastTimes(
    [() => (found = align(reference, scan)), () => deviation(reference, placed)],
    ROUNDS,
  );
  // Even noise of width w has a standard deviation of w / √12.
  const residual = found.rms / ((NOISE * size) / Math.sqrt(12));
  if (residual > 1.1) throw new Error(`${model.name}: the scan did not come back to its noise`);
  for (const tree of [reference, scan]) tree.dispose();
  return [model.name, ...[aligning, comparing].map(figure), times(aligning / comparing), found.fit];
}

function checkRow(model: Model): string[] {
  const durations = [meshHealth, wallThickness].map((analyse) => {
    const tree = treeOf(model);
    const milliseconds = millisecondsOf(() => analyse(tree));
    tree.dispose();
    return milliseconds;
  });
  return [model.name, ...[model.indices.length / 3, ...durations].map(figure)];
}

/** Sections and deviation beside three-mesh-bvh, the other analyses alone, and the worker pool. */
export default async function analysis(context: SuiteContext): Promise<void> {
  const [sections, deviations, alignments, checks, pools]: string[][][] = [[], [], [], [], []];
  for await (const model of context.models()) {
    sections.push(sectionRow(model));
    deviations.push(deviationRow(model));
    alignments.push(alignmentRow(model));
    checks.push(checkRow(model));
  }
  const sectionHeader = ['First call, ms', 'Slowest of 9, ms', "Peer's SAH build, ms", 'Share'];
  printTable('Sections', ['Model', ...sectionHeader], sections);
  const deviationHeader = ['Points', 'Boxwood, ms', 'closestPointToPoint loop, ms', 'Ratio'];
  printTable('Deviation, both ways, on one thread', ['Model', ...deviationHeader], deviations);
  const alignmentHeader = ['Aligning, ms', 'Deviation, ms', 'Aligning / deviation', 'Fit'];
  printTable('Aligning a million points, on one thread', ['Model', ...alignmentHeader], alignments);
  printTable(
    'Checks, on one thread',
    ['Model', 'Triangles', 'Health, ms', 'Thickness, ms'],
    checks,
  );

  await inBrowser(async (callPage) => {
    for await (const model of context.models()) {
      for (const { batch, one, two } of await callPage<PoolRace[]>(
        'pool-page',
        'racePools',
        model,
      )) {
        pools.push([`${model.name}, ${batch}`, figure(one), figure(two), times(one / two)]);
      }
    }
  });
  printTable('Batches in Chromium', ['Batch', 'One worker, ms', 'Two workers, ms', 'Ratio'], pools);
}
