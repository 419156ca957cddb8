import { beforeAll, describe, expect, test } from 'vitest';
import { WEBGPU_ARGUMENTS } from '../../../scripts/chromium.js';
import { callInPage, useBrowser } from '../../support/browser.js';

const openPage = useBrowser(WEBGPU_ARGUMENTS);

function expectAgreement({ hitShare, otherIds, otherAnyHits, rayError, ...pointErrors }) {
  expect(hitShare).toBeGreaterThan(0.05);
  expect({ otherIds, otherAnyHits }).toEqual({ otherIds: 0, otherAnyHits: 0 });
  // A grazing ray magnifies the rounding of its origin and direction.
  expect(rayError).toBeLessThan(1e-4);
  for (const [name, error] of Object.entries(pointErrors)) expect(error, name).toBeLessThan(2e-6);
}

describe.each(['GLSL', 'WGSL'])('%s', (language) => {
  let page;
  beforeAll(async () => {
    page = await openPage();
  });
  const run = (name, ...args) =>
    callInPage(page, 'tests/browser/gpu/conformance-page.ts', name, language, ...args);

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

    test.each([false, true])(
      'after refit(ids), which uploads little (instanced: %s)',
      async (isInstanced) => {
        const { share, agreement } = await run('compareAfterStrokes', isInstanced, 3);
        expectAgreement(agreement);
        expect(share).toBeGreaterThan(0);
        expect(share).toBeLessThan(0.1);
      },
    );

    test('after more partial refits than the tree remembers', async () => {
      const { share, agreement } = await run('compareAfterStrokes', false, 70);
      expectAgreement(agreement);
      expect(share).toBeGreaterThan(0.5);
    });

    test.each([0, 4e6])(
      'on a scene at %d, through moves, hiding, adding, a refit and removing',
      async (at) => {
        const steps = await run('compareScene', at);
        expect(steps).toHaveLength(7);
        steps.forEach(expectAgreement);
      },
    );
  });

  test('moving, hiding, adding or removing an instance uploads no mesh', async () => {
    const shares = await run('shareUploaded');
    expect(Math.min(...shares)).toBeGreaterThan(0);
    expect(Math.max(...shares)).toBeLessThan(0.01);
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

  test('refuses half a ray and an option for the CPU, and takes an empty batch', async () => {
    expect(await run('askWrongly')).toEqual([
      'RangeError: Expected 6 numbers for each ray, but got 4',
      'TypeError: GpuQueries takes no maxDistance: ask the tree itself',
      0,
    ]);
  });
});
