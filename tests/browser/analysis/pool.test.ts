import { beforeAll, expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (name) => callInPage(page, 'tests/browser/analysis/pool-page.ts', name);

test('a query pool gives the answers of one thread, and names bad input', async () => {
  const { fractions, ...result } = await run('compareAnswers');
  expect(result).toEqual({
    differing: [],
    badRay: expect.stringMatching(/^RangeError: Ray 9000 of the batch/),
    badPoint: expect.stringMatching(/^RangeError: Point 9000 of the batch/),
    badLength: expect.stringMatching(/a ray takes 6/),
    disposed: expect.stringMatching(/disposed/),
  });
  expect(fractions.length).toBeGreaterThan(4);
  expect(fractions).toEqual(fractions.toSorted());
  expect(fractions.at(-1)).toBe(1);
});

test('a worker is sent only what has changed, and lets go of old trees', async () => {
  expect(await run('followScene')).toEqual([
    { x: 5, received: ['mesh', 'scene'], dropped: 0 },
    { x: 5, received: [], dropped: 0 },
    { x: 10, received: ['scene'], dropped: 0 },
    { x: 11, received: ['mesh', 'scene'], dropped: 0 },
    { x: 1, received: ['mesh'], dropped: 5 },
  ]);
});

test('tasks spread over the workers, and cancelling stops busy and waiting ones', async () => {
  const aborted = expect.stringMatching(/AbortError/);
  expect(await run('spreadAndCancel')).toEqual({
    used: 2,
    leftToFinish: aborted,
    areSame: true,
    cancelled: aborted,
    started: 2,
    areNew: true,
    workers: 4,
  });
});

test('a task outlives one dead worker, and the pool outlives any', async () => {
  expect(await run('loseWorkers')).toEqual({
    x: 1,
    attempts: 2,
    hopeless: expect.stringMatching(/worker stopped.*out of luck/),
    afterwards: 'string',
  });
});
