import { PlanCamera, TileCache, TileLayer } from 'boxwood-bvh/plan';
import { expect, test, vi } from 'vitest';
import { TILE_BYTES, TILE_SIZE } from '../../src/plan/tiles/tile-address.js';

const EXTENT = { minX: -1e5, minY: -1e5, maxX: 1e5, maxY: 1e5 };
const bitmap = () => ({ width: TILE_SIZE, height: TILE_SIZE, close: vi.fn() });
const turn = () => new Promise((resolve) => setTimeout(resolve));

/** A layer whose tiles arrive when the test says so. Its view holds 3 × 3 tiles around tile (-1, -1). */
function setUp(options) {
  const requests = [];
  const errors = [];
  const render = (tile, signal) =>
    new Promise((resolve, reject) => {
      const image = bitmap();
      requests.push({ tile, signal, image, reject, deliver: () => resolve(image) });
    });
  const layer = new TileLayer({
    concurrency: 2,
    onError: (error) => errors.push(error),
    ...options,
  });
  layer.setSource({ extent: EXTENT, render });
  const camera = Object.assign(new PlanCamera(600, 600), { center: [-128, -128] });
  async function finish() {
    layer.update(camera);
    for (let at = 0; at < requests.length; at++) {
      requests[at].deliver();
      await turn();
    }
    return layer.update(camera);
  }
  return { layer, camera, requests, errors, render, finish };
}

test('the cache closes the least recently used, a replaced one and one beyond its budget', () => {
  const cache = new TileCache(2 * TILE_BYTES);
  const [a, b, c, d, huge] = [bitmap(), bitmap(), bitmap(), bitmap(), { ...bitmap(), width: 1e4 }];
  const closes = () => [a, b, c, d, huge].map(({ close }) => close.mock.calls.length);
  cache.set('a', a);
  cache.set('b', b);
  cache.get('a');
  cache.set('c', c);
  cache.set('c', c);
  expect(closes()).toEqual([0, 1, 0, 0, 0]);
  cache.set('c', d);
  cache.set('huge', huge);
  expect([closes(), cache.bytes]).toEqual([[0, 1, 1, 0, 1], 2 * TILE_BYTES]);
  cache.clear();
  expect([closes(), cache.bytes]).toEqual([[1, 1, 1, 1, 1], 0]);
});

test('only visible tiles are asked for, centre first and each once', async () => {
  const { layer, requests, finish } = setUp();
  await finish();
  const steps = requests.map(({ tile }) => Math.abs(tile.x + 1) + Math.abs(tile.y + 1));
  expect(steps).toEqual([0, 1, 1, 1, 1, 2, 2, 2, 2]);
  expect(layer.isComplete).toBe(true);
});

test('a dense screen gets finer tiles, and land beyond the model none', () => {
  const { layer, camera } = setUp();
  expect(layer.update(camera, 2)[0].tile.level).toBe(1);
  camera.center = [2e5, 0];
  expect(layer.update(camera)).toEqual([]);
});

test.each([
  ['scrolled away', ({ camera }) => camera.pan(5000, 0)],
  ['of an earlier source', ({ layer, render }) => layer.setSource({ extent: EXTENT, render })],
])('a tile %s is cancelled, and closed if it still comes', async (_, change) => {
  const context = setUp();
  const { layer, camera, requests, finish } = context;
  layer.update(camera);
  change(context);
  const patches = await finish();
  expect(requests).toHaveLength(2 + patches.length);
  for (const { signal, image } of requests.slice(0, 2)) {
    expect([signal.aborted, image.close.mock.calls.length]).toEqual([true, 1]);
    expect(patches.some((patch) => patch.image === image)).toBe(false);
  }
});

test('coarser or finer tiles stand in, but never those of an earlier source', async () => {
  const { layer, camera, requests, render, finish } = setUp();
  await finish();
  camera.zoomAt(4);
  expect(layer.update(camera)[0]).toMatchObject({
    tile: { level: 2 },
    from: { level: 0, x: -1, y: -1 },
    image: requests[0].image,
  });
  camera.zoomAt(1 / 8);
  expect(layer.update(camera).filter(({ image }) => image)).toHaveLength(9);
  layer.setSource({ extent: EXTENT, render });
  expect(layer.update(camera).filter(({ image }) => image)).toEqual([]);
  expect(requests[0].image.close).toHaveBeenCalledOnce();
});

test.each([1, 6, 12])('a budget of %i tiles is kept, and the view still settles', async (count) => {
  const { layer, camera, requests, finish } = setUp({ budget: count * TILE_BYTES });
  for (let step = 0; step < 3; step++) {
    camera.pan(310, -170);
    await finish();
    expect(layer.isComplete).toBe(true);
    expect(
      requests.filter(({ image }) => image.close.mock.calls.length === 0).length,
    ).toBeLessThanOrEqual(count);
  }
});

test('a tile that fails is reported once, and the others come', async () => {
  const { layer, camera, requests, errors, finish } = setUp();
  layer.update(camera);
  requests[0].reject(new Error('No memory'));
  expect(layer.isLoading).toBe(true);
  const patches = await finish();
  expect([layer.isLoading, layer.isComplete]).toEqual([false, false]);
  expect([errors.length, requests.length, patches.filter(({ image }) => image).length]).toEqual([
    1, 9, 8,
  ]);
});
