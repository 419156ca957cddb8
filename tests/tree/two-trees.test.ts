import {
  AabbTree,
  SceneTree,
  closestPair,
  intersectingPairs,
  points,
  segments,
  treesMeet,
  triangle,
  triangles,
} from 'boxwood-bvh';
import fc from 'fast-check';
import { BoxGeometry, Euler, Matrix4, TorusKnotGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { expect, test } from 'vitest';
import { cornersOf, distanceTo, meetingIds } from '../support/oracle.js';
import { cube, minus, primitivesOf, randomVectors } from '../support/shapes.js';

test('pairs agree with brute force on a lattice, under a mirroring matrix, seed 1', () => {
  const mesh = fc
    .tuple(fc.constantFrom(triangles, triangles, segments, points), fc.nat(5))
    .chain(([make, size]) =>
      fc
        .array(fc.integer({ min: -2, max: 2 }), { minLength: 18 * size, maxLength: 18 * size })
        .map((positions) => make({ positions })),
    );
  const matrix = [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0, 1];
  const property = fc.property(mesh, mesh, (first, second) => {
    const moved = cornersOf(second).map((corners) => corners.map(([x, y, z]) => [y + 1, x, 2 * z]));
    const expected = moved.flatMap((corners, id) =>
      meetingIds(triangle(...corners), cornersOf(first)).map((other) => [other, id]),
    );
    const trees = [AabbTree.build(first), { tree: AabbTree.build(second), matrix }];
    expect(intersectingPairs(...trees).sort()).toEqual(expected.sort());
    expect(treesMeet(...trees)).toBe(expected.length > 0);
    expect(closestPair(...trees)?.distance === 0).toBe(expected.length > 0);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the closest pair is as far apart as three-mesh-bvh finds, and lies on both', () => {
  const geometries = [new TorusKnotGeometry(1, 0.3, 32, 6), new BoxGeometry(1, 2, 3, 2, 2, 2)];
  const [first, second] = geometries.map((geometry) => AabbTree.build(primitivesOf(geometry)));
  const peer = new MeshBVH(geometries[0].clone());
  const random = randomVectors(1);
  for (let index = 0; index < 20; index++) {
    const matrix = new Matrix4()
      .makeRotationFromEuler(new Euler(...random(3)))
      .setPosition(4, ...random(2).slice(1));
    const placed = { tree: second, matrix: matrix.elements };
    const { ids, points: ends, distance } = closestPair(first, placed);
    expect(distance).toBeCloseTo(peer.closestPointToGeometry(geometries[1], matrix).distance, 9);
    expect(Math.hypot(...minus(...ends))).toBeCloseTo(distance, 12);
    expect(distanceTo(ends[0], first.corners(ids[0]))).toBeCloseTo(0, 12);
    expect(closestPair(first, placed, { maxDistance: distance * 0.99 })).toBeNull();
  }
});

test('cubes that only touch meet, and one bit apart they do not', () => {
  const tree = AabbTree.build(cube(3));
  const beside = (x) => ({ tree, matrix: new Matrix4().makeTranslation(x, 0.1, 0.2).elements });
  expect(treesMeet(tree, beside(2))).toBe(true);
  expect(closestPair(tree, beside(2)).points[0][0]).toBe(1);
  expect(treesMeet(tree, beside(2 + 2 ** -51))).toBe(false);
  expect(closestPair(beside(-1), beside(4)).distance).toBeCloseTo(3, 14);
});

test('2D trees meet in the plane, and not with 3D ones', () => {
  const [across, up] = [
    [0, 0, 2, 0],
    [1, -1, 1, 1],
  ].map((positions) => AabbTree.build(segments({ positions, dimensions: 2 })));
  expect(closestPair(across, up)).toEqual({
    ids: [0, 0],
    points: [
      [1, 0],
      [1, 0],
    ],
    distance: 0,
  });
  expect(() => treesMeet(across, AabbTree.build(cube()))).toThrow('2D');
});

test('a whole scene is refused, and its instances are taken', () => {
  const tree = AabbTree.build(cube());
  const scene = new SceneTree([{ tree }]);
  expect(() => treesMeet(scene, tree)).toThrow("a scene's instance");
  expect(treesMeet(scene.instances[0], tree)).toBe(true);
});

test('an empty tree meets nothing, under a matrix too', () => {
  const tree = AabbTree.build(cube(3));
  const empty = {
    tree: AabbTree.build(segments({ positions: [] })),
    matrix: new Matrix4().makeRotationX(1).elements,
  };
  for (const sides of [
    [empty, tree],
    [tree, empty],
    [empty, empty],
  ]) {
    const counts = { nodes: 0, primitives: 0 };
    expect([treesMeet(...sides), closestPair(...sides, { counts })]).toEqual([false, null]);
    expect(counts).toEqual({ nodes: 0, primitives: 0 });
  }
});
