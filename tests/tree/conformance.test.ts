import { AabbTree, DynamicTree } from 'boxwood-bvh';
import { describe, expect, test } from 'vitest';
import { BUILD_OPTIONS } from '../support/build-options.js';
import {
  CGAL_SUITES,
  FLOAT32_SUITES,
  batchFaults,
  batchesOf,
  primitivesOf,
} from '../support/cgal-vectors.js';
import { kernelCallsOf } from '../support/kernel-spy.js';
import { ascending } from '../support/shapes.js';

/** `[0, 0]` for a point, `[1, length]` for a segment, `[2, area]` for a polygon. */
function sizeOf({ type, points: [first, ...rest] }) {
  const arms = rest.map((point) => [0, 1, 2].map((at) => (point[at] ?? 0) - (first[at] ?? 0)));
  if (type === 'point') return [0, arms.length];
  if (type === 'segment') return [1, Math.hypot(...arms[0])];
  let area = 0;
  for (let at = 1; at < arms.length; at++) {
    const [[a, b, c], [x, y, z]] = [arms[at - 1], arms[at]];
    area += Math.hypot(b * z - c * y, c * x - a * z, a * y - b * x) / 2;
  }
  return [2, area];
}

function checkCase(tree, { query, ids, overlaps, first }) {
  const name = JSON.stringify(query);
  expect(ascending(tree.intersectedIds(query)), name).toEqual(ids);
  expect(tree.countIntersections(query), name).toBe(ids.length);
  expect(tree.intersects(query), name).toBe(ids.length > 0);
  expect(ids.length ? ids : [null], name).toContain(tree.anyIntersectedId(query));
  if (query.type === 'sphere') return;

  const all = tree.allIntersections(query);
  expect(
    all.map(({ id }) => id),
    name,
  ).toEqual(ids);
  expect(all.length ? all : [null], name).toContainEqual(tree.anyIntersection(query));
  overlaps?.forEach(([kind, size], at) => {
    expect(sizeOf(all[at].shape)[0], name).toBe(kind);
    expect(Math.abs(sizeOf(all[at].shape)[1] - size), name).toBeLessThan(1e-8);
  });
  if (query.type !== 'ray' && query.type !== 'segment') return;

  const hit = tree.firstIntersection(query);
  expect(ids.length ? ids : [undefined], name).toContain(hit?.id);
  expect(ascending(tree.allHits(query).map(({ id }) => id)), name).toEqual(ids);
  if (first !== undefined) expect(Math.abs(hit.distance - first), name).toBeLessThan(1e-8);
}

function checkSuite(tree, suite) {
  for (const each of suite.cases) checkCase(tree, each);
  for (const { point, distance } of suite.closest) {
    expect(Math.abs(tree.closestPoint(point).distance - distance)).toBeLessThan(1e-8);
    expect(Math.abs(Math.sqrt(tree.squaredDistance(point)) - distance)).toBeLessThan(1e-8);
  }
  const { rays, queryPoints } = batchesOf(suite);
  expect(batchFaults(suite, tree.castRays(rays), tree.closestPoints(queryPoints))).toEqual([]);
}

const paths = [
  ...BUILD_OPTIONS.map((options) => ({
    name: `${options.split} split, ${options.boxes} boxes`,
    open: (primitives) => AabbTree.build(primitives, options),
  })),
  { name: 'dynamic tree', open: (primitives) => new DynamicTree(primitives) },
];

describe.each(paths)('$name', ({ open }) => {
  test.each(CGAL_SUITES)('$name', (suite) => checkSuite(open(primitivesOf(suite)), suite));
});

describe('Float32Array', () => {
  test.each(FLOAT32_SUITES)('$name', (suite) => {
    const tree = AabbTree.build(primitivesOf(suite, Float32Array));
    const { direct, walks } = kernelCallsOf(() => checkSuite(tree, suite));
    expect(walks).toBeGreaterThan(0);
    if (suite.dimensions === 3) expect(direct).toBeGreaterThan(2 * suite.closest.length);
  });
});
