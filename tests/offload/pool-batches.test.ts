import { AabbTree, SceneTree, segments } from 'boxwood-bvh';
import { QueryPool } from 'boxwood-bvh/worker';
import { afterAll, describe, expect, test } from 'vitest';
import { cube, randomVectors } from '../support/shapes.js';

const pool = new QueryPool({ size: 2 });
afterAll(() => pool.dispose());

// There are enough rays and points for several ranges.
const random = randomVectors(17);
const numbers = Array.from({ length: 18_000 }, () => random(2)).flat();
const tree = AabbTree.build(cube(3));
const matrix = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0.5, 0.25, 0, 1];
const ring = { positions: [-1, -1, 1, -1, 0, 1], indices: [0, 1, 1, 2, 2, 0], dimensions: 2 };
const TREES = {
  'a mesh': tree,
  'a scene': new SceneTree([{ tree }, { tree, matrix }]),
  'a polygon': AabbTree.build(segments(ring)),
};

const expectSame = (found, expected) => {
  expect(found.constructor).toBe(expected.constructor);
  expect(found.join()).toBe(expected.join());
};

describe.each(Object.entries(TREES))('on %s', (_, subject) => {
  test('each ray skips its own id, and gets its barycentrics', async () => {
    const skip = subject.castRays(numbers).ids;
    const options = { skip, far: 3, barycentrics: true };
    const found = await pool.castRays(subject, numbers, options);
    const expected = subject.castRays(numbers, options);
    for (const name of ['ids', 'distances', 'barycentrics'])
      expectSame(found[name], expected[name]);
    expect(found.ids.some((id) => id >= 0)).toBe(true);
    expect(found.ids.some((id, at) => id >= 0 && id === skip[at])).toBe(false);
    expectSame(await pool.anyHits(subject, numbers, { skip }), subject.anyHits(numbers, { skip }));
  });

  test.each(['anyHits', 'containsPoints', 'signedDistances'])(
    '%s answers as one thread does',
    async (name) => {
      const expected = subject[name](numbers);
      expect(new Set(expected.map(Math.sign)).size).toBe(2);
      expectSame(await pool[name](subject, numbers), expected);
      expectSame(await pool[name](subject, []), subject[name]([]));
    },
  );
});

test.each([
  ['anyHits', 'Ray 8500'],
  ['containsPoints', 'Point 17000'],
  ['signedDistances', 'Point 17000'],
])('%s numbers a bad query within the whole batch', async (name, place) => {
  await expect(pool[name](tree, numbers.with(51_000, NaN))).rejects.toMatchObject({
    name: 'RangeError',
    message: expect.stringMatching(`^${place} of the batch: `),
  });
});

test('a skip that cannot be used is refused', async () => {
  await expect(pool.anyHits(tree, numbers, { skip: [1, 2] })).rejects.toThrow(/each of the 9000/);
  await expect(pool.castRays(tree, numbers, { skip: () => true })).rejects.toThrow(/function/);
});
