import {
  AabbTree,
  SceneTree,
  closestPair,
  intersectingPairs,
  intersectionCurve,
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

test('a scene answers as one mesh of its visible instances does, with its own ids, seed 2', () => {
  const random = randomVectors(2);
  const meshes = [cube(2), primitivesOf(new TorusKnotGeometry(1, 0.3, 12, 4))];
  const trees = meshes.map((mesh) => AabbTree.build(mesh));
  const sceneAt = (x) => {
    const scene = new SceneTree(
      Array.from({ length: 12 }, (_, at) => {
        const matrix = new Matrix4().makeRotationFromEuler(new Euler(...random(3)));
        matrix
          .scale({ x: at % 3 ? 1 : -1, y: 1, z: 0.5 })
          .setPosition(x + at, ...random(4).slice(1));
        return { tree: trees[at % 2], matrix: matrix.elements };
      }),
    );
    const all = Array.from({ length: scene.size }, (_, id) => scene.corners(id));
    scene.setVisible(11, false);
    const shown = all.slice(0, scene.instances[11].firstId).flat(2);
    return [scene, AabbTree.build(triangles({ positions: shown }))];
  };
  const [[first, firstBaked], [near, nearBaked], [far, farBaked]] = [0, 0.5, 20].map(sceneAt);

  const pairs = intersectingPairs(firstBaked, nearBaked).sort();
  expect(pairs.length).toBeGreaterThan(50);
  expect(intersectingPairs(first, near).sort()).toEqual(pairs);
  expect(intersectionCurve(first, nearBaked)).toEqual(intersectionCurve(firstBaked, near));
  expect([treesMeet(first, near), treesMeet(first, far)]).toEqual([true, false]);
  expect(closestPair(first, far)).toEqual(closestPair(firstBaked, farBaked));
  expect(closestPair(first, new SceneTree())).toBeNull();
  // An instance that is passed alone keeps the ids of its own tree.
  expect(closestPair(first.instances[2], far).ids[0]).toBeLessThan(trees[0].size);
  expect(() => treesMeet({ tree: first }, near)).toThrow('Each side is');
  expect(() => treesMeet(null, near)).toThrow('Each side is');
});

test('a curve has the points that clipping each pair in integers gives, seed 3', () => {
  const random = randomVectors(3);
  // A third are slivers, and a third have a repeated corner.
  const soup = (scale) =>
    Array.from({ length: 90 }, (_, at) => {
      const [a, b, c] = [random(scale), random(scale), random(scale)];
      if (at % 3 === 0) return [a, b, c];
      if (at % 3 === 1) return [a, b, b.map((value, axis) => value + c[axis] * 2 ** -(at % 20))];
      return [
        [a, a, b],
        [a, b, b],
        [a, b, a],
      ][Math.floor(at / 3) % 3];
    });
  for (const scale of [1e-9, 1, 1e9]) {
    const [first, second] = [soup(scale), soup(scale)];
    const [tree, other] = [first, second].map((all) =>
      AabbTree.build(triangles({ positions: all.flat(2) })),
    );
    const unordered = ({ type, points }) => ({ type, points: points.toSorted() });
    const expected = second
      .flatMap((corners, id) =>
        tree
          .allIntersections(triangle(...corners))
          .map((hit) => [hit.id, id, unordered(hit.shape)]),
      )
      .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    expect(expected.filter(([, , { type }]) => type === 'point').length).toBeGreaterThan(50);
    const found = intersectionCurve(tree, other).map(({ ids, shape }) => [
      ...ids,
      unordered(shape),
    ]);
    expect(found).toEqual(expected);
  }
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
