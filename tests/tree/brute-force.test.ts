import { AabbTree, points, segments, triangles } from 'boxwood-bvh';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BUILD_OPTIONS } from '../support/build-options.js';
import { byDistance, cornersOf, firstHit, meetingIds } from '../support/oracle.js';
import { ascending, minus } from '../support/shapes.js';

const SEED = Number(process.env.SEED ?? 20260101);
const KINDS = [
  { make: triangles, size: 3 },
  { make: segments, size: 2 },
  { make: points, size: 1 },
];

const small = fc.integer({ min: -3, max: 3 });
const nudge = fc.constantFrom(0, 0, 1, -1);

/** Few distinct values, so that shapes often touch, coincide or just fail to. */
const COORDINATES = {
  lattice: small,
  'rounded tenths': small.map((value) => value * 0.1),
  'lattice with last-bit errors': fc
    .tuple(small, nudge)
    .map(([x, by]) => x * (1 + by * 2 ** -52) || by * 5e-324),
  'survey data': small.map((value) => 5e6 + value * 0.1),
  'tiny lattice': small.map((value) => value * 2 ** -140),
  'huge lattice': small.map((value) => value * 2 ** 120),
  'mixed magnitudes': fc
    .tuple(small, fc.constantFrom(1e-9, 1, 1, 1e9))
    .map(([x, unit]) => x * unit),
};

function queriesOf(vector) {
  return fc.tuple(vector, vector, vector).map(([a, b, c]) => {
    const direction = minus(b, a);
    const [min, max] = [Math.min, Math.max].map((pick) => a.map((x, axis) => pick(x, b[axis])));
    const directed = [
      { type: 'ray', origin: a, direction },
      { type: 'line', origin: a, direction },
      { type: 'plane', point: c, normal: direction },
    ];
    return [
      { type: 'segment', a, b },
      { type: 'triangle', a, b, c },
      { type: 'box', min, max },
      ...(direction.some((x) => x !== 0) ? directed : []),
    ];
  });
}

function cases(coordinate, count) {
  return fc
    .tuple(
      fc.constantFrom(...KINDS, KINDS[0]),
      fc.constantFrom(3, 3, 2),
      fc.constantFrom(Array, Float32Array),
    )
    .chain(([kind, dimensions, List]) => {
      const numbers = (length) => fc.array(coordinate, { minLength: length, maxLength: length });
      return fc.record({
        mesh: numbers(count * kind.size * dimensions).map((positions) =>
          kind.make({ positions: List.from(positions), dimensions }),
        ),
        queries: queriesOf(numbers(dimensions)),
        point: numbers(dimensions),
      });
    });
}

function checkIntersections({ mesh, queries }) {
  const all = cornersOf(mesh);
  const trees = BUILD_OPTIONS.map((options) => AabbTree.build(mesh, options));
  for (const tree of trees) expect(tree.validate()).toEqual([]);
  for (const query of queries) {
    const ids = meetingIds(query, all);
    for (const tree of trees)
      expect(ascending(tree.intersectedIds(query)), query.type).toEqual(ids);
    expect(trees[0].allIntersections(query).map(({ shape }) => shape.points.length)).not.toContain(
      0,
    );
    if (query.type !== 'ray' && query.type !== 'segment') continue;

    const expected = firstHit(query, all, ids);
    const hit = trees[0].firstIntersection(query);
    expect(hit?.id).toBe(expected?.id);
    if (hit)
      expect(Math.abs(hit.distance - expected.distance)).toBeLessThanOrEqual(
        2e-8 * expected.distance + 1e-300,
      );
    for (const tree of trees) expect(tree.firstIntersection(query)).toEqual(hit);
  }
}

function checkDistances({ mesh, point }) {
  const expected = byDistance(point, cornersOf(mesh));
  for (const options of BUILD_OPTIONS) {
    const tree = AabbTree.build(mesh, options);
    const nearest = tree.kNearest(point, 7);
    expect(nearest.map(({ id }) => id)).toEqual(expected.slice(0, 7).map(({ id }) => id));
    nearest.forEach(({ distance }, at) => expect(distance).toBeCloseTo(expected[at].distance, 11));
    expect(tree.closestPoint(point)).toEqual(nearest[0] ?? null);
    for (const radius of [0, 1, 2]) {
      const within = expected.filter(({ distance }) => distance <= radius + 1e-11);
      const found = tree.intersectedIds({ type: 'sphere', center: point, radius });
      expect(ascending(found)).toEqual(ascending(within.map(({ id }) => id)));
    }
  }
}

describe(`agreement with brute force, seed ${SEED}`, () => {
  test('every size from 0 to 100, and beyond', () => {
    for (const count of [...Array(101).keys(), 257, 1000]) {
      const property = fc.property(cases(small, count), (each) => {
        checkIntersections(each);
        checkDistances(each);
      });
      fc.assert(property, { seed: SEED + count, numRuns: 1, endOnFailure: true });
    }
  });

  test.each(Object.entries(COORDINATES))('%s', (_, coordinate) => {
    const property = fc.property(cases(coordinate, 14), checkIntersections);
    fc.assert(property, {
      seed: SEED,
      numRuns: Number(process.env.RUNS ?? 50),
      endOnFailure: true,
    });
  });

  test.each(Object.entries(COORDINATES))(
    'closest points are the same on every path: %s',
    (_, coordinate) => {
      const property = fc.property(cases(coordinate, 60), ({ mesh, point }) => {
        const [first, ...others] = BUILD_OPTIONS.map((options) => AabbTree.build(mesh, options));
        const [nearest] = first.kNearest(point, Infinity);
        for (const tree of [first, ...others]) expect(tree.closestPoint(point)).toEqual(nearest);
      });
      fc.assert(property, {
        seed: SEED,
        numRuns: Number(process.env.RUNS ?? 100),
        endOnFailure: true,
      });
    },
  );
});
