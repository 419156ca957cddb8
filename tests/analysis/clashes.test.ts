import fc from 'fast-check';
import { AabbTree, SceneTree, points } from 'boxwood-bvh';
import { clashes, clashReport } from 'boxwood-bvh/analysis';
import { Euler, Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { plus, randomVectors } from '../support/shapes.js';
import { placements, roundedTree } from './rounding.js';
import {
  ball,
  block,
  mapCorners,
  polygon,
  prism,
  pyramid,
  sceneOf,
  treeOf,
  turned,
} from './solids.js';

const moved = (faces, offset) => mapCorners(faces, (at) => plus(at, offset));
const spun = (faces, ...angles) =>
  mapCorners(faces, (at) => new Vector3(...at).applyEuler(new Euler(...angles)).toArray());

const plate = block([-5, -5, -2], [5, 5, 0], 3);
const ANGLE = [
  [0, 0],
  [4, 0],
  [4, 1],
  [1, 1],
  [1, 4],
  [0, 4],
];
/** An angle whose foot is 1 thick, standing at a height. */
const bracket = (z) => moved(spun(prism(ANGLE, 3), Math.PI / 2, 0, 0), [-2, 1, z]);
const drilled = (sides) => prism(polygon(4, 7), 2, [polygon(sides, 2)]);
const pin = (sides, radius, turn = 0) =>
  moved(spun(prism(polygon(sides, radius), 6), 0, 0, turn), [0, 0, -2]);
const cube = block([-4, -4, -4], [4, 4, 4]);
const hollow = [...cube, ...turned(block([-3, -3, -3], [3, 3, 3]))];
const sheet = (z) => [
  [
    [-6, -6, z],
    [6, -6, z],
    [6, 6, z],
  ],
  [
    [-6, -6, z],
    [6, 6, z],
    [-6, 6, z],
  ],
];

/** Two parts, and their depth as worked out by hand. */
const PLANTED = {
  'a bracket sunk into its plate': [plate, bracket(-0.3), 0.3],
  'a bracket sunk by a hair': [plate, bracket(-0.002), 0.002],
  'a block sunk most of the way through a plate': [plate, block([-2, -2, -1.7], [2, 2, 4]), 1.7],
  'a thin pin pushed into a block': [cube, moved(prism(polygon(12, 0.1), 5), [0, 0, 2.5]), 1.5],
  'a part wholly inside another': [cube, block([1, -1, -1], [3, 1, 1]), 3],
  'identical parts': [plate, plate, 2],
  'identical pins': [pin(16, 1), pin(16, 1), 2 * Math.cos(Math.PI / 16)],
  'identical hollow parts': [hollow, hollow, 2 * (Math.sqrt(3) / (1 + Math.sqrt(3)))],
  'a foil through a block': [cube, block([-6, -6, 2], [6, 6, 2.01]), 2],
  'an oversize pin': [drilled(24), pin(24, 2.1), 0.1],
  'a corner pushed into a plate': [plate, pyramid(polygon(3, 1), 3, [1, 0.5, -0.4]), 0.4],
  'a shaft sunk sideways, by less than its own chord error': [
    plate,
    moved(spun(pin(12, 2), Math.PI / 2, 0, 0), [0, 0, 1.98]),
    0.02,
  ],
  'a sheet through a block': [cube, sheet(3), 1],
  'a block with a hole in its mesh': [
    block([-4, -4, -4], [4, 4, 0], 4).slice(1),
    bracket(-0.3),
    0.3,
  ],
};

const SEATED = {
  'a bracket on its plate': [plate, bracket(0)],
  'blocks that are flush': [plate, block([-5, -5, 0], [5, 5, 1], 2)],
  'a pin that fits': [drilled(24), pin(24, 2)],
  'a bolt and a hole with other facets': [drilled(12), pin(20, 2, 0.1)],
  'a bolt whose ends are flush': [drilled(8), spun(prism(polygon(16, 2), 2), 0, 0, 0.2)],
  'a part that fills a cavity': [hollow, block([-3, -3, -3], [3, 3, 3], 2)],
  'a part that is loose in a cavity': [hollow, ball(2, 1)],
  'a sheet on a plate': [plate, sheet(0)],
};

const anywhere = (check) =>
  fc.assert(
    fc.property(placements, (placement) => void check(placement)),
    { seed: 19, numRuns: 5 },
  );
const roundedScene = (parts) => new SceneTree(parts.map((faces) => ({ tree: roundedTree(faces) })));

describe('as built, and scaled, turned, moved and rounded', () => {
  test.each(Object.entries(PLANTED))('%s has its depth', (_, [first, second, expected]) => {
    const check = (scene, scale) => {
      const { clashes: found, error, resolution } = clashReport(scene);
      expect(found.map(({ parts }) => parts)).toEqual([[0, 1]]);
      expect(error).toBeLessThanOrEqual(resolution);
      expect(Math.abs(found[0].depth - scale * expected)).toBeLessThanOrEqual(resolution);
    };
    check(sceneOf(first, second), 1);
    anywhere(({ scale, place }) => check(roundedScene([first, second].map(place)), scale));
  });

  test.each(Object.entries(SEATED))('%s: no clash', (_, parts) => {
    expect(clashes(sceneOf(...parts))).toEqual([]);
    anywhere(({ place }) => expect(clashes(roundedScene(parts.map(place)))).toEqual([]));
  });
});

test('no sampled point of two turned brackets is deeper than their clash', () => {
  const random = randomVectors(3);
  for (let round = 0; round < 8; round++) {
    const scene = sceneOf(bracket(0), moved(spun(bracket(0), ...random(0.8)), random(0.7)));
    const depthAt = (at) => {
      const inside = scene.instances.map(({ tree }) => -tree.signedDistance(at));
      return Math.min(...inside) > 0 ? inside[0] + inside[1] : 0;
    };
    const [{ depth, point }] = clashes(scene);
    expect(depthAt(point)).toBeCloseTo(depth, 9);
    const samples = Array.from({ length: 1000 }, (_, at) => plus(point, random(at % 2 ? 2 : 0.1)));
    expect(Math.max(...samples.map(depthAt))).toBeLessThanOrEqual(depth + 1e-5);
  }
});

test('planted clashes among seated instances are all found, deepest first', () => {
  const random = randomVectors(7);
  const [base, angle] = [treeOf(plate), treeOf(bracket(0))];
  const turn = new Matrix4().makeRotationFromEuler(new Euler(...random(3)));
  const scene = new SceneTree();
  const planted = [];
  for (let at = 0; at < 30; at++) {
    const depth = at % 3 === 0 ? 0.4 + random(0.3)[0] : 0;
    const add = (tree, z) => {
      const shift = new Matrix4().makeTranslation(10 * (at % 6), 10 * Math.floor(at / 6), z);
      return scene.add({ tree, matrix: shift.premultiply(turn).elements });
    };
    const parts = [add(base, 0), add(angle, -depth)];
    if (depth > 0) planted.push({ parts, depth });
  }
  const expected = planted
    .sort((a, b) => b.depth - a.depth)
    .map(({ parts, depth }) => ({ parts, depth: expect.closeTo(depth, 4) }));
  expect(clashes(scene)).toMatchObject(expected);
  scene.setVisible(planted[0].parts[1], false);
  expect(clashes(scene)).toMatchObject(expected.slice(1));
});

test('a depth that equals the tolerance passes', () => {
  const scene = roundedScene([plate, bracket(-0.3)]);
  expect([0.299, 0.3].map((tolerance) => clashes(scene, { tolerance }).length)).toEqual([1, 0]);
  for (const tolerance of [-1, NaN, '1'])
    expect(() => clashes(scene, { tolerance })).toThrow(/must be a length/);
});

test('chord error is allowed only on request, and only where the surface is curved', () => {
  const [{ depth }] = clashes(sceneOf(drilled(12), pin(12, 2, Math.PI / 12)), {
    allowChordError: false,
  });
  expect(depth).toBeGreaterThan(0.06);
  expect(depth).toBeLessThan(2 - 2 * Math.cos(Math.PI / 12) + 1e-5);
  expect(clashes(sceneOf(drilled(12), block([2.5, -1, 1.99], [4, 1, 3])))[0].depth).toBeCloseTo(
    0.01,
    4,
  );
  // A hexagonal socket and a shallow valley are not faceted curves.
  expect(clashes(sceneOf(drilled(6), pin(24, 1.8)))).toHaveLength(1);
  const valley = prism(
    [
      [-5, -2],
      [5, -2],
      [5, 1],
      [0, 0],
      [-5, 1],
    ],
    2,
  );
  expect(
    clashes(
      sceneOf(
        valley,
        prism(
          [
            [0, -0.02],
            [5, 0.98],
            [-5, 0.98],
          ],
          2,
        ),
      ),
    ),
  ).toHaveLength(1);
});

test('the bodies of one mesh are parts', () => {
  const depthsIn = (...solids) => clashes(roundedTree(solids.flat())).map(({ depth }) => depth);
  expect(depthsIn(plate, bracket(-0.3))).toEqual([expect.closeTo(0.3, 4)]);
  expect(depthsIn(plate, plate)).toEqual([expect.closeTo(2, 4)]);
  expect(depthsIn(cube, block([1, -1, -1], [3, 1, 1]))).toEqual([expect.closeTo(3, 4)]);
  expect(depthsIn(plate, block([-5, -5, 0], [5, 5, 1], 3))).toEqual([]);
  expect(depthsIn(hollow)).toEqual([]);
});

test('a solid with a mesh for each material is one part', () => {
  const halves = (faces) => [faces.slice(0, 6), faces.slice(6)];
  const { bodies, clashes: found } = clashReport(sceneOf(...halves(cube), bracket(3.5)));
  expect(bodies).toMatchObject([
    { instances: [0, 1], kind: 'closed' },
    { instances: [2], kind: 'closed' },
  ]);
  expect(found).toMatchObject([{ parts: [0, 2], depth: expect.closeTo(0.5, 4) }]);
  expect(clashes(sceneOf(...halves(cube), ...halves(cube)))).toMatchObject([
    { depth: expect.closeTo(8, 4) },
  ]);
});

test('sheets that meet are listed last, without a depth', () => {
  const report = clashReport(
    sceneOf(sheet(0), spun(sheet(0), 1, 0, 0), sheet(20), block([-1, -1, 19], [1, 1, 21])),
  );
  expect(report.bodies.map(({ kind }) => kind)).toEqual(['sheet', 'sheet', 'sheet', 'closed']);
  expect(report.clashes).toMatchObject([
    { parts: [2, 3], depth: expect.closeTo(1, 4) },
    { parts: [0, 1], depth: null },
  ]);
});

test('a scene without triangles has no bodies', () => {
  for (const tree of [new SceneTree(), AabbTree.build(points({ positions: [0, 0, 0] }))]) {
    expect(clashReport(tree)).toMatchObject({ clashes: [], bodies: [] });
  }
});
