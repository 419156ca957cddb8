import { beforeAll, expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (...args) => callInPage(page, 'tests/browser/files/worker-page.ts', ...args);
const ARRAY_BYTES = 50_000 * 48;

test.each([{}, { split: 'median', boxes: 'float64' }])(
  'builds the same tree with %j',
  async (options) => {
    const { fractions, ...result } = await run('build', options);
    expect(result).toEqual({
      id: 1234,
      isSameTree: true,
      callerBytes: ARRAY_BYTES,
      treeBytes: ARRAY_BYTES,
    });
    expect(fractions.at(-1)).toBe(1);
    expect(fractions).toEqual(fractions.toSorted());
  },
);

test("a transfer detaches the caller's arrays, and the tree has them", async () => {
  const result = await run('build', { transfer: true });
  expect(result).toMatchObject({ id: 1234, callerBytes: 0, treeBytes: ARRAY_BYTES });
  expect(await run('transferViewsOfOneBuffer')).toEqual({ id: 0, callerBytes: 0 });
});

test('results are moved out of the worker, not copied', async () => {
  expect(await run('lengthsLeftInWorker')).toEqual({ id: 0, lengths: [0, 0, 0, 0] });
});

test.each([
  ['abort', /AbortError/],
  ['terminate', /worker stopped/],
])('%s rejects the running call, and the next gets a new worker', async (how, message) => {
  const large = expect.stringMatching(message);
  expect(await run('interrupt', how)).toEqual({ large, small: 3, workers: 2 });
});

test('dispose rejects every call', async () => {
  const disposed = expect.stringMatching(/disposed/);
  expect(await run('interrupt', 'dispose')).toEqual({
    large: disposed,
    small: disposed,
    workers: 1,
  });
});

test('aborting a waiting call costs neither the running one nor its own arrays', async () => {
  expect(await run('abortWaitingCall')).toEqual([5, expect.stringMatching(/AbortError/), 1, 6]);
});

test('a worker that crashes or never loads rejects its call', async () => {
  expect(await run('crash')).toEqual([expect.stringMatching(/out of luck/), 3]);
  expect(await run('missingScript')).toMatch(/could not be loaded/);
});

test('bad input is named, and the worker lives on', async () => {
  expect(await run('badInput')).toEqual([
    expect.stringMatching(/vertex 4/i),
    expect.stringMatching(/^FileError: a.obj, line 1/),
    1,
  ]);
});

test('transferred arrays come back with the error that refuses them', async () => {
  expect(await run('mendAfterTransfer')).toEqual({
    error: expect.stringMatching(/^RangeError: Vertex 4/),
    callerBytes: 0,
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 2, NaN, 0, 1, 1, 0],
    indices: [0, 1, 2, 3, 4, 5],
    id: 1,
  });
});
