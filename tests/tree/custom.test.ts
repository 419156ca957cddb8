import { AabbTree, DynamicTree, box, custom, line, points, ray, sphere } from 'boxwood-bvh';
import { expect, test } from 'vitest';
import { BUILD_OPTIONS } from '../support/build-options.js';
import { ascending, minus, plus, randomVectors, scaled } from '../support/shapes.js';

const RADIUS = 0.1;
const random = randomVectors(1);
const centres = new Map(Array.from({ length: 300 }, (_, at) => [2e9 - 7 * at, random()]));
const ids = [...centres.keys()];

function chord(id, { type, origin, direction }) {
  const unit = scaled(direction, 1 / Math.hypot(...direction));
  const toCentre = minus(centres.get(id), origin);
  const along = toCentre.reduce((sum, x, axis) => sum + x * unit[axis], 0);
  const half = Math.sqrt(RADIUS ** 2 - Math.hypot(...toCentre) ** 2 + along ** 2);
  const start = type === 'ray' ? 0 : -Infinity;
  if (!(along + half >= start)) return null;
  return {
    type: 'segment',
    points: [Math.max(along - half, start), along + half].map((t) => plus(origin, scaled(unit, t))),
  };
}

const balls = {
  ids,
  box: (id) => ({
    min: centres.get(id).map((x) => x - RADIUS),
    max: centres.get(id).map((x) => x + RADIUS),
  }),
  intersection: chord,
  closestPoint(id, point) {
    const offset = minus(point, centres.get(id));
    return plus(centres.get(id), scaled(offset, Math.min(1, RADIUS / Math.hypot(...offset))));
  },
};

test.each([
  ...BUILD_OPTIONS.map((options) => AabbTree.build(custom(balls), options)),
  new DynamicTree(custom(balls)),
])("custom primitives answer as a scan does, with the caller's ids (%#)", (tree) => {
  for (let index = 0; index < 50; index++) {
    const origin = plus(random(), [0, 0, 2.5]);
    const query = ray(origin, minus(random(), origin));
    const pierced = ids.filter((id) => chord(id, query));
    const entry = (id) => Math.hypot(...minus(chord(id, query).points[0], origin));
    expect(tree.allIntersections(query)).toEqual(
      ascending(pierced).map((id) => ({ id, shape: chord(id, query) })),
    );
    expect(tree.countIntersections(line(origin, scaled(query.direction, -1)))).toBe(pierced.length);
    expect(tree.firstIntersection(query)?.id).toBe(pierced.sort((a, b) => entry(a) - entry(b))[0]);

    const gap = (id) => Math.hypot(...minus(centres.get(id), origin)) - RADIUS;
    const nearest = ids.toSorted((a, b) => gap(a) - gap(b));
    expect(tree.kNearest(origin, 3).map(({ id }) => id)).toEqual(nearest.slice(0, 3));
    expect(tree.closestPoint(origin, { hint: ids[0] }).distance).toBeCloseTo(gap(nearest[0]), 12);
    expect(ascending(tree.intersectedIds(sphere(origin, 2)))).toEqual(
      ascending(ids.filter((id) => gap(id) <= 2)),
    );
  }
});

test('a custom primitive can be skipped, and shows a ray no side', () => {
  const tree = AabbTree.build(custom({ ...balls, ids: [ids[0]] }));
  const down = ray(plus(centres.get(ids[0]), [0, 0, 1]), [0, 0, -1]);
  expect([0, ids[0]].map((skip) => tree.intersects(down, { skip }))).toEqual([true, false]);
  expect(tree.firstIntersection(down, { side: 'back' })).toBeNull();
});

test('a function that a query needs is named when it is missing', () => {
  const tree = AabbTree.build(custom({ ids, box: balls.box }));
  expect(tree.validate()).toEqual([]);
  expect(() => tree.closestPoint([0, 0, 0])).toThrow('closestPoint()');
  expect(() => tree.intersectedIds(box([0, 0, 0], [1, 1, 1]))).toThrow('intersection()');
});

test('bad ids and boxes are refused', () => {
  expect(() => custom({ ...balls, ids: [3, 1, 3] })).toThrow('3 is given twice');
  expect(() => custom({ ...balls, ids: [-1] })).toThrow('id -1');
  expect(() => custom({ ...balls, ids: centres.keys() })).toThrow('an array of ids');
  const build = (min) => AabbTree.build(custom({ ids: [7], box: () => ({ min, max: [1, 1, 1] }) }));
  expect(() => build([0, NaN, 0])).toThrow('primitive 7');
  expect(() => build([0, 2, 0])).toThrow('min above its max');
});

test("traverse takes a box that is 'inside' whole, and corners fills the caller's array", () => {
  const positions = Array.from({ length: 4000 }, (_, at) => (at % 2 ? 0 : at / 2));
  const tree = AabbTree.build(points({ positions, dimensions: 2 }));
  const [found, target] = [[], new Float64Array(3).fill(-1)];
  let [boxes, tested] = [0, 0];
  tree.traverse({
    enter: ({ min, max }) => (boxes++, max[0] < 1500 ? 'inside' : min[0] < 1500),
    visit(id, isInside) {
      if (!isInside) tested++;
      if (isInside || tree.corners(id, target)[0] < 1500) found.push(id);
    },
  });
  expect(found.toSorted((a, b) => a - b)).toEqual([...Array(1500).keys()]);
  expect(boxes).toBeLessThan(30);
  expect(tested).toBeLessThanOrEqual(8);
  expect([...tree.corners(7, target)]).toEqual([7, 0, -1]);
});
