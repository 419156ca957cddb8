import { beforeAll, expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (...args) => callInPage(page, 'tests/browser/webgl/uploads-page.ts', ...args);

test('the path tracer follows refit(ids) and the new normals around it, and uploads little', async () => {
  const { share, changed, wrong } = await run('traceStroke');
  expect(changed).toBeGreaterThan(100);
  expect(wrong).toBe(0);
  expect(share).toBeLessThan(0.05);
});

test('refit(ids) after a lost context uploads the whole tree again', async () => {
  const { found, expected } = await run('refitAfterLostContext');
  expect(expected[0]).toBeLessThan(0.9);
  expect(found).toEqual(expected.map((distance) => expect.closeTo(distance, 5)));
});
