import { UniformGrid } from 'boxwood-bvh/plan';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const SEED = 7;
const square = (x, y, side) => ({ minX: x, minY: y, maxX: x + side, maxY: y + side });
const apart = (a, b) => a.maxX < b.minX || b.maxX < a.minX || a.maxY < b.minY || b.maxY < a.minY;
const scan = (items, region) => [...items.keys()].filter((key) => !apart(items.get(key), region));
const sorted = (keys) => keys.toSorted((a, b) => a - b);

/** Whole numbers make boxes touch each other and the borders of cells. */
const place = fc.oneof(
  fc.integer({ min: -12, max: 12 }),
  fc.double({ min: -3e3, max: 3e3, noNaN: true }),
  fc.integer({ min: -3e3, max: 3e3 }),
);
const side = fc.oneof(fc.integer({ min: 0, max: 3 }), fc.constantFrom(0, 1e-3, 0.7, 40, 5e3));
const boxes = fc.tuple(place, place, side, side);

test.each([
  ['about the origin', 1, 0],
  ['tiny', 2 ** -30, 0],
  ['far from zero', 0.01, -5e6],
])(`edits and queries agree with a linear scan, %s (seed ${SEED})`, (_, scale, offset) => {
  const rects = boxes.map(([x, y, width, height]) => ({
    minX: offset + scale * x,
    minY: offset + scale * y,
    maxX: offset + scale * (x + width),
    maxY: offset + scale * (y + height),
  }));
  const steps = fc.tuple(
    fc.constantFrom('put', 'put', 'put', 'remove', 'query'),
    fc.nat(700),
    rects,
  );
  const agrees = (script) => {
    const [grid, items] = [new UniformGrid(), new Map()];
    for (const [action, key, rect] of script) {
      if (action === 'query') expect(sorted(grid.query(rect))).toEqual(sorted(scan(items, rect)));
      if (action === 'remove') expect(grid.remove(key)).toBe(items.delete(key));
      if (action !== 'put') continue;
      grid[items.has(key) ? 'move' : 'insert'](key, rect);
      items.set(key, rect);
    }
    expect(grid.size).toBe(items.size);
  };
  fc.assert(fc.property(fc.array(steps, { maxLength: 1500, size: 'max' }), agrees), {
    seed: SEED,
    numRuns: 25,
  });
});

test('the cell follows the median size, and a large item is kept apart', () => {
  const grid = new UniformGrid();
  grid.insert('site', square(-1e9, -1e9, 2e9));
  for (const size of [5, 0.01, 300]) {
    for (let key = 0; key < 200; key++) {
      grid[grid.has(key) ? 'move' : 'insert'](key, square(key * size, -key * size, size));
    }
    expect(grid.cellSize / size).toBeGreaterThanOrEqual(2);
    expect(grid.cellSize / size).toBeLessThanOrEqual(4);
    expect(grid.largeCount).toBe(1);
  }
  expect(grid.query(square(9e8, 9e8, 0))).toEqual(['site']);
});

test('a query of countless empty cells ends, and follows later edits', () => {
  const grid = new UniformGrid();
  const items = new Map(
    Array.from({ length: 2000 }, (_, key) => [
      key,
      square((key - 1e3) * 1e6, (key % 50) * -1e7, 1),
    ]),
  );
  items.set(-1, square(1e300, -1e300, 0));
  for (const [key, rect] of items) grid.insert(key, rect);
  const all = { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity };
  const regions = [
    all,
    square(-1e15, -1e15, 2e15),
    square(-3e8, -2e8, 4e8),
    square(1e299, -1e301, 1e301),
  ];
  for (let round = 0; round < 3; round++) {
    for (const region of regions)
      expect(sorted(grid.query(region))).toEqual(sorted(scan(items, region)));
    for (let key = round; key < 2000; key += 7) {
      items.set(key, square(key * -1e5, round * 1e7, 1));
      grid.move(key, items.get(key));
    }
  }
});

test('a bad box or key is refused, and changes nothing', () => {
  const grid = new UniformGrid();
  grid.insert('a', square(0, 0, 1));
  expect(() => grid.insert('a', square(5, 5, 1))).toThrow('already holds a');
  expect(() => grid.move('b', square(5, 5, 1))).toThrow('does not hold b');
  expect(() => grid.move('a', square(NaN, 0, 1))).toThrow('is not a box');
  expect(() => grid.insert('c', square(0, 0, -1))).toThrow('is not a box');
  expect(grid.query(square(-9, -9, 18))).toEqual(['a']);
});
