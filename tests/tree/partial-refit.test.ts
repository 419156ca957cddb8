import {
  AabbTree,
  SceneTree,
  custom,
  edges,
  plane,
  points,
  ray,
  sphere,
  triangles,
} from 'boxwood-bvh';
import { describe, expect, test } from 'vitest';
import { BUILD_OPTIONS } from '../support/build-options.js';
import { kernelCallsOf } from '../support/kernel-spy.js';
import { cornersOf } from '../support/oracle.js';
import { ascending, knot, plus, randomVectors } from '../support/shapes.js';

const base = knot(48, 8);

/** Moves the vertices within a sphere, and returns the primitives that use them. */
function stroke(tree, centre, shift) {
  const ids = tree.intersectedIds(sphere(centre, 0.5));
  const { positions } = tree.primitives;
  for (let at = 0; at < positions.length; at += 3) {
    if (Math.hypot(...centre.map((x, axis) => x - positions[at + axis])) > 0.49) continue;
    shift.forEach((x, axis) => (positions[at + axis] += x));
  }
  return ids;
}

function expectAnswersOfNewTree(tree, random, centre) {
  const fresh = AabbTree.build(tree.primitives, { boxes: 'float64' });
  expect(tree.validate()).toEqual([]);
  for (let turn = 0; turn < 15; turn++) {
    const start = plus(centre, random());
    const [line, cut] = [ray(start, random()), plane(start, random())];
    expect(tree.closestPoint(start)).toEqual(fresh.closestPoint(start));
    expect(tree.firstIntersection(line)).toEqual(fresh.firstIntersection(line));
    expect(ascending(tree.intersectedIds(cut))).toEqual(ascending(fresh.intersectedIds(cut)));
  }
}

describe.each([
  ['float32 triangles', () => triangles({ ...base, positions: base.positions.slice() })],
  [
    'a plain array that stops being float32',
    () => triangles({ ...base, positions: [...base.positions] }),
  ],
  [
    'survey data',
    () => triangles({ ...base, positions: Float64Array.from(base.positions, (x) => x + 5e6) }),
  ],
  ['segments', () => edges({ ...base, positions: base.positions.slice() })],
  ['points', () => points({ positions: base.positions.slice() })],
])('refit(ids) on %s', (_, make) => {
  test.each(BUILD_OPTIONS)('answers as a new tree does, with %j', (options) => {
    const tree = AabbTree.build(make(), options);
    const random = randomVectors(4);
    for (let turn = 0; turn < 4; turn++) {
      const [centre] = cornersOf(tree.primitives)[97 * turn];
      const ids = stroke(tree, centre, random(0.4));
      tree.refit(turn % 2 ? new Set(ids) : ids);
      expectAnswersOfNewTree(tree, random, centre);
    }
    expect(tree.revision).toBe(4);
  });
});

test('it gives the boxes of a whole refit, and the kernel goes on answering alone', () => {
  const tree = AabbTree.build(triangles({ ...base, positions: base.positions.slice() }));
  tree.refit(stroke(tree, cornersOf(base)[0][0], [0, 90, 0]));
  const links = tree.data.links.slice();
  expect(kernelCallsOf(() => tree.closestPoint([1, 95, 0]))).toEqual({ direct: 1, walks: 0 });
  expect(tree.closestPoint([1, 95, 0]).distance).toBeLessThan(6);
  tree.refit();
  expect(tree.data.links).toEqual(links);
});

test('it reads only the leaves of the given primitives', () => {
  const places = Array.from({ length: 2000 }, (_, id) => id);
  const read = [];
  const box = (id) => (
    read.push(id),
    { min: [places[id / 3], 0, 0], max: [places[id / 3] + 1, 1, 1] }
  );
  const tree = AabbTree.build(custom({ ids: places.map((place) => 3 * place), box }));
  places[700] = -50;
  read.length = 0;
  tree.refit([2100]);
  expect(read.length).toBeLessThanOrEqual(8);
  expect(tree.validate()).toEqual([]);
});

test('survey data that moves to near zero gets a new origin', () => {
  const positions = Float64Array.from(base.positions, (x) => x + 5e6);
  const tree = AabbTree.build(points({ positions }));
  positions.set([0.1, 0.2, 0.3], 15);
  tree.refit([5]);
  expect(tree.validate()).toEqual([]);
  expect(tree.intersectedIds(sphere([0.1, 0.2, 0.3], 0))).toEqual([5]);
});

test('a scene and inside follow it', () => {
  const tree = AabbTree.build(
    triangles({
      positions: [0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 4],
      indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
    }),
  );
  const scene = new SceneTree([{ tree, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 9, 0, 0, 1] }]);
  const ask = () => [
    tree.contains([0.1, 0.1, 30]),
    scene.intersects(ray([9.1, -1, 30], [0, 1, 0])),
  ];
  expect(ask()).toEqual([false, false]);
  tree.primitives.positions[11] = 40;
  tree.refit([1, 2, 3]);
  expect(ask()).toEqual([true, true]);
});

test('a bad id or coordinate is named, and the tree stays as it was', () => {
  const positions = base.positions.slice();
  const tree = AabbTree.build(points({ positions }));
  const links = tree.data.links.slice();
  positions[0] += 9;
  for (const id of [-1, 0.5, tree.size, NaN])
    expect(() => tree.refit([0, id])).toThrow(`no primitive ${id}`);
  expect(() => tree.refit(3)).toThrow('array or a set');
  positions[600] = NaN;
  expect(() => tree.refit([0, 200])).toThrow('Vertex 200');
  expect(tree.data.links).toEqual(links);
  positions[600] = 0;
  tree.refit([0, 200]);
  expect(tree.validate()).toEqual([]);
});
