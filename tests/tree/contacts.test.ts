import {
  AabbTree,
  DynamicTree,
  SceneTree,
  capsule,
  custom,
  points,
  segment,
  segments,
  sphere,
  triangles,
} from 'boxwood-bvh';
import fc from 'fast-check';
import { Matrix4 } from 'three';
import { describe, expect, test } from 'vitest';
import { gapOf, moved } from '../support/collision-oracle.js';
import { kernelCallsOf } from '../support/kernel-spy.js';
import { cornersOf, distanceTo, meetingIds } from '../support/oracle.js';
import { ascending, cube, knot, plus, randomVectors, scaled } from '../support/shapes.js';

const KINDS = [triangles, segments, points].flatMap((kind) =>
  [3, 2].map((dimensions) => [kind.name, dimensions, kind]),
);
const floor = AabbTree.build(
  triangles({ positions: [-4, 0, -4, -4, 0, 4, 4, 0, 4, -4, 0, -4, 4, 0, 4, 4, 0, -4] }),
);

describe.each(KINDS)('%s in %dD, on a lattice', (_, dimensions, kind) => {
  const numbers = (length) =>
    fc.array(fc.integer({ min: -3, max: 3 }), { minLength: length, maxLength: length });
  const check = (assert) =>
    fc.assert(
      fc.property(
        numbers(12 * dimensions),
        numbers(dimensions),
        numbers(dimensions),
        fc.nat(3),
        (positions, a, b, radius) => {
          const mesh = kind({ positions, dimensions });
          assert(AabbTree.build(mesh), cornersOf(mesh), capsule(a, b, radius));
        },
      ),
      { seed: 5, numRuns: 60 },
    );

  test('a capsule meets what brute force meets, touching included', () =>
    check((tree, all, shape) => {
      // On so small a lattice, a distance is either the radius or far from it.
      const expected = [...all.keys()].filter((id) => gapOf(shape, all[id]) < 1e-7);
      expect(ascending(tree.intersectedIds(shape))).toEqual(expected);
      expect(ascending(tree.contacts(shape).map(({ id }) => id))).toEqual(expected);
      expect(tree.intersects(shape)).toBe(expected.length > 0);
      expect(ascending(tree.intersectedIds({ ...shape, radius: 0 }))).toEqual(
        meetingIds(segment(shape.a, shape.b), all),
      );

      const thinner = { ...shape, radius: shape.radius * (1 - 2 ** -53) };
      const deeper = expected.filter((id) => shape.radius === 0 || gapOf(shape, all[id]) < -1e-7);
      expect(ascending(tree.intersectedIds(thinner))).toEqual(deeper);
    }));

  test('each contact frees the shape, wherever its axis lies', () =>
    check((tree, all, shape) => {
      for (const each of [shape, sphere(shape.a, shape.radius)]) {
        const contacts = tree.contacts(each);
        expect(contacts.map(({ depth }) => depth)).toEqual(
          contacts.map(({ depth }) => depth).sort((p, q) => q - p),
        );
        for (const { id, point, normal, depth } of contacts) {
          expect([point.length, normal.length]).toEqual([dimensions, dimensions]);
          expect(Math.hypot(...normal)).toBeCloseTo(1, 14);
          expect(distanceTo(point, all[id])).toBeLessThan(1e-12);
          expect(gapOf(moved(each, scaled(normal, depth + 1e-6)), all[id])).toBeGreaterThan(0);
          const gap = gapOf(each, all[id]);
          if (gap > 1e-7 - each.radius) expect(depth).toBeCloseTo(-gap, 7);
        }
      }
    }));
});

test('a shape whose centre or axis is on or through a face leaves along its normal', () => {
  expect(floor.contacts(sphere([-2, 0.25, 2], 1))).toEqual([
    { id: 0, point: [-2, 0, 2], normal: [0, 1, 0], depth: 0.75 },
  ]);
  expect(floor.contacts(sphere([-2, 0, 2], 1))).toMatchObject([{ normal: [0, 1, 0], depth: 1 }]);
  expect(floor.contacts(capsule([-2, -0.5, 2], [-2, 2, 2], 1))).toMatchObject([
    { normal: [0, 1, 0], depth: 1.5 },
  ]);
  expect(floor.contacts(capsule([-2, -2, 2], [-2, 0.5, 2], 1))).toMatchObject([
    { normal: [0, -1, 0], depth: 1.5 },
  ]);
  // Close beside the inner edge, the deepest contact still pushes up.
  expect(floor.contacts(capsule([-0.01, -0.5, 0], [-0.01, 2, 0], 0.25))[0].normal).toEqual([
    0, 1, 0,
  ]);
  const mirrored = new SceneTree([
    { tree: floor, matrix: new Matrix4().makeScale(1, -1, 1).elements },
  ]);
  expect(mirrored.contacts(sphere([-2, 0, 2], 1))).toMatchObject([
    { normal: [0, -1, 0], instance: 0, primitive: 0 },
  ]);
});

test('the kernel, TypeScript, a dynamic tree and a sheared instance all give the same contacts', () => {
  const mesh = knot();
  const matrix = new Matrix4()
    .makeShear(0.3, 0, 0, 0.2, 0, 0)
    .scale({ x: -2, y: 1, z: 0.5 })
    .setPosition(9, 0, 1).elements;
  const [tree, precise] = ['float32', 'float64'].map((boxes) => AabbTree.build(mesh, { boxes }));
  const scene = new SceneTree([{ tree, matrix }]);
  const baked = AabbTree.build(
    triangles({ positions: cornersOf(mesh).flatMap((_, id) => scene.corners(id).flat()) }),
    { boxes: 'float64' },
  );
  const dynamic = new DynamicTree(mesh);
  const random = randomVectors(6);
  let count = 0;
  for (let turn = 0; turn < 120; turn++) {
    const [a, step, radius] = [random(1.3), random(turn % 3), 0.4 * Math.abs(random()[0])];
    const shape = capsule(a, plus(a, step), radius);
    const expected = precise.contacts(shape);
    expect(tree.contacts(shape)).toEqual(expected);
    expect(dynamic.contacts(shape)).toEqual(expected);
    expect(ascending(tree.intersectedIds(shape))).toEqual(ascending(expected.map(({ id }) => id)));
    const placed = moved(shape, [9, 0, 1]);
    expect(scene.contacts(placed)).toMatchObject(baked.contacts(placed));
    expect(ascending(scene.intersectedIds(placed))).toEqual(
      ascending(baked.intersectedIds(placed)),
    );
    count += expected.length;
  }
  expect(count).toBeGreaterThan(1000);
  expect(kernelCallsOf(() => scene.contacts(capsule([9, 0, 0], [9, 1, 1], 0.2)))).toEqual({
    direct: 0,
    walks: 1,
  });
});

test('skip leaves contacts out, and bad input is refused', () => {
  const ball = sphere([0, 0, 0], 1);
  expect(floor.contacts(ball, { skip: 0 }).map(({ id }) => id)).toEqual([1]);
  expect(
    floor.contacts(ball, { skip: (id) => floor.contacts(ball)[1].id === id }).map(({ id }) => id),
  ).toEqual([0]);
  expect(() => floor.contacts(segment([0, 0, 0], [1, 1, 1]))).toThrow('a sphere or a capsule');
  expect(() => floor.contacts(capsule([0, 0, 0], [0, NaN, 0], 1))).toThrow("The capsule's b");
  expect(() => floor.intersects(capsule([0, 0, 0], [0, 1, 0], -1))).toThrow("The capsule's radius");
  expect(() => floor.contacts(ball, { far: 1 })).toThrow('do not apply');
  expect(() => floor.allIntersections(capsule([0, 0, 0], [0, 1, 0], 1))).toThrow('not flat');
  expect(AabbTree.build(cube()).countIntersections(capsule([0, 0, 0], [0, 1, 0], Infinity))).toBe(
    12,
  );
  const own = AabbTree.build(custom({ ids: [0], box: () => ({ min: [0, 0, 0], max: [1, 1, 1] }) }));
  expect(() => own.contacts(ball)).toThrow('Custom primitives');
  expect(() => own.intersects(capsule([0, 0, 0], [0, 1, 0], 1))).toThrow('intersects()');
});
