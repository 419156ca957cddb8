import { SceneTree } from 'boxwood-bvh';
import { align } from 'boxwood-bvh/analysis';
import { QueryPool } from 'boxwood-bvh/worker';
import { Box3, MathUtils, Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { describeWithCorpus } from '../support/corpus.js';
import {
  cloudOf,
  fixturePath,
  moved,
  random,
  randomPose,
  scanOf,
  stlFaces,
  worstError,
} from './scans.js';
import { ball, block, corpusTree, mapCorners, treeOf, voxels } from './solids.js';

/** Set ALIGN_SEEDS to try more poses. */
const SEEDS = Array.from({ length: Number(process.env.ALIGN_SEEDS ?? 1) }, (_, at) => at + 1);

const plate = stlFaces(fixturePath('plate.stl'));
const pipe = stlFaces(fixturePath('pipe.stl'));
/** No turn or mirror takes it to itself. */
const bracket = mapCorners(
  voxels([
    [0, 0, 0],
    [1, 0, 0],
    [2, 0, 0],
    [3, 0, 0],
    [0, 1, 0],
    [0, 2, 0],
    [1, 0, 1],
  ]),
  (corner) => corner.map((value) => 10 * value),
);

function boxOf(faces) {
  const box = new Box3().setFromPoints(faces.flat().map((corner) => new Vector3(...corner)));
  const sides = box.getSize(new Vector3());
  return {
    min: box.min.toArray(),
    max: box.max.toArray(),
    sides: sides.toArray(),
    size: sides.length(),
  };
}

/** Each returns the points on the part, and any others that the scan has. */
const CONDITIONS = {
  'noise alone': (faces, noise) => [scanOf(faces, 8000, noise), []],
  'uneven density': (faces, noise, { min, sides }) => [
    scanOf(faces, 30_000, noise).filter(([x]) => x < min[0] + sides[0] / 3 || random() < 0.1),
    [],
  ],
  'stray points': (faces, noise, { min, size }) => [
    scanOf(faces, 8000, noise),
    Array.from({ length: 1500 }, (_, at) =>
      min.map((low) => low + size * (at % 100 ? 2 : 200) * (random() - 0.3)),
    ),
  ],
  'a fixture that hides the underside': (faces, noise, { min, max, size }) => {
    const margin = size / 5;
    const table = block(
      [min[0] - margin, min[1] - margin, min[2] - margin],
      [max[0] + margin, max[1] + 2 * margin, min[2]],
    );
    const isBeside = (point) =>
      [0, 1].some((axis) => point[axis] < min[axis] || point[axis] > max[axis]);
    return [
      scanOf(faces, 10_000, noise).filter(([, , z]) => z > min[2] + 5 * noise),
      scanOf(table, 20_000, noise)
        .filter((point) => isBeside(point) && point[2] > min[2] - margin / 2)
        .slice(0, 4000),
    ];
  },
};

function expectToComeBack(faces, condition, seed) {
  MathUtils.seededRandom(seed);
  const box = boxOf(faces);
  const noise = box.size / 1000;
  const [onPart, others] = CONDITIONS[condition](faces, noise, box);
  const pose = randomPose(3 * box.size);
  const result = align(treeOf(faces), cloudOf(moved([...onPart, ...others], pose)));
  expect(worstError(onPart, pose, result.matrix)).toBeLessThan(noise);
  expect(result.fit).toBe('good');
  expect(result.rms / noise).toBeCloseTo(1, 0.5);
  expect(result.inlierShare).toBeCloseTo(onPart.length / (onPart.length + others.length), 1);
}

function testConditions(facesOf) {
  const cases = Object.keys(CONDITIONS).flatMap((name, at) =>
    SEEDS.map((seed) => [name, 100 * seed + at]),
  );
  test.each(cases)('comes back to within its noise with %s, seed %i', async (name, seed) =>
    expectToComeBack(await facesOf(), name, seed),
  );
}

describe('a scan of the plate', () => {
  testConditions(() => plate);
  // The plate fits nearly as well after a half turn about its hole, which is not its centroid.
  test('is not left half a turn off on its fixture', () =>
    expectToComeBack(plate, 'a fixture that hides the underside', 303));
});
describeWithCorpus('a scan of a rocker arm', () => {
  let faces;
  testConditions(async () => {
    if (faces) return faces;
    const tree = await corpusTree('rocker-arm.obj');
    return (faces = Array.from({ length: tree.size }, (_, id) => tree.corners(id)));
  });
});

test('a mesh in map coordinates comes back to within rounding, by a rigid motion', () => {
  MathUtils.seededRandom(1);
  const pose = randomPose(1e6);
  const measured = new SceneTree([{ tree: treeOf(bracket), matrix: pose.elements }]);
  const { matrix, fit } = align(treeOf(bracket), measured);
  expect(fit).toBe('good');
  expect(worstError(bracket.flat(), pose, matrix)).toBeLessThan(1e-6);
  expect(new Matrix4().fromArray(matrix).determinant()).toBeCloseTo(1, 12);
});

test('a cloud is aligned to a cloud', () => {
  MathUtils.seededRandom(2);
  const [scan, pose] = [scanOf(bracket, 3000, 0.02), randomPose(50)];
  const { matrix } = align(cloudOf(scanOf(bracket, 40_000)), cloudOf(moved(scan, pose)));
  expect(worstError(scan, pose, matrix)).toBeLessThan(0.1);
});

test.each([
  ['a pipe', pipe, pipe],
  ['a block', block([0, 0, 0], [30, 20, 10]), block([0, 0, 0], [30, 20, 10])],
  [
    'a flat patch of a bracket',
    bracket,
    [
      [
        [12, 0, 2],
        [20, 0, 2],
        [15, 0, 8],
      ],
    ],
  ],
])('the fit of %s is ambiguous, and lies on the surface', (_, faces, scanned) => {
  MathUtils.seededRandom(3);
  const result = align(treeOf(faces), cloudOf(moved(scanOf(scanned, 4000, 0.02), randomPose(50))));
  expect(result).toMatchObject({ fit: 'ambiguous', inlierShare: expect.closeTo(1, 2) });
  expect(result.rms).toBeLessThan(0.022);
});

test('a symmetric part that is in place stays there', () => {
  MathUtils.seededRandom(4);
  const faces = block([0, 0, 0], [20, 20, 20]);
  const scan = scanOf(faces, 4000, 0.02);
  expect(worstError(scan, new Matrix4(), align(treeOf(faces), cloudOf(scan)).matrix)).toBeLessThan(
    0.02,
  );
});

test.each([
  ['another part', ball(15, 4)],
  [
    'the part in another unit',
    mapCorners(bracket, (corner) => corner.map((value) => value / 25.4)),
  ],
])('the fit of %s is poor', (_, faces) => {
  MathUtils.seededRandom(5);
  expect(align(treeOf(bracket), cloudOf(scanOf(faces, 3000))).fit).toBe('poor');
});

test.each([10, 25.4, 1000])('a box that is %s times too small does not fit a corner', (factor) => {
  MathUtils.seededRandom(2);
  const box = block([0, 0, 0], [6, 4, 2]);
  const scan = scanOf(box, 2000, 0.02);
  const shrunk = scan.map((point) => point.map((value) => value / factor));
  expect(align(treeOf(box), cloudOf(shrunk)).fit).toBe('poor');
});

test('a true scan of only a corner is small, but its fit is not poor', () => {
  MathUtils.seededRandom(2);
  const box = block([0, 0, 0], [6, 4, 2]);
  const corner = scanOf(box, 100_000, 0.002).filter((point) => Math.hypot(...point) < 0.5);
  const { fit, inlierShare } = align(treeOf(box), cloudOf(corner));
  expect(fit).not.toBe('poor');
  expect(inlierShare).toBeGreaterThan(0.95);
});

test('rough pairs settle which way a partial scan of a symmetric part lies, in a worker too', async () => {
  MathUtils.seededRandom(6);
  const faces = block([0, 0, 0], [30, 20, 10]);
  const scan = scanOf(faces, 12_000, 0.02).filter(([x, y]) => x < 12 && y < 12);
  const pose = randomPose(100);
  const pairs = [
    [0, 0, 0],
    [10, 0, 10],
    [0, 10, 8],
  ].map((reference) => ({
    reference,
    measured: moved([reference.map((value) => value + random() - 0.5)], pose)[0],
  }));
  const trees = [treeOf(faces), cloudOf(moved(scan, pose))];
  const result = align(...trees, { pairs });
  expect(result.fit).toBe('good');
  expect(worstError(scan, pose, result.matrix)).toBeLessThan(0.02);
  const pool = new QueryPool({ size: 1 });
  expect(await pool.align(...trees, { pairs }).finally(() => pool.dispose())).toEqual(result);
});

test('says what is wrong with its input', () => {
  const tree = treeOf(bracket);
  const byPairs =
    (...places) =>
    () =>
      align(tree, tree, { pairs: places.map((at) => ({ reference: at, measured: at })) });
  expect(byPairs([0, 0, 0], [1, 0, 0])).toThrow('three pairs or more');
  expect(byPairs([0, 0, 0], [1, 1, 1], [2, 2, 2])).toThrow('on one line');
  expect(byPairs([0, 0, 0], [1, 1, 1], [2, NaN, 2])).toThrow("A pair's measured point");
  expect(() => align(tree, new SceneTree())).toThrow('empty');
  expect(() => align(tree, cloudOf([[1, 2, 3]]))).toThrow('single point');
});
