import { beforeAll, expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (...args) => callInPage(page, 'tests/browser/webgl/queries-page.ts', ...args);

test('keeps draws short on a slow GPU, and few on a fast one', async () => {
  const slow = await run('drawSizes', 0.1, 20_000);
  const fast = await run('drawSizes', 0, 100_000);
  expect(Math.max(...slow.sizes) * 0.1).toBeLessThan(200);
  expect(fast.sizes.length).toBeLessThan(8);
  expect([slow.wrong, fast.wrong]).toEqual([0, 0]);
});

test.each([60, 300])('takes few draws where even a small one needs %i ms', async (lag) => {
  const { sizes } = await run('drawSizes', 0, 20_000, lag);
  expect(sizes.length).toBeLessThan(10);
});

test('the heatmap respects a cut, and counts depth through both levels', async () => {
  const cuts = [
    null,
    { point: [0, 0, -0.5], normal: [0, 0, 1] },
    { point: [0, 0.5, 0], normal: [0, 1, 0] },
  ];
  expect(await run('surveyUnder', cuts)).toEqual(
    [1, 0.5, 0.25].map((share) => ({ hitShare: expect.closeTo(share, 1), depths: [3] })),
  );
});

test('says when a model is too large for the textures', async () => {
  expect(await run('exceedTextures')).toMatch(
    /^RangeError: The model is too large for this GPU: it has 9,600 distinct triangles.* 4,096$/,
  );
});

test("works in a user's own ShaderMaterial, on the tree's own node buffer", async () => {
  expect(await run('useInOwnMaterial')).toEqual({
    pixel: [2, 1, 5, 0].map((value) => expect.closeTo(value, 5)),
    isVerbatim: true,
  });
});
