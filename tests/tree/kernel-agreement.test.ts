// The kernel is invisible: it gives the answers of a tree with float64 boxes, which TypeScript
// walks, to the last bit.

import {
  AabbTree,
  SceneTree,
  box,
  custom,
  edges,
  plane,
  points,
  ray,
  segment,
  sphere,
  triangles,
} from 'boxwood-bvh';
import { Matrix4 } from 'three';
import { expect, test } from 'vitest';
import { kernelCallsOf } from '../support/kernel-spy.js';
import { cornersOf } from '../support/oracle.js';
import { ascending, cube, knot, minus, plus, randomVectors, scaled } from '../support/shapes.js';

const mesh = knot();
const twice = triangles({
  ...mesh,
  indices: Uint32Array.from([...mesh.indices.toReversed(), ...mesh.indices]),
});
const random = randomVectors(2);

function bothPaths(primitives) {
  const trees = ['float32', 'float64'].map((boxes) => AabbTree.build(primitives, { boxes }));
  expect(trees.map((tree) => tree.stats().kernel.used)).toEqual([true, false]);
  return trees;
}

/** At corners and the middles of edges, and at every remove from them, from 10 down to nothing. */
const pointsAbout = (primitives) =>
  cornersOf(primitives)
    .slice(0, 150)
    .flatMap(([a, b = a], at) =>
      [a, scaled(plus(a, b), 0.5)].map((place) => plus(place, random(10 ** (1 - (at % 21))))),
    );

function expectSameClosestPoints([tree, precise], queries, options) {
  expect(tree.closestPoints(queries.flat(), options)).toEqual(
    precise.closestPoints(queries.flat(), options),
  );
  const answersOf = (each) =>
    queries.map((point) => [
      each.closestPoint(point, options),
      each.squaredDistance(point, options),
      each.kNearest(point, 2, options),
    ]);
  expect(answersOf(tree)).toEqual(answersOf(precise));
}

test('the kernel alone answers ordinary rays and points, and as TypeScript does', () => {
  const [tree, precise] = bothPaths(mesh);
  const starts = Array.from({ length: 128 }, () => random(2));
  const rays = starts.map((start) => ray(start, minus(random(1), start)));
  const flatRays = rays.flatMap(({ origin, direction }) => [...origin, ...direction]);
  for (const [direct, ask] of [
    [128, (each) => rays.map((query) => each.firstIntersection(query))],
    [128, (each) => rays.map((query) => ascending(each.intersectedIds(query)))],
    [128, (each) => starts.map((point) => each.closestPoint(point))],
    [128, (each) => starts.map((point) => each.squaredDistance(point))],
    [2, (each) => each.castRays(flatRays)],
    [2, (each) => each.closestPoints(starts.flat())],
  ]) {
    expect(kernelCallsOf(() => ask(tree))).toEqual({ direct, walks: 0 });
    expect(kernelCallsOf(() => ask(precise))).toEqual({ direct: 0, walks: 0 });
    expect(ask(tree)).toEqual(ask(precise));
  }
  expect(new Set(tree.castRays(flatRays).ids).size).toBeGreaterThan(40);
});

test.each([
  ['plain arrays', [...mesh.positions], [...mesh.indices]],
  ['Float64Array and Int32Array', Float64Array.from(mesh.positions), Int32Array.from(mesh.indices)],
  ['values to one side of zero', [...mesh.positions.map((x) => x + 20)], mesh.indices],
])('the kernel alone answers for %s of float32 values', (_, positions, indices) => {
  const [tree, precise] = bothPaths(triangles({ positions, indices }));
  const start = positions.slice(0, 3).map((x) => x + 0.01);
  const ask = (each) => [each.closestPoint(start), each.firstIntersection(ray(start, [-1, 2, 3]))];
  expect(kernelCallsOf(() => ask(tree))).toEqual({ direct: 2, walks: 0 });
  expect(ask(tree)).toEqual(ask(precise));
});

test.each([
  ['turned', new Matrix4().makeRotationX(1)],
  [
    'mirrored and sheared',
    new Matrix4().makeShear(0.3, 0, 0, 0.2, 0, 0).scale({ x: -2, y: 1, z: 0.5 }),
  ],
  ['far from zero', new Matrix4().makeRotationY(2).setPosition(5e6, 0, -3e6)],
])('the kernel alone answers rays at an instance that is %s', (_, matrix) => {
  const [scene, precise] = bothPaths(mesh).map(
    (tree) => new SceneTree([{ tree, matrix: matrix.elements }]),
  );
  const centre = matrix.elements.slice(12, 15);
  const rays = Array.from({ length: 128 }, () => random(3)).map((start) =>
    ray(plus(start, centre), minus(random(), start)),
  );
  const flat = rays.flatMap(({ origin, direction }) => [...origin, ...direction]);
  for (const options of [{}, { side: 'back', near: 1 }]) {
    const ask = (each) => [
      each.castRays(flat, options),
      rays.map((query) => each.firstIntersection(query, options)),
    ];
    expect(kernelCallsOf(() => ask(scene))).toEqual({ direct: 130, walks: 0 });
    expect(ask(scene)).toEqual(ask(precise));
    expect(new Set(ask(scene)[0].ids).size).toBeGreaterThan(30);
  }
});

test('the kernel decides what a closed mesh contains, with flipped faces too', () => {
  const indices = mesh.indices.slice();
  for (let at = 0; at < indices.length; at += 33) indices.set([indices[at + 1], indices[at]], at);
  const [tree, precise] = bothPaths(triangles({ ...mesh, indices }));
  const queries = [...Array.from({ length: 300 }, () => random(0.6)), ...pointsAbout(mesh)];
  expect(queries.map((point) => tree.contains(point))).toEqual(
    queries.map((point) => precise.contains(point)),
  );
  expect(queries.filter((point) => tree.contains(point)).length).toBeGreaterThan(100);
  expect(kernelCallsOf(() => tree.contains([0.1, 0.2, 0.3]))).toEqual({ direct: 1, walks: 0 });
});

test('the kernel walks for shapes, and within a moved instance', () => {
  const [tree] = bothPaths(mesh);
  const scene = new SceneTree([{ tree, matrix: new Matrix4().makeRotationX(1).elements }]);
  const cut = plane([0, 0, 0], [1, 2, 3]);
  for (const ask of [
    () => tree.intersectedIds(cut),
    () => tree.intersectedIds(sphere([0, 0, 0], 1)),
    () => tree.intersectedIds(box([0, 0, 0], [1, 1, 1])),
    () => tree.kNearest([0, 0, 0], 3),
    () => scene.intersectedIds(cut),
    () => scene.allHits(ray([0, 0, 0], [1, 2, 3])),
    () => scene.kNearest([0, 0, 0], 3),
  ]) {
    expect(kernelCallsOf(ask)).toEqual({ direct: 0, walks: 1 });
  }
});

test('stats() says why the kernel does not serve a tree', () => {
  const statusOf = (...input) => AabbTree.build(...input).stats().kernel;
  const unused = (cause) => ({ used: false, reason: expect.stringContaining(cause) });
  const unit = custom({ ids: [0], box: () => ({ min: [0, 0, 0], max: [1, 1, 1] }) });
  expect(statusOf(mesh)).toEqual({ used: true });
  expect(statusOf(mesh, { boxes: 'float64' })).toEqual(unused('float64'));
  expect(statusOf(unit)).toEqual(unused('custom'));
  expect(statusOf(points({ positions: [] }))).toEqual(unused('empty'));
  expect(statusOf(points({ positions: [0, 0, 0, 1e30, 0, 0] }))).toEqual(unused('too large'));
});

test('rays on and beside edges, under every option', () => {
  const [tree, precise] = bothPaths(mesh);
  const rays = cornersOf(mesh)
    .slice(0, 400)
    .flatMap(([a, b], at) => {
      const origin = random(at % 2 ? 2 : 200);
      const target = plus(scaled(plus(a, b), 0.5), random(10 ** -(at % 18)));
      return [...origin, ...minus(target, origin)];
    });
  for (const options of [{}, { side: 'back' }, { near: 1, far: 150 }, { skip: 7 }, { far: -1 }]) {
    expect(tree.castRays(Float64Array.from(rays), options)).toEqual(
      precise.castRays(rays, options),
    );
    for (let at = 0; at < rays.length; at += 6) {
      const query = ray(rays.slice(at, at + 3), rays.slice(at + 3, at + 6));
      expect(tree.firstIntersection(query, options)).toEqual(
        precise.firstIntersection(query, options),
      );
      const ids = ascending(precise.intersectedIds(query, options));
      expect(ascending(tree.intersectedIds(query, options))).toEqual(ids);
      expect(ids.length > 0 ? ids : [null]).toContain(tree.anyIntersectedId(query, options));
    }
  }
});

test('a ray through any number of layers', () => {
  const layers = Array.from({ length: 700 }, (_, z) => [0, 0, z, 4, 0, z, 0, 4, z]);
  const tree = AabbTree.build(triangles({ positions: Float32Array.from(layers.flat()) }));
  for (let count = 0; count <= 700; count++) {
    expect(tree.countIntersections(ray([1, 1, count - 0.5], [0, 0, -1]))).toBe(count);
  }
});

test('a skipped triangle leaves no mark on the hits about it', () => {
  const [tree, precise] = bothPaths(twice);
  for (const [a, b, c] of cornersOf(mesh).slice(0, 30)) {
    const [start, middle] = [random(3), scaled(plus(plus(a, b), c), 1 / 3)];
    const query = segment(start, plus(middle, minus(middle, start)));
    for (const { id: skip } of precise.allHits(query)) {
      expect(tree.allHits(query, { skip })).toEqual(precise.allHits(query, { skip }));
      expect(tree.firstIntersection(query, { skip })).toEqual(
        precise.firstIntersection(query, { skip }),
      );
    }
  }
});

test('a run of rays through a tree as deep as any, some of them of extreme lengths', () => {
  const sizes = Array.from({ length: 3000 }, (_, at) => 1.03 ** (at - 2000));
  const positions = Float32Array.from(
    sizes.flatMap((x) => [x, -x, -x, x, 2 * x, -x, x, -x, 2 * x]),
  );
  const [tree, precise] = bothPaths(triangles({ positions }));
  const rays = Array.from({ length: 150 }, (_, at) => [
    [sizes[20 * at] * 1.01, 0, 0],
    scaled(plus([at % 2 ? 1 : -1, 0, 0], random(0.1)), at % 7 ? 1 : 1e30),
  ]).flat(2);
  const expected = precise.castRays(rays);
  expect(new Set(expected.ids).size).toBeGreaterThan(100);
  expect(tree.castRays(rays)).toEqual(expected);
});

test.each([
  ['triangles', mesh],
  ['segments', edges(mesh)],
  ['points', points(mesh)],
  ['a cube', cube()],
  ['a mesh far from zero', triangles({ ...mesh, positions: mesh.positions.map((x) => x + 1e4) })],
  ['triangles that are there twice, once reversed', twice],
  [
    'slivers',
    triangles({ ...mesh, positions: mesh.positions.map((x, at) => (at % 3 ? x * 1e-7 : x)) }),
  ],
])('closest points of %s', (_, primitives) => {
  const trees = bothPaths(primitives);
  for (const maxDistance of [undefined, 0.01, 0, -Infinity]) {
    expectSameClosestPoints(trees, pointsAbout(primitives), { maxDistance });
  }
});

test('closest points where hundreds of triangles tie, or all but tie', () => {
  const rim = (step) => [Math.cos(step / 100), Math.sin(step / 100), 0];
  const fan = Array.from({ length: 628 }, (_, at) => [[0, 0, 1], rim(at), rim(at + 1)]);
  const trees = bothPaths(triangles({ positions: Float32Array.from(fan.toReversed().flat(2)) }));
  const onAxis = [5, 1, 0.5, -3].map((height) => [0, 0, height]);
  expectSameClosestPoints(trees, [...onAxis, ...onAxis.map((point) => plus(point, random(1e-7)))]);
});

test('closest points a subnormal step to either side of an edge, after others that lie on one', () => {
  const positions = Float32Array.of(0, 0, 0, 4, 0, 0, 0, -4, 0, 0, 0, 0, 4, 0, 0, 0, 4, 0);
  const beside = [
    [2, 5e-324, 1],
    [2, -5e-324, 1],
  ];
  const queries = Array.from({ length: 30 }, () => [random(9), random(9), ...beside]).flat();
  expectSameClosestPoints(bothPaths(triangles({ positions })), queries);
});

test('closest points of an unevenly scaled instance', () => {
  const matrix = new Matrix4()
    .makeRotationX(1)
    .multiply(new Matrix4().makeScale(1, 1.2, 1)).elements;
  const scenes = bothPaths(mesh).map((tree) => new SceneTree([{ tree, matrix }]));
  expectSameClosestPoints(scenes, pointsAbout(mesh));
});

test('closest points from too far away for float32, among others', () => {
  const queries = [random(2), [1e17, 0, 0], random(2), [0, -1e38, 1], random(1e15)];
  const trees = bothPaths(cube());
  expectSameClosestPoints(trees, queries);
  for (const maxDistance of [undefined, -Infinity]) {
    expect(() => trees[0].closestPoints([0, 0, 0, 0, NaN, 0], { maxDistance })).toThrow('Point 1');
  }
});

test.each([
  ['float32', mesh],
  ['survey', triangles({ ...mesh, positions: Float64Array.from(mesh.positions, (x) => 5e6 + x) })],
  [
    'minute',
    triangles({ ...mesh, positions: Float64Array.from(mesh.positions, (x) => 1 + x / 2e14) }),
  ],
])('boxes, spheres and planes through the corners of %s data', (_, primitives) => {
  const [tree, precise] = bothPaths(primitives);
  const corners = cornersOf(primitives).map(([first]) => first);
  for (let at = 0; at < 12; at++) {
    const [a, b] = [corners[97 * at], corners[101 * at + 30]];
    const [min, max] = [Math.min, Math.max].map((pick) => a.map((x, axis) => pick(x, b[axis])));
    const shapes = [box(min, max), box(max, min), box(a, a), box([-1e9, min[1], -Infinity], max)];
    for (const query of [...shapes, sphere(a, Math.hypot(...minus(a, b))), plane(a, [0, 1, at])]) {
      expect(ascending(tree.intersectedIds(query))).toEqual(
        ascending(precise.intersectedIds(query)),
      );
    }
  }
});
