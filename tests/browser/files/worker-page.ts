// Runs in the page, for worker.test.ts.
import { AabbTree, ray, triangles } from 'boxwood-bvh';
import { TreeWorker } from 'boxwood-bvh/worker';

/** A row of `count` triangles in the plane z = 0; triangle i covers the point (i + 0.25, 0.25). */
function row(count) {
  const positions = new Float32Array(9 * count);
  for (let x = 0; x < count; x++) positions.set([x, 0, 0, x + 1, 0, 0, x, 1, 0], 9 * x);
  return { positions, indices: Uint32Array.from({ length: 3 * count }, (_, at) => at) };
}

const idAt = (tree, x) => tree.firstIntersection(ray([x + 0.25, 0.25, 1], [0, 0, -1]))?.id;
const outcome = (promise) => promise.then(({ size }) => size, String);

/** A client whose workers the page makes, and counts. */
function withOwnWorkers(script = '/tests/browser/files/own-worker.ts') {
  const made = [];
  const createWorker = () => made[made.push(new Worker(script, { type: 'module' })) - 1];
  return { client: new TreeWorker({ createWorker }), made };
}

export async function build(options) {
  const client = new TreeWorker();
  const arrays = row(50_000);
  const expected = AabbTree.build(triangles(row(50_000)), options).data.links;
  const fractions = [];
  const onProgress = (fraction) => fractions.push(fraction);
  const tree = await client.build(triangles(arrays), { ...options, onProgress });
  client.dispose();
  return {
    id: idAt(tree, 1234),
    isSameTree: tree.data.links.join() === expected.join(),
    callerBytes: arrays.positions.byteLength + arrays.indices.byteLength,
    treeBytes: tree.primitives.positions.byteLength + tree.primitives.indices.byteLength,
    fractions,
  };
}

export async function transferViewsOfOneBuffer() {
  const buffer = new ArrayBuffer(48);
  const positions = new Float32Array(buffer, 0, 9);
  const indices = new Uint32Array(buffer, 36, 3);
  positions.set(row(1).positions);
  indices.set([0, 1, 2]);
  const tree = await new TreeWorker().build(triangles({ positions, indices }), { transfer: true });
  return { id: idAt(tree, 0), callerBytes: buffer.byteLength };
}

/** The lengths, as the worker sees them after answering, of the buffers in its answer. */
export async function lengthsLeftInWorker() {
  const { client, made } = withOwnWorkers();
  const stl = 'solid\nfacet\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendfacet';
  const { trees } = await client.read(new Blob([stl]), { name: 'a.stl' });
  made[0].postMessage({ ask: 'lengths' });
  const lengths = await new Promise((resolve) => {
    made[0].addEventListener('message', ({ data }) => data.lengths && resolve(data.lengths));
  });
  return { id: idAt(trees[0], 0), lengths };
}

/** Interrupts a large build at its first progress, with a small one waiting behind it. */
export async function interrupt(how) {
  const { client, made } = withOwnWorkers();
  const controller = new AbortController();
  const interruptions = {
    abort: () => controller.abort(),
    terminate: () => made[0].terminate(),
    dispose: () => client.dispose(),
  };
  const options = { split: 'median', signal: controller.signal, onProgress: interruptions[how] };
  // A worker that waits stands in for a build that takes long on any machine.
  await client.build(triangles(row(1)));
  made[0].postMessage({ ask: 'stall' });
  const large = outcome(client.build(triangles(row(50_000)), options));
  const small = outcome(client.build(triangles(row(3))));
  return { large: await large, small: await small, workers: made.length };
}

export async function abortWaitingCall() {
  const { client, made } = withOwnWorkers();
  const controller = new AbortController();
  const arrays = row(2);
  const first = outcome(client.build(triangles(row(5))));
  const second = outcome(
    client.build(triangles(arrays), { signal: controller.signal, transfer: true }),
  );
  controller.abort();
  return [await first, await second, made.length, arrays.indices.length];
}

export async function crash() {
  const { client, made } = withOwnWorkers();
  await client.build(triangles(row(1)));
  made[0].postMessage({ ask: 'crash' });
  const during = await outcome(client.build(triangles(row(2))));
  return [during, await outcome(client.build(triangles(row(3))))];
}

export function missingScript() {
  return outcome(withOwnWorkers('/tests/support/blank.html').client.build(triangles(row(1))));
}

/** Mends the arrays that come back with the error, and builds again from them. */
export async function mendAfterTransfer() {
  const client = new TreeWorker();
  const arrays = row(2);
  arrays.positions[13] = NaN;
  const error = await client.build(triangles(arrays), { transfer: true }).catch((error) => error);
  const { positions, indices } = error.primitives;
  const returned = { positions: [...positions], indices: [...indices] };
  positions[13] = 0;
  const tree = await client.build(error.primitives, { transfer: true });
  return {
    error: String(error),
    callerBytes: arrays.positions.byteLength,
    ...returned,
    id: idAt(tree, 1),
  };
}

export async function badInput() {
  const { client, made } = withOwnWorkers();
  const arrays = row(2);
  arrays.positions[13] = NaN;
  const built = await outcome(client.build(triangles(arrays)));
  const read = await outcome(client.read(new Blob(['v 0,5 0 0']), { name: 'a.obj' }));
  return [built, read, made.length];
}
