import {
  AabbTree,
  box,
  buildTreeData,
  edges,
  points,
  ray,
  segments,
  sphere,
  treeBuffers,
  triangles,
} from 'boxwood-bvh';
import { describe, expect, test } from 'vitest';
import { BUILD_OPTIONS } from '../support/build-options.js';
import { ascending, cube, knot, randomVectors } from '../support/shapes.js';

const EVERYWHERE = box([-Infinity, -Infinity, -Infinity], [Infinity, Infinity, Infinity]);

describe.each(BUILD_OPTIONS)('building: $split split, $boxes boxes', (options) => {
  test('is deterministic', () => {
    const first = buildTreeData(knot(), options);
    buildTreeData(cube(9), options);
    const second = buildTreeData(knot(), options);
    expect([second.links, second.order]).toEqual([first.links, first.order]);
  });

  test('an empty tree answers every query', () => {
    const tree = AabbTree.build(triangles({ positions: [] }), options);
    expect(tree.firstIntersection(ray([0, 0, 0], [1, 0, 0]))).toBeNull();
    expect(tree.closestPoint([0, 0, 0])).toBeNull();
    expect(tree.squaredDistance([0, 0, 0])).toBe(Infinity);
    expect(tree.signedDistance([0, 0, 0])).toBe(Infinity);
    expect(tree.contains([0, 0, 0])).toBe(false);
    expect(tree.intersects(EVERYWHERE)).toBe(false);
    expect(tree.bounds()).toBeNull();
    expect([...tree.castRays([0, 0, 0, 1, 0, 0]).ids]).toEqual([-1]);
    tree.refit();
    expect(tree.validate()).toEqual([]);
    expect(tree.stats()).toMatchObject({
      primitives: 0,
      nodes: 1,
      leaves: 0,
      depth: 1,
      sahCost: 1,
    });
  });

  const awkward = {
    'one point, many times': () => [1, 2, 3],
    'points on a line': (index) => [index, 0, 0],
    'points ever further apart': (index) => [1.09 ** (index - 1000), 0, 0],
    'points at both ends of the range': (index) => [index % 2 ? 3.4e38 : -3.4e38, index, 0],
  };
  test.each(Object.entries(awkward))('%s make a sound, shallow tree', (_, place) => {
    const positions = Array.from({ length: 2000 }, (_, index) => place(index)).flat();
    const tree = AabbTree.build(points({ positions }), options);
    expect(tree.validate()).toEqual([]);
    expect(tree.stats().depth).toBeLessThan(50);
    expect(tree.countIntersections(EVERYWHERE)).toBe(2000);
    expect(tree.closestPoint(place(1234)).point).toEqual(place(1234));
  });

  test('reports progress in order, ending at 1', () => {
    const fractions = [];
    buildTreeData(knot(1000, 40), {
      ...options,
      onProgress: (fraction) => fractions.push(fraction),
    });
    expect(fractions.length).toBeGreaterThan(2);
    expect(fractions).toEqual(ascending(fractions));
    expect(fractions.at(-1)).toBe(1);
  });

  test('the buffers survive a transfer', () => {
    const data = buildTreeData(cube(4), options);
    const moved = structuredClone(data, { transfer: treeBuffers(data) });
    expect(data.links).toHaveLength(0);
    expect(AabbTree.fromData(cube(4), moved).validate()).toEqual([]);
    expect(() => AabbTree.fromData(cube(3), moved)).toThrow(/192 primitives, not 108/);
  });
});

test('the surface-area heuristic gives a cheaper tree than the median', () => {
  const [sah, median] = ['sah', 'median'].map((split) =>
    AabbTree.build(knot(300, 30), { split }).stats(),
  );
  expect(sah.sahCost).toBeLessThan(median.sahCost);
});

test('float32 boxes of float64 data are the float64 boxes, rounded outward', () => {
  const random = randomVectors(1);
  const positions = Array.from({ length: 300 }, () => random()).flat();
  const { boxes, preciseBoxes } = buildTreeData(points({ positions }), { boxes: 'float64' });
  for (let at = 0; at < boxes.length; at++) {
    const row = Math.floor(at / 4) % 7;
    if (row === 6 || !Number.isFinite(boxes[at])) continue;
    const outward = (boxes[at] - preciseBoxes[at]) * (row % 2 ? 1 : -1);
    expect(outward).toBeGreaterThanOrEqual(0);
    expect(outward).toBeLessThan(Math.abs(boxes[at]) * 2 ** -23);
  }
});

describe('a custom split', () => {
  test('decides what goes together', () => {
    const positions = Array.from({ length: 64 }, (_, index) => [index, 0, 0]).flat();
    const split = ({ ids }) => ids.map((id) => id % 2 === 0);
    const { order } = buildTreeData(points({ positions }), { split });
    expect(order.slice(0, 32).every((id) => id % 2 === 0)).toBe(true);
  });

  const splits = {
    'gives up': () => null,
    'leaves a part empty': ({ ids }) => ids.map(() => true),
    'peels off one at a time': ({ ids }) => ids.map((_, at) => at === 0),
    'builds a tree of its own': ({ bounds, boxes }) => {
      AabbTree.build(cube());
      return boxes.map(({ min }) => min[1] < (bounds.min[1] + bounds.max[1]) / 2);
    },
  };
  test.each(Object.entries(splits))('that %s still gives a sound tree', (_, split) => {
    expect(AabbTree.build(cube(6), { split }).validate()).toEqual([]);
  });
});

test('a progress callback may build, or throw', () => {
  const mesh = knot(1000, 40);
  expect(AabbTree.build(mesh, { onProgress: () => AabbTree.build(cube(3)) }).validate()).toEqual(
    [],
  );
  const onProgress = () => {
    throw new Error('Enough');
  };
  expect(() => AabbTree.build(mesh, { onProgress })).toThrow('Enough');
  expect(AabbTree.build(mesh).validate()).toEqual([]);
});

test('edges are listed once each', () => {
  const square = edges({
    positions: [0, 0, 1, 0, 1, 1, 0, 1],
    indices: [0, 1, 2, 0, 2, 3],
    dimensions: 2,
  });
  expect([...square.indices]).toEqual([0, 1, 1, 2, 2, 0, 2, 3, 3, 0]);
  expect(AabbTree.build(square).intersectedIds(sphere([0.5, 0.5], 0.1))).toEqual([2]);
});

test('a closed mesh has one and a half edges a triangle, and a large fan two', () => {
  const soup = knot(16, 6);
  const welded = soup.indices.map((index) => (Math.floor(index / 7) % 16) * 7 + ((index % 7) % 6));
  expect(edges({ ...soup, indices: welded }).count).toBe(1.5 * soup.count);

  const count = 400_000;
  const fan = new Uint32Array(3 * count).map((_, at) => at % 3 && Math.floor(at / 3) + (at % 3));
  expect(edges({ positions: new Float32Array(3 * count + 6), indices: fan }).count).toBe(
    2 * count + 1,
  );
});

test('an unused vertex may hold anything', () => {
  const mesh = points({ positions: [NaN, 0, 0, 1, 2, 3], indices: [1] });
  expect(AabbTree.build(mesh).bounds()).toEqual({ min: [1, 2, 3], max: [1, 2, 3] });
});

const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
test.each([
  [
    () => AabbTree.build(triangles({ positions, indices: [0, 1, 2, 0, 1, 3] })),
    /Index 5, of triangle 1, is 3/,
  ],
  [() => AabbTree.build(triangles({ positions, indices: [0, 1, -1] })), /Index 2.* is -1/],
  [() => AabbTree.build(triangles({ positions, indices: [0, 1, 1.5] })), /Index 2.* is 1.5/],
  [() => AabbTree.build(points({ positions: [0, 1e39, 0] })), /Vertex 0 .*1e\+39/],
  [() => AabbTree.build(points({ positions: [0, null, 0] })), /Vertex 0 .*null/],
  [() => triangles({ positions, indices: [0, 1] }), /indices has 2 numbers/],
  [() => segments({ positions }), /positions has 9 numbers/],
  [() => triangles({ positions, dimensions: 4 }), /dimensions is 4/],
  [() => triangles({ position: positions }), /flat arrays/],
  [() => AabbTree.build({ positions }), /triangles\(\)/],
  [() => AabbTree.build(triangles({ positions }), { split: 'SAH' }), /split is "SAH"/],
  [() => AabbTree.build(triangles({ positions }), { boxes: 'half' }), /boxes is "half"/],
  [() => AabbTree.build(points({ positions: { length: 3 * 2 ** 28 } })), /holds 134217728/],
])('bad input %# is refused with its cause', (attempt, message) => {
  expect(attempt).toThrow(message);
});
