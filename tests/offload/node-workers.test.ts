import { AabbTree, points, triangles } from 'boxwood-bvh';
import {
  QueryPool,
  TreeWorker,
  WorkerConnection,
  WorkerPool,
  exposeService,
} from 'boxwood-bvh/worker';
import { execFile } from 'node:child_process';
import { openAsBlob } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { compareAnswers } from '../browser/analysis/pool-page.js';
import { cubeFaces, toStl, useFolder } from '../cli/files.js';
import { cube, knot } from '../support/shapes.js';
import { bundleLibrary } from './library.js';

const write = useFolder();
const script = (name, code) => write(name, `import * as boxwood from './library.mjs';\n${code}`);
const service = script(
  'service.mjs',
  `import { threadId } from 'node:worker_threads';
  boxwood.exposeService({
    id: () => threadId,
    spin() { boxwood.reportProgress('spinning', 0); for (;;); },
    wait: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds, 'waited')),
    crash: () => new Promise(() => setTimeout(() => { throw new Error('out of luck'); })),
    exit: () => process.exit(3),
  });`,
);
beforeAll(() => bundleLibrary(dirname(service)), 120_000);

function disposed(client) {
  onTestFinished(() => client.dispose());
  return client;
}

describe('the embedded workers', () => {
  test('build the same tree, and move arrays only on request', async () => {
    const worker = disposed(new TreeWorker());
    const [mesh, fractions] = [knot(), []];
    const tree = await worker.build(mesh, { onProgress: (fraction) => fractions.push(fraction) });
    expect(tree.dump(Infinity)).toBe(AabbTree.build(mesh).dump(Infinity));
    expect(fractions.at(-1)).toBe(1);
    const moved = await worker.build(mesh, { transfer: true });
    expect([mesh.positions.length, moved.validate()]).toEqual([0, []]);
  });

  test("leave a Buffer's bytes with their owner", async () => {
    const indices = Buffer.alloc(3).fill(1);
    await disposed(new TreeWorker()).build(points({ positions: [0, 0, 0, 1, 1, 1], indices }));
    expect([...indices]).toEqual([1, 1, 1]);
  });

  test('read a file from disk, and name bad input', async () => {
    const worker = disposed(new TreeWorker());
    const blob = await openAsBlob(write('cube.stl', toStl(cubeFaces())));
    expect((await worker.read(blob, { name: 'cube.stl' })).trees[0].size).toBe(12);
    await expect(worker.read(new Blob(['v 0,5 0 0']), { name: 'a.obj' })).rejects.toThrow(/line 1/);
    const bad = triangles({ positions: new Float32Array(9).fill(NaN) });
    await expect(worker.build(bad)).rejects.toThrow(/Vertex 0/);
  });

  test('give the answers of one thread', async () => {
    expect(await compareAnswers()).toMatchObject({
      differing: [],
      badRay: expect.stringMatching(/^RangeError: Ray 9000 of the batch/),
      badPoint: expect.stringMatching(/^RangeError: Point 9000 of the batch/),
    });
  });
});

describe('a worker of your own', () => {
  test('serves trees and queries', async () => {
    const own = (call) => ({
      createWorker: () => new Worker(script(`${call}.mjs`, `boxwood.${call}();`)),
    });
    const tree = await disposed(new TreeWorker(own('serveTrees'))).build(cube());
    const pool = disposed(new QueryPool(own('serveQueries')));
    expect([...(await pool.castRays(tree, [0.1, 0.2, 5, 0, 0, -1])).distances]).toEqual([4]);
  });

  test.each([
    ['aborted', 'spin', /aborted/],
    ['terminated', 'spin', /worker stopped: it exited with code 1/],
    ['crashed', 'crash', /worker stopped: out of luck/],
    ['exited', 'exit', /worker stopped: it exited with code 3/],
  ])('that has %s rejects its call, and is replaced', async (how, method, message) => {
    const made = [];
    const createWorker = () => made[made.push(new Worker(service)) - 1];
    const connection = disposed(new WorkerConnection(createWorker));
    const controller = new AbortController();
    const onProgress = () => (how === 'aborted' ? controller.abort() : made[0].terminate());
    const { signal } = controller;
    const doomed = connection.call((remote) => remote[method](), { signal, onProgress });
    const next = connection.call((remote) => remote.id());
    await expect(doomed).rejects.toThrow(message);
    expect(await next).toBe(made[1].threadId);
    await expect.poll(() => made[0].threadId, { timeout: 30_000 }).toBe(-1);
  });

  test('that dies in a pool has its task tried again', async () => {
    const pool = disposed(new WorkerPool(() => new Worker(service), { size: 1 }));
    let attempts = 0;
    const answer = await pool.call((remote) => (++attempts === 1 ? remote.exit() : remote.wait(0)));
    expect([answer, attempts]).toEqual(['waited', 2]);
  });

  test('that is missing is named', async () => {
    const createWorker = () => new Worker(join(dirname(service), 'missing.mjs'));
    await expect(new TreeWorker({ createWorker }).build(cube())).rejects.toThrow(/missing\.mjs/);
  });

  test('is needed to serve', () => {
    expect(() => exposeService({})).toThrow(/must run in a worker/);
  });
});

test('a process outlives every pending call, and ends by itself when idle', async () => {
  // Nothing is disposed of, and the pool's own idle time is far longer than this test may take.
  const program = `
    import * as boxwood from './library.mjs';
    import { Worker } from 'node:worker_threads';
    const create = () => new Worker('./service.mjs', { execArgv: [] });
    const pool = new boxwood.WorkerPool(create, { size: 2, idleMilliseconds: 1e6 });
    const tree = await new boxwood.TreeWorker().build(boxwood.points({ positions: [3, 4, 0] }));
    console.log((await new boxwood.QueryPool().closestPoints(tree, [0, 0, 0])).distances[0]);
    console.log((await pool.map(Array(30).fill(0), (remote) => remote.id())).length);
    console.log(await pool.call((remote) => remote.wait(200)));
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort() };
    pool.call((remote) => remote.spin(), options).catch(({ name }) => console.log(name));`;
  const args = ['--input-type=module', '--eval', program];
  const options = { cwd: dirname(service), timeout: 50_000 };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, options);
  expect({ stdout, stderr }).toEqual({ stdout: '5\n30\nwaited\nAbortError\n', stderr: '' });
});
