// @module-tag slow
import { SceneTree } from 'boxwood-bvh';
import { meshHealth, resolutionOf, selfIntersections } from 'boxwood-bvh/analysis';
import fc from 'fast-check';
import { Matrix4, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { plus, randomVectors, scaled } from '../support/shapes.js';
import { FAULTS, countIn } from './faults.js';
import { placements, roundedTree } from './rounding.js';
import {
  HINGED,
  ball,
  block,
  mapCorners,
  polygon,
  prism,
  pyramid,
  sceneOf,
  torus,
  treeOf,
  turned,
} from './solids.js';

function faultsIn(report) {
  const found = FAULTS.filter((name) => countIn(report, name) > 0);
  return report.shells.some(({ isInsideOut }) => isInsideOut) ? [...found, 'insideOut'] : found;
}

function shuffled(faces, seed) {
  const random = randomVectors(seed);
  return faces
    .map((face) => [random()[0], face])
    .sort(([a], [b]) => a - b)
    .map(([, face]) => face);
}

const cubes = (places) =>
  places.flatMap((place) => block(scaled(place, 3), scaled(plus(place, [1, 1, 1]), 3)));
const lattice = [0, 1, 2].flatMap((x) => [0, 1, 2].flatMap((y) => [0, 1, 2].map((z) => [x, y, z])));

/** A ring whose two ends stand face to face, or pass `depth` into each other. */
function splitRing(depth) {
  const outline = [
    [0, 0],
    [9, 0],
    [9, 9],
    [5, 9],
    [5, 6],
    [7, 6],
    [7, 2],
    [2, 2],
    [2, 7],
    [4, 7],
    [4, 8],
    [0, 8],
  ];
  return mapCorners(prism(outline, 3), ([x, y, z]) =>
    x === 4 ? [5 + depth, y, 1 + z / 3] : [x, y, z],
  );
}

/** Each with its number of shells and its volume. */
const SOUND = {
  'a fine block': [block([0, 0, 0], [8, 4, 2], 8), 1, 64],
  'a torus': [torus(8, 12), 1],
  'a plate with holes': [
    prism(polygon(4, 8), 2, [polygon(24, 1, [2, 0]), polygon(24, 1, [-2, 0])]),
    1,
  ],
  'a cone of slivers': [pyramid(polygon(300, 5), 0, [0, 0, 4]), 1],
  'a chamfer finer than float32': [
    prism(
      [
        [0, 0],
        [9, 0],
        [9, 8],
        [8, 9],
        [0, 9],
      ],
      2,
    ).map((face) => face.map(([x, y, z]) => [x === 8 ? 9 - 1e-7 : x, y === 8 ? 9 - 1e-7 : y, z])),
    1,
    162,
  ],
  'a blade of 1°': [
    prism(
      [
        [0, 0],
        [9, 0],
        [9, 0.16],
      ],
      5,
    ),
    1,
  ],
  'a ring whose ends touch': [splitRing(0), 1],
  'a hollow block': [
    [...block([0, 0, 0], [9, 9, 9]), ...turned(block([3, 3, 3], [6, 6, 6]))],
    2,
    702,
  ],
  'a plug that fills a cavity': [
    [...block([0, 0, 0], [9, 9, 9]), ...turned(cubes([[1, 1, 1]])), ...cubes([[1, 1, 1]])],
    3,
    729,
  ],
  'an insert that is flush with a face': [
    [...block([0, 0, 0], [9, 9, 9]), ...block([2, 2, 5], [6, 6, 9])],
    2,
    729,
  ],
  'a small block on a large one': [
    [...block([0, 0, 0], [9, 9, 3]), ...block([2, 2, 3], [4, 4, 5])],
    2,
    251,
  ],
  'blocks that share an edge and a corner': [
    cubes([
      [0, 0, 0],
      [1, 1, 0],
      [2, 2, 1],
    ]),
    3,
    81,
  ],
  'a low block within a tall one, on one base': [
    [...block([0, 0, 0], [9, 9, 9]), ...block([0, 0, 0], [9, 9, 4])],
    2,
    729,
  ],
  'a stack of blocks': [cubes(lattice), 27, 729],
};

describe.each(Object.keys(SOUND))('%s', (name) => {
  const [faces, shells, volume] = SOUND[name];

  test('is sound wherever it is rounded, with each corner a step off or not', () => {
    const property = fc.property(
      placements,
      fc.nat(),
      fc.boolean(),
      ({ scale, place }, seed, isNoisy) => {
        const placed = place(shuffled(faces, seed));
        const step = 2 ** -24 * Math.max(...placed.flat(2).map(Math.abs));
        const random = randomVectors(seed);
        const report = meshHealth(
          roundedTree(mapCorners(placed, (at) => plus(at, random(isNoisy ? step : 0)))),
        );
        expect([faultsIn(report), report.shells.length, report.volumeDoubts]).toEqual([
          [],
          shells,
          [],
        ]);
        if (volume) expect(report.volume / scale ** 3 / volume).toBeCloseTo(1, 4);
      },
    );
    fc.assert(property, { seed: 13, numRuns: 30 });
  });

  test('fails with a crack of a few times its resolution', () => {
    const areaOf = (face) => new Triangle(...face.map((at) => new Vector3(...at))).getArea();
    const wideFaces = [...faces.keys()].filter((face) => areaOf(faces[face]) > 1e-3);
    const property = fc.property(
      placements,
      fc.constantFrom(...wideFaces),
      fc.nat(2),
      ({ place }, face, axis) => {
        const placed = place(faces);
        const width = 3 * resolutionOf(roundedTree(placed));
        const [a, b, c] = placed[face];
        const cracked = placed.with(face, [a.with(axis, a[axis] + width), b, c]);
        expect(faultsIn(meshHealth(roundedTree(cracked)))).toContain('openEdges');
      },
    );
    fc.assert(property, { seed: 13, numRuns: 15 });
  });
});

const fineBlock = block([0, 0, 0], [8, 8, 8], 4);
const moveCorner = (faces, from, to) =>
  mapCorners(faces, (at) => (String(at) === String(from) ? to : at));

test.each([
  ['ends that pass into each other', splitRing(0.01), 'selfIntersections'],
  [
    'a corner pushed through the far side',
    moveCorner(fineBlock, [4, 4, 8], [4.3, 4.4, -0.01]),
    'selfIntersections',
  ],
  [
    'a face folded flat onto its neighbours',
    moveCorner(fineBlock, [4, 4, 8], [6.5, 4.5, 8]),
    'selfIntersections',
  ],
  [
    'a pocket whose floor has no thickness',
    mapCorners(fineBlock, ([x, y, z]) =>
      z === 8 && x % 8 && y % 8 ? [0.9 * x + 0.3, 0.9 * y + 0.2, 0] : [x, y, z],
    ),
    'selfIntersections',
  ],
  ['a shell pinched at a vertex', moveCorner(fineBlock, [4, 4, 8], [4, 4, 0]), 'pinchedVertices'],
  [
    'a shell pinched but for rounding',
    moveCorner(fineBlock, [4, 4, 8], [4, 4, 1e-6]),
    'pinchedVertices',
  ],
  ['a shell pinched along an edge', HINGED, 'nonManifoldEdges'],
  [
    'a cavity that breaks out',
    [
      ...block([0, 0, 0], [9, 9, 9]),
      ...turned(ball(1, 2)).map((face) => face.map((at) => plus(at, [4, 4, 8.1]))),
    ],
    undefined,
  ],
  ['a solid that is there twice', [...fineBlock, ...fineBlock], 'duplicateFaces'],
  ['a solid that is there both ways round', [...fineBlock, ...turned(fineBlock)], 'duplicateFaces'],
])('%s is a fault wherever it is rounded', (_, faces, fault) => {
  const property = fc.property(placements, ({ place }) => {
    const found = faultsIn(meshHealth(roundedTree(place(faces))));
    if (fault) expect(found).toContain(fault);
    else expect(found).not.toEqual([]);
  });
  fc.assert(property, { seed: 13, numRuns: 25 });
});

test('a crossing within the resolution is a touch, but not for the exact tests', () => {
  const tree = treeOf(splitRing(1e-6));
  expect(faultsIn(meshHealth(tree))).toEqual([]);
  expect(faultsIn(meshHealth(tree, { weld: 0 }))).toEqual(['selfIntersections']);
  expect(selfIntersections(tree).length).toBeGreaterThan(0);
  expect(() => meshHealth(tree, { weld: -1 })).toThrow(/must be a length/);
});

test.each([
  ['across a corner', block([4, 3, 2], [14, 13, 12])],
  ['flush on four sides', block([4, 0, 0], [14, 10, 10])],
  ['flush on five sides', block([0, 0, 0], [14, 10, 10]).concat(block([-1, 0, 0], [9, 10, 10]))],
  [
    'and reach into the cavity of a third',
    [
      ...block([9, 0, 0], [19, 10, 10]),
      ...turned(block([11, 2, 2], [17, 8, 8])),
      ...block([14, 4, 4], [22, 6, 6]),
    ],
  ],
  ['with an edge loop on the face', block([8, 2, 2], [12, 6, 6], 2)],
  ['by a small part of a buried one', block([2, 2, 2], [6, 6, 10.01])],
])('solids that overlap %s are in contact, and their volume is in doubt', (_, other) => {
  const property = fc.property(placements, ({ place }) => {
    const solids = [block([0, 0, 0], [10, 10, 10]), other].map(place);
    for (const tree of [
      roundedTree(solids.flat()),
      new SceneTree(solids.map((own) => ({ tree: roundedTree(own) }))),
    ]) {
      const report = meshHealth(tree);
      expect([faultsIn(report), report.volumeDoubts]).toEqual([
        [],
        [expect.stringMatching(/overlap/)],
      ]);
      expect(report.contacts.length).toBeGreaterThan(0);
    }
  });
  fc.assert(property, { seed: 13, numRuns: 15 });
});

test('a buried solid adds no volume, with or without a cavity of its own', () => {
  const [outer, insert, hole] = [0, 2, 4].map((at) =>
    block([at, at, at], [10 - at, 10 - at, 10 - at]),
  );
  for (const tree of [sceneOf(insert, outer), treeOf([...turned(hole), ...insert, ...outer])]) {
    const { volume, volumeDoubts, shells } = meshHealth(tree);
    expect([volume, volumeDoubts]).toEqual([expect.closeTo(1000, 9), []]);
    expect(shells.filter(({ isBuried }) => !isBuried)).toHaveLength(1);
  }
});

test('more contacts than the limit hide no fault', () => {
  const pierced = mapCorners(splitRing(0.5), (at) => plus(at, [20, 0, 0]));
  const sound = meshHealth(treeOf(cubes(lattice)), { limit: 50 });
  expect([faultsIn(sound), sound.isCutShort, sound.volumeDoubts.length]).toEqual([[], true, 1]);
  for (const faces of [
    [...cubes(lattice), ...pierced],
    [...pierced, ...cubes(lattice)],
  ]) {
    expect(faultsIn(meshHealth(treeOf(faces), { limit: 50 }))).toEqual(['selfIntersections']);
  }
});

test('open models are not joined to each other, and nor are two copies of one mesh', () => {
  const halves = [block().slice(0, 6), block().slice(6)].map(treeOf);
  const openEdgesOf = (instances) => meshHealth(new SceneTree(instances)).openEdges.count;
  const each = halves.map((tree) => openEdgesOf([{ tree }]));
  expect(openEdgesOf(halves.map((tree) => ({ tree })))).toBe(0);
  expect(openEdgesOf(halves.map((tree, model) => ({ tree, model })))).toBe(each[0] + each[1]);
  const holed = treeOf(fineBlock.slice(1));
  expect(openEdgesOf([{ tree: holed }, { tree: holed }])).toBe(6);
});

test.each([
  ['in full', Math.fround],
  ['to eight digits', (value) => Number(Math.fround(value).toPrecision(8))],
])('a seam between float32 pivots is closed, when those are written %s', (_, write) => {
  const pieceAt = (faces, pivot) => ({
    tree: roundedTree(mapCorners(faces, (at) => plus(at, scaled(pivot, -1)))),
    matrix: new Matrix4().setPosition(...pivot.map(write)).elements,
  });
  const faces = block([100.1, 7, 0], [100.4, 7.3, 0.3]);
  const scene = new SceneTree([
    pieceAt(faces.slice(0, 2), [100.4312345678, 7.1, 0.1]),
    pieceAt(faces.slice(2), [100.2345678912, 7, 0]),
  ]);
  expect(meshHealth(scene)).toMatchObject({ joinedCorners: 4, vertices: 8, volumeDoubts: [] });
});

test('the resolution follows the rounding, and not the distance from zero alone', () => {
  const slab = block([0, 0, 0], [20, 20, 10.1]);
  const near = resolutionOf(roundedTree(slab));
  expect(near).toBe(20 * 2 ** -21);
  const survey = [500_000, 5_000_000, 0];
  expect(resolutionOf(treeOf(mapCorners(slab, (at) => plus(at, survey))))).toBeCloseTo(near, 9);
  const matrix = new Matrix4().makeScale(3, 3, 3).setPosition(...survey).elements;
  expect(resolutionOf(new SceneTree([{ tree: roundedTree(slab), matrix }]))).toBe(3 * near);
  expect(resolutionOf(roundedTree(mapCorners(slab, (at) => plus(at, [980, 0, 0]))))).toBe(
    50 * near,
  );
});
