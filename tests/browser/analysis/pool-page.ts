import { AabbTree, SceneTree, points, segments } from 'boxwood-bvh';
import {
  clearance,
  deviation,
  meshHealth,
  shellClearance,
  thinnestWall,
  wallThickness,
} from 'boxwood-bvh/analysis';
import { QueryPool, sendTrees, WorkerPool } from 'boxwood-bvh/worker';
import { Matrix4 } from 'three';
import { cube, knot, randomVectors } from '../../support/shapes.js';

const shift = (x) => new Matrix4().setPosition(x, 0, 0).elements;
const outcome = (promise) => promise.catch((error) => `${error.name}: ${error.message}`);
const text = (value) =>
  JSON.stringify(value, (_, part) =>
    ArrayBuffer.isView(part) ? part.constructor.name + part.join() : part,
  );

function ownPool(size) {
  const workers = [];
  const url = new URL('./counting-worker.ts', import.meta.url);
  const create = () => workers[workers.push(new Worker(url, { type: 'module' })) - 1];
  return { pool: new WorkerPool(create, { size }), workers };
}

/** For each call, whether the pool's answer is the very same as this thread's. */
export async function compareAnswers() {
  const pool = new QueryPool({ size: 2 });
  const tree = AabbTree.build(knot());
  const box = AabbTree.build(cube());
  const scene = new SceneTree([
    { tree },
    { tree: box, matrix: shift(4) },
    { tree, visible: false },
  ]);
  const flat = AabbTree.build(segments({ positions: [0, 0, 1, 1, 1, 0, 2, 2], dimensions: 2 }));
  const random = randomVectors(6);
  const numbers = Array.from({ length: 20_000 }, () => random(3)).flat();
  const cloud = AabbTree.build(points({ positions: numbers }));
  const [rayOptions, near, sampling] = [
    { far: 3, side: 'front' },
    { maxDistance: 1 },
    { spacing: 0.1 },
  ];
  const fractions = [];
  const onProgress = (fraction) => fractions.push(fraction);
  const pairs = {
    rays: [pool.castRays(scene, numbers, rayOptions), scene.castRays(numbers, rayOptions)],
    points: [pool.closestPoints(tree, numbers, near), tree.closestPoints(numbers, near)],
    flat: [pool.castRays(flat, numbers), flat.castRays(numbers)],
    empty: [pool.closestPoints(tree, []), tree.closestPoints([])],
    thickness: [pool.wallThickness(scene, sampling), wallThickness(scene, sampling)],
    deviation: [
      pool.deviation(scene, cloud, { ...sampling, onProgress }),
      deviation(scene, cloud, sampling),
    ],
    wall: [pool.thinnestWall(box, { weld: 0 }), thinnestWall(box, { weld: 0 })],
    health: [pool.meshHealth(scene), meshHealth(scene)],
    clearance: [pool.clearance(tree, box), clearance(tree, box)],
    shells: [pool.shellClearance(scene, [0, tree.size]), shellClearance(scene, [0, tree.size])],
  };
  const differing = [];
  for (const [name, [spread, own]] of Object.entries(pairs)) {
    if (text(await spread) !== text(own)) differing.push(name);
  }
  const badRay = await outcome(pool.castRays(tree, numbers.with(6 * 9000, NaN)));
  const badPoint = await outcome(pool.closestPoints(tree, numbers.with(3 * 9000, NaN)));
  const badLength = await outcome(pool.castRays(tree, [1, 2, 3]));
  pool.dispose();
  const disposed = await outcome(pool.castRays(tree, numbers));
  return { differing, fractions, badRay, badPoint, badLength, disposed };
}

export async function followScene() {
  const { pool } = ownPool(1);
  const tree = AabbTree.build(cube());
  const scene = new SceneTree([{ tree }, { tree, matrix: shift(4) }]);
  const ask = (subject) =>
    pool.call(async (remote) => remote.reach(...(await sendTrees(remote, [subject]))));
  const answers = [await ask(scene), await ask(scene)];
  scene.setMatrix(1, shift(9));
  answers.push(await ask(scene));
  tree.primitives.positions.forEach((value, at, all) => (all[at] = 2 * value));
  tree.refit();
  scene.refit();
  answers.push(await ask(scene));
  for (let other = 0; other < 2; other++) await ask(AabbTree.build(cube()));
  answers.push(await ask(AabbTree.build(cube())));
  pool.dispose();
  return answers;
}

export async function spreadAndCancel() {
  const { pool, workers } = ownPool(2);
  const names = () => pool.map([1, 2, 3, 4, 5, 6], (remote) => remote.whoAmI());
  const before = new Set(await names());

  const gentle = new AbortController();
  const abortWhileRunning = (remote) => (gentle.abort(), remote.whoAmI());
  const leftToFinish = await outcome(
    pool.call(abortWhileRunning, { signal: gentle.signal, interrupt: false }),
  );
  const areSame = (await names()).every((name) => before.has(name));

  const cancel = new AbortController();
  let started = 0;
  const spin = (remote) => {
    if (++started === 2) setTimeout(() => cancel.abort());
    return remote.spin();
  };
  const cancelled = await outcome(pool.map([1, 2, 3, 4], spin, { signal: cancel.signal }));
  const areNew = (await names()).every((name) => !before.has(name));
  pool.dispose();
  return {
    used: before.size,
    leftToFinish,
    areSame,
    cancelled,
    started,
    areNew,
    workers: workers.length,
  };
}

export async function loseWorkers() {
  const { pool, workers } = ownPool(1);
  const tree = AabbTree.build(cube());
  let attempts = 0;
  const survived = await pool.call(async (remote) => {
    const [key] = await sendTrees(remote, [tree]);
    if (++attempts === 1) workers.at(-1).terminate();
    return remote.reach(key);
  });
  const hopeless = await outcome(pool.call((remote) => remote.crash()));
  const afterwards = typeof (await pool.call((remote) => remote.whoAmI()));
  pool.dispose();
  return { x: survived.x, attempts, hopeless, afterwards };
}
