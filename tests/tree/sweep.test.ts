import {
  AabbTree,
  DynamicTree,
  SceneTree,
  box,
  capsule,
  points,
  ray,
  segments,
  sphere,
  triangles,
} from 'boxwood-bvh';
import fc from 'fast-check';
import { CylinderGeometry, IcosahedronGeometry, Matrix4, PlaneGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { meetsGrown, meetsOnPath, moved } from '../support/collision-oracle.js';
import { kernelCallsOf } from '../support/kernel-spy.js';
import { cornersOf, distanceTo } from '../support/oracle.js';
import { cube, knot, minus, plus, primitivesOf, randomVectors, scaled } from '../support/shapes.js';

const dot = (a, b) => a.reduce((sum, x, axis) => sum + x * b[axis], 0);
const unitOf = (vector) => scaled(vector, 1 / Math.hypot(...vector));

/** Each shape, made about a centre. `arm` is half a capsule's axis. */
const SHAPES = {
  sphere: (centre, size) => sphere(centre, size),
  capsule: (centre, size, arm) => capsule(minus(centre, arm), plus(centre, arm), size),
  box: (centre, size) =>
    box(
      centre.map((x) => x - size),
      centre.map((x) => x + size),
    ),
};
const NAMES = Object.keys(SHAPES);

const CASES = NAMES.flatMap((name) =>
  [triangles, segments, points].flatMap((kind) =>
    [3, 2].map((dimensions) => [name, kind.name, dimensions, kind]),
  ),
);

// Whole numbers graze, run edge-on, start in contact and make triangles without area. Sevenths do not.
test.each(CASES)('a %s against %s in %dD agrees with brute force', (name, _, dimensions, kind) => {
  const numbers = (length, max) =>
    fc.array(fc.integer({ min: -max, max }), { minLength: length, maxLength: length });
  const cornerCount = { triangles: 3, segments: 2, points: 1 }[kind.name];
  const vector = numbers(dimensions, 2);
  const [far, margin] = [12, 1e-6];
  let hits = 0;
  const check = (coordinates, start, target, arm, size, isAskew) => {
    const mesh = kind({
      positions: coordinates.map((x, at) => x + (isAskew ? (at * at) % 7 : 0) / 7),
      dimensions,
    });
    const centre = scaled(start, 2);
    fc.pre(`${target}` !== `${centre}`);
    const [shape, unit] = [
      SHAPES[name](centre, size, scaled(arm, 0.5)),
      unitOf(minus(target, centre)),
    ];
    const all = cornersOf(mesh);
    const hit = AabbTree.build(mesh).sweep(shape, minus(target, centre), { far });
    const overlaps = all.filter((corners) => meetsGrown(shape, -margin, corners));
    if (hit) {
      const there = moved(shape, scaled(unit, hit.distance));
      expect(meetsGrown(there, margin, all[hit.id])).toBe(true);
      expect(distanceTo(hit.point, all[hit.id])).toBeLessThan(1e-9);
      expect(meetsGrown(there, margin, Array(3).fill([...hit.point, 0].slice(0, 3)))).toBe(true);
      expect(Math.hypot(...hit.normal)).toBeCloseTo(1, 12);
      expect(dot(hit.normal, unit)).toBeLessThan(0);
      hits++;
    }
    if (overlaps.length > 0) return;
    for (const corners of all)
      expect(meetsOnPath(shape, -margin, unit, hit?.distance ?? far, corners)).toBe(false);
    if (!hit) return;
    // It is a true impact, and the normal leads away from it.
    expect(meetsOnPath(shape, -1e-9, unit, 30, all[hit.id])).toBe(true);
    const lifted = moved(shape, plus(scaled(unit, hit.distance), scaled(hit.normal, 0.01)));
    expect(meetsGrown(lifted, name === 'box' ? 0.005 : 0.00999, all[hit.id])).toBe(false);
  };
  fc.assert(
    fc.property(
      numbers(2 * cornerCount * dimensions, 3),
      vector,
      vector,
      vector,
      fc.constantFrom(0.5, 1),
      fc.boolean(),
      check,
    ),
    {
      seed: 17,
      numRuns: name === 'capsule' ? 40 : 100,
    },
  );
  expect(hits).toBeGreaterThan(2);
});

describe.each(NAMES)('a %s', (name) => {
  const room = AabbTree.build(cube(4));
  const make = (centre, size = 0.25) => SHAPES[name](centre, size, [0, 0, 0.25]);

  test('gives round numbers for round input, and heeds far, side and skip', () => {
    const shape = make([0.125, 0, 0]);
    const hit = room.sweep(shape, [0, -5, 0]);
    expect(hit).toMatchObject({ distance: 0.75, normal: [0, 1, 0] });
    expect(hit.point[1]).toBe(-1);
    expect(room.sweep(shape, [0, -1, 0], { far: 0.75 })).toEqual(hit);
    expect(room.sweep(shape, [0, -1, 0], { far: 0.7499 })).toBeNull();
    expect(room.sweep(shape, [0, -1, 0], { side: 'back' })).toEqual(hit);
    expect(room.sweep(shape, [0, -1, 0], { side: 'front' })).toBeNull();
    expect(room.sweep(shape, [0, -1, 0], { skip: hit.id }).id).not.toBe(hit.id);
    expect(room.sweep(shape, [0, -1, 0], { skip: (id) => room.corners(id)[0][1] < 0 })).toBeNull();
  });

  test.each([0, 1e-9, 0.1])(
    'that has sunk %d into a floor is stopped only if it moves inward',
    (depth) => {
      const shape = make([0, -0.75 - depth, 0]);
      expect(room.sweep(shape, [1, -0.01, 0])).toMatchObject({ distance: 0, normal: [0, 1, 0] });
      const normal = [-1, 0, 0].map((x) => expect.closeTo(x, 7));
      expect(room.sweep(shape, [1, 0, 0])).toMatchObject({ distance: 0.75, normal });
      expect(room.sweep(shape, [0, 1, 0]).distance).toBeCloseTo(1.5 + depth, 14);
    },
  );

  test.each([
    [0, 50],
    [1e-7, 3],
    [1e-3, 200],
    [0, 200],
    [0.1, 50],
  ])(
    'that has sunk %d into a tilted float32 floor of %d cells catches on no inner edge',
    (depth, cells) => {
      const random = randomVectors(3);
      const tilt = new Matrix4()
        .makeRotationAxis(new Vector3(1, 2, 3).normalize(), 0.9)
        .setPosition(3, -20, 7);
      const floor = AabbTree.build(
        primitivesOf(new PlaneGeometry(20, 20, cells, cells).applyMatrix4(tilt)),
      );
      const up = tilt.elements.slice(8, 11);
      const reach =
        0.25 * { sphere: 1, capsule: 1 + Math.abs(up[2]), box: dot(up, up.map(Math.sign)) }[name];
      for (let turn = 0; turn < 60; turn++) {
        const [x, y, angle] = random(4);
        const centre = new Vector3(x, y, reach - depth).applyMatrix4(tilt);
        const along = new Vector3(Math.cos(angle), Math.sin(angle), 0).transformDirection(tilt);
        expect(floor.sweep(make([...centre]), [...along])).toBeNull();
        expect(
          floor.sweep(make([...centre]), [...along.addScaledVector(new Vector3(...up), -0.01)])
            .distance,
        ).toBeLessThan(0.25 / 1024 / 0.01);
      }
    },
  );

  test('slides onto a floor from beyond its rim, and is stopped by a low step', () => {
    expect(room.sweep(make([-5, 1.25, 0.1]), [1, 0, 0.1])).toBeNull();
    const step = new SceneTree([
      { tree: room },
      { tree: room, matrix: new Matrix4().setPosition(2, 0.001, 0).elements },
    ]);
    expect(step.sweep(make([0, 1.25, 0]), [1, 0, 0])).toMatchObject({ instance: 1 });
  });

  test.each([0, 1e-6])('that has sunk %d into the side of a step cannot enter it', (depth) => {
    const turn = new Matrix4().makeRotationY(name === 'box' ? 1e-7 : 0.3);
    const step = new SceneTree([{ tree: AabbTree.build(cube(16)), matrix: turn.elements }]);
    const forward = [...new Vector3(1, 0, 0).applyMatrix4(turn)];
    const first = make([-3, 1.1, 0.1]);
    const touching = moved(first, scaled(forward, step.sweep(first, forward).distance + depth));
    expect(step.sweep(touching, forward).distance).toBeLessThan(1e-9);
    expect(step.sweep(touching, scaled(forward, -1))).toBeNull();
  });

  test.each([0.2, 1e-6, 0])('of size %d never leaves a closed room, however it slides', (size) => {
    const ball = AabbTree.build(primitivesOf(new IcosahedronGeometry(2, 1).translate(40, 0, 0)));
    const random = randomVectors(7);
    let [centre, normal] = [
      [40, 0, 0],
      [0, 0, 0],
    ];
    for (let turn = 0; turn < 900; turn++) {
      let direction = turn % 3 ? random() : minus(ball.corners(turn % 80)[0], centre);
      if (turn % 3 === 1) direction = minus(direction, scaled(normal, dot(direction, normal)));
      const hit = ball.sweep(SHAPES[name](centre, size, [size, size, 0]), scaled(direction, 1e9));
      [centre, normal] = [plus(centre, scaled(unitOf(direction), hit.distance)), hit.normal];
      expect(ball.signedDistance(centre)).toBeLessThan(-0.99 * size);
    }
  });

  test('hits the same in the kernel, in TypeScript, in a dynamic tree, under any matrix and after a refit', () => {
    const mesh = knot();
    const [tree, precise] = ['float32', 'float64'].map((boxes) => AabbTree.build(mesh, { boxes }));
    mesh.positions.forEach((x, at) => (mesh.positions[at] = 1.1 * x));
    for (const each of [tree, precise]) each.refit();
    const matrix = new Matrix4()
      .makeShear(0.3, 0, 0, 0.2, 0, 0)
      .scale({ x: -2, y: 1, z: 0.5 })
      .setPosition(5e6, 0, 1).elements;
    const scene = new SceneTree([{ tree, matrix }]);
    const baked = AabbTree.build(
      triangles({ positions: cornersOf(mesh).flatMap((_, id) => scene.corners(id).flat()) }),
      { boxes: 'float64' },
    );
    const dynamic = new DynamicTree(mesh);
    const random = randomVectors(4);
    const ids = new Set();
    for (let turn = 0; turn < 150; turn++) {
      const start = random(3);
      const shape = SHAPES[name](start, (turn % 4) / 10, random(0.4));
      const direction = turn % 5 ? minus(random(), start) : [0, 0, -start[2]];
      const hit = precise.sweep(shape, direction);
      expect(tree.sweep(shape, direction)).toEqual(hit);
      expect(dynamic.sweep(shape, direction)).toEqual(hit);
      const placed = moved(shape, [5e6, 0, 1]);
      const expected = baked.sweep(placed, direction);
      expect(scene.sweep(placed, direction)).toEqual(
        expected && { ...expected, instance: 0, primitive: expected.id },
      );
      ids.add(hit?.id);
    }
    expect(ids.size).toBeGreaterThan(50);
    expect(kernelCallsOf(() => tree.sweep(make([0, 0, 5]), [0.2, 0, -1]))).toEqual({
      direct: 0,
      walks: 2,
    });
  });
});

test('bad input is refused', () => {
  const room = AabbTree.build(cube());
  const ball = sphere([0, 0, 0], 0.5);
  expect(() => room.sweep(ray([0, 0, 0], [1, 0, 0]), [1, 0, 0])).toThrow(
    'a sphere, a capsule or a box',
  );
  expect(() => room.sweep(ball, [0, 0, 0])).toThrow('must not be zero');
  expect(() => room.sweep(ball, [1, 0])).toThrow('3 numbers');
  expect(() => room.sweep(sphere([0, 0, 0], Infinity), [1, 0, 0])).toThrow('finite');
  expect(() => room.sweep(box([0, 0, 0], [Infinity, 1, 1]), [1, 0, 0])).toThrow("The box's max");
  expect(() => room.sweep(ball, [1, 0, 0], { near: 1 })).toThrow('near does not apply');
  expect(() => room.sweep(ball, [1, 0, 0], { maxDistance: 1 })).toThrow('use far');
  expect(room.sweep(box([0.1, 0, 0], [0, 0.1, 0.1]), [1, 0, 0])).toBeNull();
  expect(room.sweep(ball, [1, 0, 0], { far: -1 })).toBeNull();
});

test.each(NAMES)(
  'a %s of no size stays in a cone of slivers, along whose edges it slides',
  (name) => {
    const random = randomVectors(11);
    const cone = new CylinderGeometry(0, 2, 1, 3000, 1).rotateX(0.7).rotateY(0.3);
    const room = AabbTree.build(primitivesOf(cone));
    let [centre, normal] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    for (let turn = 0; turn < 600; turn++) {
      const [a, b] = room.corners(3000 + ((turn * 37) % 3000));
      let direction = turn % 3 ? random() : minus(plus(scaled(a, 0.3), scaled(b, 0.7)), centre);
      if (turn % 3 === 1) direction = minus(direction, scaled(normal, dot(direction, normal)));
      const hit = room.sweep(SHAPES[name](centre, 0, [0, 0, 0]), direction);
      [centre, normal] = [plus(centre, scaled(unitOf(direction), hit.distance)), hit.normal];
      expect(room.contains(centre)).toBe(true);
    }
  },
);

test('a tiny sphere that slides off one face is stopped by the next, which rises by a millionth', () => {
  const room = AabbTree.build(primitivesOf(new CylinderGeometry(2, 1, 3, 64).rotateX(0.7)));
  const start = [0.4234897143958889, -1.09517320567354, -1.0281700187193217];
  const direction = [0.44925547331451854, -0.5755472265252609, 0.6833117222293408];
  const crossing = room.firstIntersection(ray(start, direction));
  expect(room.sweep(sphere(start, 0), direction).id).toBe(crossing.id);
  expect(room.sweep(sphere(start, 0), direction).distance).toBeLessThan(crossing.distance);
});

/** A grid of unit cells from -6 to 6, as triangles in 3D or as one row of segments in 2D. */
function ramp(heightAt, dimensions = 3) {
  const steps = Array.from({ length: 12 }, (_, at) => at - 6);
  if (dimensions === 2) {
    return AabbTree.build(
      segments({
        positions: steps.flatMap((x) => [x, heightAt(x, 0), x + 1, heightAt(x + 1, 0)]),
        dimensions,
      }),
    );
  }
  const cell = (x, z) => [
    [x, z],
    [x, z + 1],
    [x + 1, z + 1],
    [x, z],
    [x + 1, z + 1],
    [x + 1, z],
  ];
  const corners = steps.flatMap((x) => steps.flatMap((z) => cell(x, z)));
  return AabbTree.build(
    triangles({ positions: corners.flatMap(([x, z]) => [x, heightAt(x, z), z]) }),
  );
}

const closeTo = (vector) => vector.map((x) => expect.closeTo(x, 9));

test.each([3, 2])(
  'a box that rests on solid tiles in %dD, flush with a seam, slides under gravity',
  (dimensions) => {
    const square = (x) => [x, -1, x + 1, -1, x + 1, -1, x + 1, 0, x + 1, 0, x, 0, x, 0, x, -1];
    const tile = AabbTree.build(cube());
    const place = (at) =>
      new Matrix4()
        .makeScale(0.5, 0.5, 0.5)
        .setPosition((at % 3) - 0.5, -0.5, Math.floor(at / 3) - 0.5);
    const tiles =
      dimensions === 2
        ? AabbTree.build(segments({ positions: [-1, 0, 1].flatMap(square), dimensions }))
        : new SceneTree(
            Array.from({ length: 9 }, (_, at) => ({ tree: tile, matrix: place(at).elements })),
          );
    const cut = (vector) => vector.slice(0, dimensions);
    const shape = box(cut([0, 0, 0]), cut([1, 1, 1]));
    for (const [x, z] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
      [1, -1],
    ].filter(([x]) => x || dimensions === 3)) {
      expect(tiles.sweep(shape, cut([x, -0.2, z]))).toMatchObject({
        distance: 0,
        normal: cut([0, 1, 0]),
      });
      expect(tiles.sweep(shape, cut([x, 0, z]))).toBeNull();
    }
  },
);

test.each([
  [1, 0, 3],
  [0.5, 0.25, 3],
  [0.3, 0, 2],
  [1, 0, 2],
])(
  'a box on the ramp y = %d x + %d z in %dD gets its normal, and slides along it',
  (slopeX, slopeZ, dimensions) => {
    const slope = ramp((x, z) => slopeX * x + slopeZ * z, dimensions);
    const cut = (vector) => vector.slice(0, dimensions);
    const normal = closeTo(cut(unitOf([-slopeX, 1, -slopeZ])));
    const random = randomVectors(12);
    for (let turn = 0; turn < 40; turn++) {
      const [x, , z] = random(3).map((value) => (turn % 2 ? value : Math.round(2 * value) / 2));
      const above = SHAPES.box(cut([x, 10, z]), 0.5);
      const hit = slope.sweep(above, cut([0, -1, 0]));
      expect(hit.normal).toEqual(normal);
      const sunk = moved(above, cut([0, -hit.distance - 0.05, 0]));
      expect(slope.sweep(sunk, cut([0.1, -1, 0]))).toMatchObject({ distance: 0, normal });
      for (const sign of [1, -1])
        expect(slope.sweep(sunk, cut([sign, sign * slopeX, 0]))).toBeNull();
    }
  },
);

test.each([1, 30])(
  'a shape of no thickness that was dropped from %d slides over a flat floor',
  (height) => {
    const floor = ramp(() => 0);
    for (const shape of [
      sphere([0.3, height, 0.4], 0),
      box([0.1, height, 0.1], [0.6, height, 0.6]),
    ]) {
      const landed = moved(shape, [0, -floor.sweep(shape, [0, -1, 0]).distance, 0]);
      expect(floor.sweep(landed, [1, 0, 0])).toBeNull();
    }
  },
);

test.each([1, 0.25])(
  'a shard through a capsule at height %d does not let it pass through a lower wall',
  (y) => {
    const shard = [-0.01, y, -0.01, -0.01, y, 0.01, 0.01, y, 0];
    const tree = AabbTree.build(
      triangles({ positions: [...shard, 20, -1, -5, 20, -1, 5, 20, y - 0.05, 0] }),
    );
    const shape = capsule([0, 0.3, 0], [0, 1.8, 0], 0.3);
    expect(tree.sweep(shape, [1, 0, 0])).toEqual(tree.sweep(shape, [1, 0, 0], { skip: 0 }));
    expect(tree.sweep(shape, [1, 0, 0]).id).toBe(1);
  },
);
