import { AabbTree, SceneTree, plane, points, triangles } from 'boxwood-bvh';
import { section } from 'boxwood-bvh/analysis';
import fc from 'fast-check';
import { Matrix4 } from 'three';
import { describe, expect, test } from 'vitest';
import { plus, scaled } from '../support/shapes.js';
import { hollow, kinds, level } from './cuts.js';
import { block, mapCorners, sceneOf, torus, treeOf, turned, voxels } from './solids.js';

const everyOtherTurned = (faces) => faces.map((face, at) => (at % 2 ? face.toReversed() : face));

describe.each([
  ['a cube', block()],
  ['a fine cube', block([0, 0, 0], [1, 1, 1], 8)],
  ['an inside-out cube', turned(block())],
  ['a cube wound both ways', everyOtherTurned(block())],
  ['a cube with every face twice', [...block(), ...block()]],
  ['a two-sided cube', [...block(), ...turned(block())]],
])('%s', (_, faces) => {
  test.each([
    ['the middle', level(0.5), 1, 4],
    ['off the middle', level(0.3), 1, 4],
    ['the top', level(1), 1, 4],
    ['the bottom', level(0), 1, 4],
    ['the top from below', level(1, -1), 1, 4],
    ['two edges', plane([0, 0, 0], [1, -1, 0]), Math.SQRT2, 2 + 2 * Math.SQRT2],
    ['three corners', plane([1, 0, 0], [1, 1, 1]), Math.sqrt(3) / 2, 3 * Math.SQRT2],
    ['six edges', plane([0.5, 0.5, 0.5], [1, 1, 1]), (3 * Math.sqrt(3)) / 4, 3 * Math.SQRT2],
  ])('cut through %s is one loop', (_, cut, area, perimeter) => {
    const result = section(treeOf(faces), cut);
    expect(kinds(result)).toEqual(['solid']);
    expect(result.area).toBeCloseTo(area, 12);
    expect(result.perimeter).toBeCloseTo(perimeter, 12);
  });

  test('has no section where the plane grazes or misses it', () => {
    const cuts = [plane([1, 1, 1], [1, 1, 1]), plane([1, 1, 1], [1, 1, 0]), level(1 + 2 ** -20)];
    for (const cut of cuts) {
      expect(section(treeOf(faces), cut)).toEqual({ loops: [], area: 0, perimeter: 0 });
    }
  });
});

test("a torus's sections have their closed forms", () => {
  const tree = treeOf(torus());
  const within = (value, expected) => expect(Math.abs(value / expected - 1)).toBeLessThan(3e-3);
  for (const z of [0, 0.3]) {
    const ring = section(tree, level(z));
    expect(kinds(ring)).toEqual(['solid', 'hole']);
    within(ring.area, 8 * Math.PI * Math.sqrt(0.25 - z * z));
    within(ring.perimeter, 8 * Math.PI);
  }
  for (const normal of [
    [1, 0, 0],
    [0, 1, 0],
    [0, -1, 0],
    [1, 3, 0],
  ]) {
    const discs = section(tree, plane([0, 0, 0], normal));
    expect(kinds(discs)).toEqual(['solid', 'solid']);
    within(discs.area, Math.PI / 2);
  }
  expect(section(tree, level(0.5)).loops).toEqual([]);
});

test('on heaps of cubes, the area is that of the cells that the plane touches', () => {
  const place = fc.tuple(fc.nat(3), fc.nat(3), fc.nat(2));
  const heap = fc.uniqueArray(place, {
    selector: String,
    minLength: 1,
    maxLength: 40,
    size: 'max',
  });
  const height = fc.constantFrom(0, 0.5, 1, 1.25, 2, 3);
  const property = fc.property(heap, height, fc.constantFrom(1, -1), (places, z, up) => {
    const touched = places.filter((at) => at[2] <= z && z <= at[2] + 1);
    const area = new Set(touched.map(([x, y]) => `${x} ${y}`)).size;
    const blocks = places.map((at) => block(at, plus(at, [1, 1, 1])));
    const skin = voxels(places);
    for (const tree of [
      treeOf(skin),
      treeOf(turned(skin)),
      treeOf(blocks.flat()),
      sceneOf(...blocks),
    ]) {
      const result = section(tree, level(z, up));
      expect(result.area).toBeCloseTo(area, 10);
      expect(kinds(result)).not.toContain('open');
    }
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test('a plane through a step and an overhang gives one outline', () => {
  const zigzag = voxels([
    [0, 0, 0],
    [1, 0, 0],
    [1, 0, 1],
    [2, 0, 1],
  ]);
  for (const faces of [zigzag, everyOtherTurned(zigzag)]) {
    const result = section(treeOf(faces), level(1));
    expect([kinds(result), result.area, result.perimeter]).toEqual([['solid'], 3, 8]);
  }
});

test('holes name their outline and run the other way, and an island in one is solid', () => {
  const island = block([1.25, 1.25, 1.25], [1.75, 1.75, 1.75]);
  const { loops, area } = section(treeOf([...hollow(), ...island]), level(1.5));
  expect(loops.map((loop) => [loop.area, loop.holeIn])).toEqual([
    [9, null],
    [-1, 0],
    [0.25, null],
  ]);
  expect(area).toBe(8.25);
  const shoelace = ({ points }) =>
    points.reduce(
      (sum, [x, y], at) => sum + (points.at(at - 1)[0] * y - points.at(at - 1)[1] * x) / 2,
      0,
    );
  expect(loops.map(shoelace)).toEqual([9, -1, 0.25]);
});

test('a cavity is a hole however the mesh is wound, but a solid in a solid is not', () => {
  const bore = [0, 1, 2].flatMap((x) => [0, 1, 2].map((y) => [x, y, 0])).toSpliced(4, 1);
  const isInBore = (face) => face.every(([x, y]) => x >= 1 && x <= 2 && y >= 1 && y <= 2);
  const turnedBore = voxels(bore).map((face) => (isInBore(face) ? face.toReversed() : face));
  expect(section(treeOf(turnedBore), level(0.5)).area).toBe(8);
  expect(section(treeOf(turned(hollow())), level(1.5)).area).toBe(8);
  expect(section(treeOf(everyOtherTurned(hollow())), level(1.5)).area).toBe(8);
  expect(section(sceneOf(hollow().slice(0, 12), hollow().slice(12)), level(1.5)).area).toBe(8);
  expect(section(treeOf(hollow((faces) => faces)), level(1.5)).area).toBe(9);
  expect(section(sceneOf(voxels(bore), block([1, 1, -1], [2, 2, 2])), level(0.5)).area).toBe(9);
});

test('where parts overlap, the area counts once', () => {
  const diamond = mapCorners(block([-1, -1, 0], [1, 1, 1]), ([x, y, z]) => [
    0.75 * (x - y),
    0.75 * (x + y),
    z,
  ]);
  const square = block([-1, -1, 0], [1, 1, 1]);
  for (const tree of [sceneOf(square, diamond), treeOf([...square, ...diamond])]) {
    expect(section(tree, level(0.4)).area).toBeCloseTo(4 + 4 * 0.25, 12);
  }
});

test('an open mesh gives open chains, in order', () => {
  const trough = block().filter((face) => !face.every(([x]) => x === 1));
  const { loops, area, perimeter } = section(treeOf(trough), level(0.5));
  expect([loops.length, loops[0].closed, area, perimeter]).toEqual([1, false, 0, 3]);
  expect([loops[0].points[0], loops[0].points.at(-1)]).toEqual([
    [1, 1, 0.5],
    [1, 0, 0.5],
  ]);
  const wall = block().filter((face) => face.every(([x]) => x === 1));
  for (const z of [0, 0.5, 1]) expect(kinds(section(treeOf(wall), level(z)))).toEqual(['open']);
  expect(kinds(section(treeOf([...wall, ...turned(wall)]), level(0.5)))).toEqual(['open']);
  const beside = treeOf([...wall, ...turned(wall), ...block([2, 0, 0], [3, 1, 1])]);
  expect(kinds(section(beside, level(0.5)))).toEqual(['solid', 'open']);
  expect(section(treeOf(wall), plane([1, 0, 0], [1, 0, 0])).area).toBe(1);
});

test('a fin or a partition is left as a chain, and takes nothing from the outline', () => {
  const sheet = (from, to) => block(from, to).filter((face) => face.every(([x]) => x === from[0]));
  const walls = [sheet([1, 0, 0], [2, 1, 1]), sheet([1, 1, 0], [2, 2, 1])].flat();
  const result = section(
    treeOf([
      ...walls,
      ...voxels([
        [0, 0, 0],
        [1, 0, 0],
      ]),
    ]),
    level(0.3),
  );
  expect([kinds(result), result.area]).toEqual([['solid', 'open'], 2]);
  expect(result.loops[1].length).toBe(2);
});

test('a solid closes across meshes and across T-junctions', () => {
  const sides = [0, 2, 4, 6, 8, 10].map((at) => block().slice(at, at + 2));
  expect(section(sceneOf(...sides), level(0.3)).loops).toMatchObject([{ area: 1, instance: -1 }]);
  const patched = [...block().slice(2), ...block([0, 0, 0], [1, 1, 1], 3).slice(0, 18)];
  const slanted = section(treeOf(patched), plane([0.5, 0.5, 0.5], [0.1, 0.2, 1]));
  expect(kinds(slanted)).toEqual(['solid']);
  expect(slanted.area).toBeCloseTo(Math.hypot(0.1, 0.2, 1), 6);
});

test('a crack between CAD faces is bridged, and a slit is not', () => {
  const parted = (gap) => [...block().slice(2), ...block([0, 0, 0], [1 + gap, 1, 1]).slice(0, 2)];
  const cracked = section(treeOf(parted(2e-4)), level(0.5));
  expect(kinds(cracked)).toEqual(['solid']);
  expect(cracked.area).toBeCloseTo(1.0002, 12);
  expect(kinds(section(treeOf(parted(0.01)), level(0.5)))).toEqual(['open', 'open']);
  const inLargeMesh = treeOf([...parted(0.01), ...block([1000, 0, 0], [1001, 1, 1])]);
  expect(kinds(section(inLargeMesh, level(0.5)))).toEqual(['solid', 'open', 'open']);
});

test('instances may be mirrored, scaled or hidden, and points are passed over', () => {
  const tree = treeOf(hollow());
  const scene = new SceneTree([
    { tree: AabbTree.build(points({ positions: [0, 0, 1.5] })) },
    { tree, matrix: new Matrix4().makeScale(-2, 1, 1).elements },
    { tree, visible: false },
  ]);
  const { loops, area } = section(scene, level(1.5));
  expect([area, loops.map(({ instance }) => instance)]).toEqual([16, [1, 1]]);
});

test.each([
  ['far from zero', (corner) => plus(corner, [500_000, 5_000_000, 100]), 1],
  ['tiny', (corner) => scaled(corner, 2 ** -20), 2 ** -40],
  ['huge', (corner) => scaled(corner, 2 ** 20), 2 ** 40],
])('a mesh that is %s keeps its area', (_, move, unit) => {
  const tree = treeOf(mapCorners(hollow(), move));
  expect(section(tree, plane(move([0, 0, 1.3]), [0, 0, 1])).area / unit).toBeCloseTo(8, 8);
  expect(section(tree, plane(move([0, 0, 0]), [1, -1, 0])).area / unit).toBeCloseTo(
    8 * Math.SQRT2,
    8,
  );
});

test('bad input is named', () => {
  const flat = AabbTree.build(triangles({ positions: [0, 0, 1, 0, 0, 1], dimensions: 2 }));
  expect(() => section(flat, level(0))).toThrow(/three dimensions/);
  expect(() => section(treeOf(block()), level(0, 0))).toThrow(/must not be zero/);
  expect(() => section(treeOf(block()), level(NaN))).toThrow(/finite/);
  expect(section(new SceneTree(), level(0)).loops).toEqual([]);
});
