import { beforeAll, describe, expect, test } from 'vitest';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser();
let page;
beforeAll(async () => {
  page = await openPage();
});
const run = (...args) => callInPage(page, 'tests/browser/webgl/queries-page.ts', ...args);

function expectAgreement({ hitShare, otherIds, otherAnyHits, rayError, ...pointErrors }) {
  expect(hitShare).toBeGreaterThan(0.05);
  expect({ otherIds, otherAnyHits }).toEqual({ otherIds: 0, otherAnyHits: 0 });
  // A grazing ray magnifies the rounding of its origin and direction.
  expect(rayError).toBeLessThan(1e-4);
  for (const [name, error] of Object.entries(pointErrors)) expect(error, name).toBeLessThan(2e-6);
}

describe('the shader agrees with the CPU', () => {
  test.each([{}, { split: 'median', boxes: 'float64' }])('built with %j', async (options) => {
    expectAgreement(await run('compareMesh', options));
  });

  test.each([2 ** -20, 2 ** 20])('at a scale of %d', async (scale) => {
    expectAgreement(await run('compareMesh', {}, scale));
  });

  test('far from zero', async () => {
    expectAgreement(await run('compareMesh', {}, 1, 5e6));
  });

  test('after a refit', async () => {
    expectAgreement(await run('compareAfterRefit'));
  });

  test.each([0, 4e6])('on a scene at %d, through moves, hiding, adding and a refit', async (at) => {
    const steps = await run('compareScene', at);
    expect(steps).toHaveLength(5);
    steps.forEach(expectAgreement);
  });
});

describe.each([false, true])('no ray leaks (instanced: %s)', (isInstanced) => {
  test('at a seam', async () => {
    const rays = 40_000;
    expect(await run('aimAtSeams', isInstanced, rays)).toEqual({ rays, misses: 0, anyMisses: 0 });
  });

  test('in the face of a box', async () => {
    const result = await run('dropThroughVertices', isInstanced);
    expect(result).toEqual({ rays: 3 * 31 * 31, misses: 0, anyMisses: 0 });
  });
});

test.each([
  ['an obtuse triangle', [0, 0, 0, 4, 0, 0, -4, 1, 0], [1, -5, 0], 5, [1, 0, 0]],
  ['a collinear triangle', [0, 0, 0, 1, 0, 0, 4, 0, 0], [3, 3, 4], 5, [3, 0, 0]],
  ['a triangle with two equal corners', [0, 0, 0, 0, 0, 0, 4, 0, 0], [7, 4, 0], 5, [4, 0, 0]],
  ['a triangle that is a point', [1, 1, 1, 1, 1, 1, 1, 1, 1], [1, 4, 5], 5, [1, 1, 1]],
])('finds the closest point of %s', async (_, positions, query, distance, point) => {
  expect(await run('closestTo', positions, query)).toEqual({
    id: 0,
    distance: expect.closeTo(distance, 5),
    point: point.map((at) => expect.closeTo(at, 5)),
  });
});

test('empty trees, point clouds and rays that are no rays give misses', async () => {
  expect(await run('closestTo', [], [0, 0, 0])).toMatchObject({ id: -1, distance: Infinity });
  expect(await run('askOddQuestions')).toEqual({
    emptyScene: [-1, -1, -1, -1, -1],
    withCloud: [2, -1, -1, 2, -1],
  });
});

test('counts its work, which is little, and less for any hit', async () => {
  const { first, any, rays } = await run('countWork');
  expect(first.nodes).toBeGreaterThan(2 * rays);
  expect(first.primitives).toBeLessThan(20 * rays);
  expect(any.nodes).toBeLessThan(first.nodes);
  expect(any.primitives).toBeGreaterThan(0);
});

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
