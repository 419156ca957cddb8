import { AabbTree, SceneTree, points } from 'boxwood-bvh';
import { expect, test } from 'vitest';
import { randomVectors } from '../support/shapes.js';

const COUNT = 3000;

/** A third of the points are at one place, and a third at another. The first is at neither. */
function cloud(places) {
  const random = randomVectors(1);
  return Array.from({ length: COUNT }, (_, id) => places[(id % 3) - 1] ?? random(1));
}

function bruteForce(all, query) {
  const distances = all.map((point) => Math.hypot(...point.map((value, at) => value - query[at])));
  return distances.indexOf(Math.min(...distances));
}

test.each([
  ['float32', [0, 0, 0], (all) => new Float32Array(all), {}],
  ['float64', [0.1, 0.2, 0.3], (all) => new Float64Array(all), {}],
  ['float64 boxes', [0.1, 0.2, 0.3], (all) => all, { boxes: 'float64' }],
])(
  'the lowest id wins among repeated points, and few are measured: %s',
  (_, place, store, options) => {
    const positions = store(cloud([place, [2, 2, 2]]).flat());
    const tree = AabbTree.build(points({ positions }), options);
    const all = Array.from({ length: COUNT }, (_, id) => tree.corners(id)[0]);
    const random = randomVectors(2);
    const queries = Array.from({ length: 90 }, (_, at) =>
      random(0.05).map((value, axis) => value + all[at][axis]),
    );
    const expected = queries.map((query) => bruteForce(all, query));
    expect(expected).toEqual(expect.arrayContaining([1, 2]));
    expect(queries.map((query) => tree.closestPoint(query).id)).toEqual(expected);
    expect([...tree.closestPoints(queries.flat()).ids]).toEqual(expected);

    const matrix = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1];
    const scene = new SceneTree([{ tree, matrix }]);
    for (const [target, query] of [
      [tree, [3, 3, 3]],
      [scene, [6, 6, 6]],
    ]) {
      const counts = { nodes: 0, primitives: 0 };
      expect(target.closestPoint(query, { counts }).id).toBe(2);
      expect(counts.primitives).toBeLessThan(50);
    }
  },
);

test('other queries still see every repeat, and a refit is followed', () => {
  const positions = new Float32Array(cloud([[2, 2, 2]]).flat());
  const tree = AabbTree.build(points({ positions }));
  const nearestIds = () => new Set(tree.closestPoints(new Float32Array(300).fill(3)).ids);
  expect(nearestIds()).toEqual(new Set([1]));
  expect(tree.closestPoint([3, 3, 3], { skip: (id) => id < 100 }).id).toBe(100);
  expect(tree.kNearest([3, 3, 3], 20).map(({ id }) => id)).toEqual(
    [...Array(20).keys()].map((at) => 3 * at + 1),
  );

  positions.fill(2.5, 3 * 2002, 3 * 2003);
  tree.refit([2002]);
  expect(nearestIds()).toEqual(new Set([2002]));
  tree.dispose();
  expect(nearestIds).toThrow('disposed');
});
