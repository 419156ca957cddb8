import { SceneTree } from 'boxwood-bvh';
import { meshHealth, selfIntersections } from 'boxwood-bvh/analysis';
import fc from 'fast-check';
import { CylinderGeometry, Matrix4, SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { describeWithCorpus } from '../support/corpus.js';
import { meeting } from '../support/oracle.js';
import { minus, plus, randomVectors, scaled } from '../support/shapes.js';
import { FAULTS, countIn } from './faults.js';
import {
  HINGED,
  ball,
  block,
  corpusTree,
  facesOf,
  mapCorners,
  sceneOf,
  torus,
  treeOf,
  turned,
  voxels,
} from './solids.js';

/** The counts that are not zero. */
function faultsOf(tree) {
  const report = meshHealth(tree);
  const counts = [...FAULTS, 'contacts'].map((name) => [name, countIn(report, name)]);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

describe('meshHealth', () => {
  test('an unwelded cube is closed and sound', () => {
    const tree = treeOf(block());
    expect(faultsOf(tree)).toEqual({});
    const report = meshHealth(tree);
    expect(report).toMatchObject({ triangles: 12, vertices: 8, area: 6, volumeDoubts: [] });
    expect(report.volume).toBeCloseTo(1, 14);
  });

  test('the seams and poles of generated shapes are closed', () => {
    for (const faces of [
      torus(16, 32),
      facesOf(new SphereGeometry()),
      facesOf(new CylinderGeometry()),
    ]) {
      expect(faultsOf(treeOf(faces))).toEqual({});
    }
  });

  test('a cube less one triangle has its three edges open', () => {
    const [missing, ...rest] = block();
    const { openEdges, volumeDoubts } = meshHealth(treeOf(rest));
    const ends = [0, 3, 6, 9, 12, 15].map((at) => String(openEdges.ends.slice(at, at + 3)));
    expect(openEdges.count).toBe(3);
    expect(new Set(ends)).toEqual(new Set(missing.map(String)));
    expect(volumeDoubts).toEqual([expect.stringMatching(/open/)]);
  });

  test('each other fault is counted', () => {
    const [first, ...rest] = block();
    const oneTurned = treeOf([first.toReversed(), ...rest]);
    expect(faultsOf(oneTurned)).toEqual({ inconsistentEdges: 3 });
    expect(meshHealth(oneTurned).volume).toBeCloseTo(1, 14);
    expect(faultsOf(treeOf(HINGED))).toEqual({
      nonManifoldEdges: 1,
    });
    const twice = treeOf([...block(), first.toReversed()]);
    expect(faultsOf(twice)).toEqual({
      nonManifoldEdges: 3,
      duplicateFaces: 1,
      selfIntersections: 1,
    });
    expect([...meshHealth(twice).duplicateFaces]).toEqual([12]);
    expect(faultsOf(treeOf([first, first.toReversed()])).duplicateFaces).toBe(1);
    expect(faultsOf(treeOf([...block(), [first[0], first[1], first[1]]]))).toEqual({
      degenerateFaces: 1,
    });
    const needle = [
      [5, 5, 5],
      [6, 6, 6],
      [8, 8, 8],
    ];
    expect([...meshHealth(treeOf([first, needle])).degenerateFaces]).toEqual([1]);
  });

  test('shells are told apart: solids, cavities and those that are inside out', () => {
    const faces = [
      ...block([0, 0, 0], [3, 3, 3]),
      ...turned(block([1, 1, 1], [2, 2, 2])),
      ...turned(block([5, 0, 0], [7, 1, 1])),
    ];
    const { shells, volume, shellOfId } = meshHealth(treeOf(faces));
    expect(shells.map((shell) => [Math.round(shell.volume), shell.isInsideOut])).toEqual([
      [27, false],
      [-1, false],
      [2, true],
    ]);
    expect(volume).toBeCloseTo(28, 12);
    expect([0, 12, 35].map((id) => shellOfId[id])).toEqual([0, 1, 2]);
    expect(meshHealth(treeOf(turned(faces))).volume).toBeCloseTo(28, 12);
  });

  test('open parts of a scene join up, and closed ones only touch', () => {
    expect(faultsOf(sceneOf(block().slice(0, 5), block().slice(5)))).toEqual({});
    expect(Object.keys(faultsOf(sceneOf(block(), block([1, 0, 0], [2, 1, 1]))))).toEqual([
      'contacts',
    ]);
  });

  test('it follows matrices, visibility and refits, far from zero too', () => {
    const tree = treeOf(block());
    const matrix = new Matrix4().makeScale(-2, 1, 1).setPosition(500_000, 5_000_000, 0).elements;
    const scene = new SceneTree([{ tree }, { tree, matrix }]);
    expect(meshHealth(scene).shells.map(({ isInsideOut }) => isInsideOut)).toEqual([false, false]);
    scene.setVisible(0, false);
    expect(meshHealth(scene).volume).toBeCloseTo(2, 12);
    tree.primitives.positions.forEach((value, at, all) => (all[at] = 2 * value));
    tree.refit();
    scene.refit();
    expect(meshHealth(scene).volume).toBeCloseTo(16, 12);
    expect(meshHealth(new SceneTree())).toMatchObject({ triangles: 0, volume: 0, shells: [] });
  });

  test('a heap of coincident faces ends at the limit', { tags: 'slow' }, () => {
    const heap = Array.from({ length: 5000 }, () => block()[0]);
    const report = meshHealth(treeOf(heap), { limit: 100 });
    expect([report.isCutShort, report.selfIntersections.length]).toEqual([true, 100]);
    expect(report.duplicateFaces).toHaveLength(4999);
  });
});

describe('selfIntersections', () => {
  const [a, b, c] = [
    [0, 0, 0],
    [4, 0, 0],
    [0, 4, 0],
  ];
  test.each([
    ['a neighbour across an edge', [a, b, [2, -1, 0]], false],
    ['a neighbour at a sharp crease', [a, b, [1, 1, 1e-300]], false],
    ['a neighbour folded onto it', [a, b, [1, 1, 0]], true],
    ['a neighbour at a corner', [a, [-1, 0, 0], [0, -1, 0]], false],
    ['a neighbour at a corner that pierces it', [a, [1, 1, 1], [1, 1, -1]], true],
    ['a neighbour at a corner that lies on it', [a, [1, 2, 0], [2, 1, 0]], true],
    ['a neighbour at a corner that runs along its edge', [a, [2, 0, 0], [1, -1, 1]], true],
    [
      'a tip that touches it',
      [
        [1, 1, 0],
        [1, 1, 1],
        [2, 1, 1],
      ],
      true,
    ],
    [
      'a tip just above it',
      [
        [1, 1, 1e-40],
        [1, 1, 1],
        [2, 1, 1],
      ],
      false,
    ],
    ['its copy just above it', [a, b, c].map(([x, y]) => [x, y, 1e-40]), false],
    ['its copy', [c, b, a], true],
    [
      'a needle beside it',
      [
        [0, -2, -1],
        [0, -1, 0],
        [0, 0, 1],
      ],
      false,
    ],
    [
      'a needle through it',
      [
        [1, 1, -1],
        [1, 1, 0.5],
        [1, 1, 1],
      ],
      true,
    ],
  ])('%s', (_, other, isFound) => {
    for (const faces of [
      [[a, b, c], other],
      [other, [b, c, a]],
    ]) {
      expect(selfIntersections(treeOf(faces))).toEqual(isFound ? [[0, 1]] : []);
    }
  });

  const asQuery = ([a, b, c]) => ({ type: 'triangle', a, b, c });

  /** A small step from each shared corner towards the rest cuts those corners off a triangle. */
  function crossByOracle(first, second) {
    const isShared = (corner) => second.some((other) => String(other) === String(corner));
    const [shared, own] = [first.filter(isShared), first.filter((corner) => !isShared(corner))];
    const toward = (from, to) => plus(from, scaled(minus(to, from), 2 ** -20));
    if (own.length === 0) return true;
    const outline = [...own, ...shared.flatMap((corner) => own.map((to) => toward(corner, to)))];
    const pieces = outline.length === 3 ? [outline] : [outline.slice(0, 3), outline.slice(1)];
    return pieces.some((piece) => meeting(asQuery(piece), second));
  }

  test('agrees with brute force on a small lattice, where most pairs are special', () => {
    const corner = fc.tuple(fc.nat(2), fc.nat(2), fc.nat(2));
    const hasArea = ([a, b, c]) => {
      const [u, v] = [minus(b, a), minus(c, a)];
      return [0, 1, 2].some((axis) => u[axis] * v[(axis + 1) % 3] !== v[axis] * u[(axis + 1) % 3]);
    };
    const soup = fc.array(fc.tuple(corner, corner, corner).filter(hasArea), {
      minLength: 12,
      maxLength: 12,
    });
    const property = fc.property(soup, (faces) => {
      const expected = faces.flatMap((first, low) =>
        faces.flatMap((second, high) =>
          low < high && crossByOracle(first, second) ? [[low, high]] : [],
        ),
      );
      expect(selfIntersections(treeOf(faces))).toEqual(expected);
    });
    fc.assert(property, { seed: 6, numRuns: 60 });
  });

  test('finds in a large soup what a query for each triangle does, in a scene as when baked', () => {
    const random = randomVectors(6);
    const faces = Array.from({ length: 3000 }, () => random()).map((at) => [
      at,
      plus(at, random(0.15)),
      plus(at, random(0.15)),
    ]);
    const tree = treeOf(faces);
    const expected = faces.flatMap((face, low) =>
      tree
        .intersectedIds(asQuery(face))
        .filter((high) => high > low)
        .sort((a, b) => a - b)
        .map((high) => [low, high]),
    );
    expect(expected.length).toBeGreaterThan(100);
    expect(selfIntersections(tree)).toEqual(expected);
    expect(selfIntersections(sceneOf(faces.slice(0, 1000), faces.slice(1000)))).toEqual(expected);
  });

  test('finds none on clean solids, at any scale and place', () => {
    const moves = [(at) => scaled(at, 2 ** -20), (at) => plus(at, [500_000, 5_000_000, 0])];
    for (const faces of [
      ball(1),
      block([0, 0, 0], [1, 1, 1], 8),
      voxels([
        [0, 0, 0],
        [1, 0, 0],
        [1, 1, 0],
      ]),
    ]) {
      for (const move of moves)
        expect(selfIntersections(treeOf(mapCorners(faces, move)))).toEqual([]);
    }
  });
});

describeWithCorpus('scans', () => {
  test('the Stanford bunny has 223 boundary edges', async () => {
    expect(meshHealth(await corpusTree('stanford-bunny.obj')).openEdges.count).toBe(223);
  });

  test('the rocker arm is one closed shell', async () => {
    const { openEdges, shells } = meshHealth(await corpusTree('rocker-arm.obj'));
    expect([openEdges.count, shells.length]).toEqual([0, 1]);
  });
});

test('a shell in the box of another, but not in that solid, is no cavity', () => {
  const bore = [0, 1, 2].flatMap((x) => [0, 1, 2].map((y) => [x, y, 0])).toSpliced(4, 1);
  const [ring, pin] = [voxels(bore), block([1.25, 1.25, 0.25], [1.75, 1.75, 0.75])];
  for (const [faces, insideOut] of [
    [
      [...ring, ...turned(pin)],
      [false, true],
    ],
    [
      [...turned(ring), ...pin],
      [true, false],
    ],
  ]) {
    const { volume, shells } = meshHealth(treeOf(faces));
    expect(volume).toBeCloseTo(8.125, 12);
    expect(shells.map(({ isInsideOut }) => isInsideOut)).toEqual(insideOut);
  }
});
