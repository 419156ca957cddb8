// Grids, voxels and CAD parts tie all the time. Those ties are decided exactly, and without BigInt.

import {
  AabbTree,
  SceneTree,
  convex,
  intersectionCurve,
  plane,
  ray,
  segment,
  triangle,
  triangles,
} from 'boxwood-bvh';
import fc from 'fast-check';
import { BoxGeometry, Matrix4, PlaneGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { kernelCallsOf } from '../support/kernel-spy.js';
import { cornersOf, firstHit, meeting, meetingIds } from '../support/oracle.js';
import { ascending, knot, minus, primitivesOf, randomVectors, scaled } from '../support/shapes.js';

/** Counts the numbers that some work converts to BigInt. */
function bigIntsOf(work) {
  const original = BigInt;
  let count = 0;
  globalThis.BigInt = new Proxy(original, {
    apply: (_, __, [value]) => (count++, original(value)),
  });
  try {
    work();
  } finally {
    globalThis.BigInt = original;
  }
  return count;
}

function terrain() {
  const geometry = new PlaneGeometry(6, 6, 6, 6);
  const random = randomVectors(3);
  for (let vertex = 0; vertex < 49; vertex++)
    geometry.attributes.position.setZ(vertex, random()[0]);
  return primitivesOf(geometry);
}

function voxels() {
  const cells = [
    [0, 0, 0],
    [1, 0, 0],
    [1, 1, 0],
    [1, 1, 1],
    [-2, 1, -1],
    [-1, -1, 1],
  ];
  return primitivesOf(
    mergeGeometries(cells.map((cell) => new BoxGeometry().translate(...cell.map((x) => x + 0.5)))),
  );
}

/** From a height with many digits, along an axis, through every half step of a grid. */
function gridRays(axis, step) {
  return Array.from({ length: 169 }, (_, at) => {
    const [origin, direction] = [
      [(at % 13) / 2 - 3, Math.floor(at / 13) / 2 - 3],
      [0, 0],
    ];
    origin.splice(axis, 0, -Math.sign(step) * (Math.abs(step) === 1 ? 7.1 : 7));
    direction.splice(axis, 0, step);
    return ray(origin, direction);
  });
}

describe.each([
  ['a terrain', terrain(), gridRays(2, -1).concat(gridRays(2, 3))],
  ['voxels', voxels(), [0, 1, 2].flatMap((axis) => gridRays(axis, axis === 1 ? -0.3 : 1))],
])('rays along the grid of %s', (_, mesh, rays) => {
  const tree = AabbTree.build(mesh);
  const precise = AabbTree.build(mesh, { boxes: 'float64' });
  const corners = cornersOf(mesh);

  test('hit what brute force hits', () => {
    for (const query of rays) {
      const ids = meetingIds(query, corners);
      const expected = firstHit(query, corners, ids);
      const hit = tree.firstIntersection(query);
      expect(ascending(tree.intersectedIds(query))).toEqual(ids);
      expect(hit?.id).toBe(expected?.id);
      if (!hit) continue;
      expect(hit.distance).toBeCloseTo(expected.distance, 13);
      hit.point.forEach((value, axis) => {
        const blended = corners[hit.id].reduce(
          (sum, corner, at) => sum + corner[axis] * hit.barycentric[at],
          0,
        );
        expect(value).toBeCloseTo(blended, 13);
      });
    }
  });

  test.each([
    {},
    { side: 'front' },
    { side: 'back' },
    { near: 7.1 },
    { near: 6.6, far: 7.1 },
    { skip: 8 },
  ])('get the same bits from the kernel and from TypeScript, with %j', (options) => {
    for (const query of rays) {
      expect(tree.firstIntersection(query, options)).toEqual(
        precise.firstIntersection(query, options),
      );
      expect(ascending(tree.intersectedIds(query, options))).toEqual(
        ascending(precise.intersectedIds(query, options)),
      );
    }
    const flat = rays.flatMap(({ origin, direction }) => [...origin, ...direction]);
    expect(tree.castRays(flat, options)).toEqual(precise.castRays(flat, options));
  });

  test('are decided by the kernel alone, or else without BigInt', () => {
    const castAll = (each) => () => rays.forEach((query) => each.firstIntersection(query));
    expect(kernelCallsOf(castAll(tree))).toEqual({ direct: rays.length, walks: 0 });
    expect(bigIntsOf(castAll(precise))).toBe(0);
  });
});

test('rays along an axis agree with brute force on lattices of any scale, bit for bit on both paths', () => {
  const coordinate = fc.integer({ min: -3, max: 3 });
  const numbers = (length) => fc.array(coordinate, { minLength: length, maxLength: length });
  const unit = fc.constantFrom(1, Math.fround(0.1), 2 ** -130, 3 * 2 ** 30);
  const nudge = fc.constantFrom(0, 0, 0.5, 1 / 3, 1e-17, 5e-324);
  fc.assert(
    fc.property(
      numbers(45),
      numbers(3),
      fc.nat(2),
      fc.constantFrom(1, -1, 3, -0.7),
      unit,
      nudge,
      (values, start, axis, step, size, shift) => {
        const mesh = triangles({ positions: Float32Array.from(scaled(values, size)) });
        const query = ray(
          scaled([start[0] + shift, start[1], start[2] - shift], size),
          [0, 0, 0].with(axis, step),
        );
        const [tree, precise] = ['float32', 'float64'].map((boxes) =>
          AabbTree.build(mesh, { boxes }),
        );
        expect(tree.firstIntersection(query)).toEqual(precise.firstIntersection(query));
        expect(tree.firstIntersection(query)?.id).toBe(firstHit(query, cornersOf(mesh))?.id);
        expect(ascending(tree.intersectedIds(query))).toEqual(meetingIds(query, cornersOf(mesh)));
      },
    ),
    { seed: 16, numRuns: 1500 },
  );
});

describe('on a smooth mesh', () => {
  const mesh = knot();
  const tree = AabbTree.build(mesh);
  const corners = cornersOf(mesh);
  const random = randomVectors(5);

  test('rays aimed at vertices seldom need BigInt, and segments that end on them end exactly there', () => {
    const needingBigInt = corners.slice(0, 300).filter(([vertex]) => {
      const start = random(3);
      expect(tree.allHits(segment(start, vertex)).at(-1).point).toEqual(vertex.map((x) => x + 0));
      return bigIntsOf(() => tree.firstIntersection(ray(start, minus(vertex, start)))) > 0;
    });
    expect(needingBigInt.length).toBeLessThan(15);
  });

  test('the kernel rules out the faces at the start of a ray by near', () => {
    const cast = () =>
      corners
        .slice(0, 200)
        .forEach(([vertex]) => tree.intersects(ray(vertex, random()), { near: 1e-4 }));
    expect(kernelCallsOf(cast)).toEqual({ direct: 200, walks: 0 });
  });

  test.each([1, 1e-20, 1e20])(
    'a plane cuts the points that the BigInt clipper cuts, at scale %d',
    (size) => {
      const positions = Float64Array.from(mesh.positions, (x) => (x + 0.1) * size);
      const moved = AabbTree.build(triangles({ ...mesh, positions }));
      for (const normal of [random(), random(), [0, 0, 1], [1, -1, 0], [1e-9, 1, 0]]) {
        // Two opposite half-spaces through zero are the same plane, but they go to the clipper.
        const slab = convex([1, -1].map((sign) => ({ normal: scaled(normal, sign), constant: 0 })));
        let cuts;
        expect(bigIntsOf(() => (cuts = moved.allIntersections(plane([0, 0, 0], normal))))).toBe(0);
        expect(cuts.length).toBeGreaterThan(40);
        expect(cuts).toEqual(moved.allIntersections(slab));
      }
    },
  );

  test('the curve of two meshes has the points that the clipper gives, and is closed', () => {
    const matrix = new Matrix4().makeRotationX(1).setPosition(0.1, 0.2, 0).elements;
    const turned = new SceneTree([{ tree, matrix }]);
    const curve = intersectionCurve(tree, { tree, matrix });
    const expected = corners.flatMap((own, first) =>
      turned
        .allIntersections(triangle(...own))
        .map(({ id, shape }) => ({ ids: [first, id], shape })),
    );
    const unordered = ({ ids, shape }) => [ids, shape.type, shape.points.map(String).sort()];
    expect(curve.length).toBeGreaterThan(200);
    expect(curve.map(unordered)).toEqual(expected.map(unordered));
    const ends = curve.flatMap(({ shape }) => shape.points.map(String));
    expect(new Set(ends).size).toBe(ends.length / 2);
  });
});

test('the curve of lattice triangles, which touch and overlap in every way, agrees with brute force', () => {
  const lattice = fc.array(fc.integer({ min: -2, max: 2 }), { minLength: 36, maxLength: 36 });
  fc.assert(
    fc.property(lattice, lattice, (...both) => {
      const meshes = both.map((positions) => triangles({ positions }));
      const [own, other] = meshes.map(cornersOf);
      const expected = own.flatMap((corners, first) =>
        [...other.keys()]
          .filter((second) => meeting(triangle(...corners), other[second]))
          .map((second) => [first, second]),
      );
      const [first, second] = meshes.map((mesh) => AabbTree.build(mesh));
      const curve = intersectionCurve(first, second);
      expect(curve.map(({ ids }) => ids)).toEqual(expected);
      for (const { ids, shape } of curve) {
        const clipped = first
          .allIntersections(triangle(...other[ids[1]]))
          .find(({ id }) => id === ids[0]).shape;
        expect(shape.points.map(String).sort()).toEqual(clipped.points.map(String).sort());
      }
    }),
    { seed: 17, numRuns: 150 },
  );
});

test('closest points that tie between the faces of voxels need no BigInt', () => {
  const tree = AabbTree.build(voxels());
  expect(
    bigIntsOf(() =>
      expect(tree.closestPoint([0.5, 0.5, 0.5])).toMatchObject({ id: 0, distance: 0.5 }),
    ),
  ).toBe(0);
});
