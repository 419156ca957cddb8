import {
  AabbTree,
  DynamicTree,
  box,
  buildTreeData,
  custom,
  points,
  ray,
  triangles,
} from 'boxwood-bvh';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { BUILD_OPTIONS } from '../support/build-options.js';
import { byDistance, cornersOf, firstHit, meetingIds } from '../support/oracle.js';
import { ascending, cube, knot, plus, randomVectors } from '../support/shapes.js';

describe.each(BUILD_OPTIONS)('refit: $split split, $boxes boxes', (options) => {
  test.each([Float32Array, Float64Array])('answers as a new tree does, on %O', (ArrayType) => {
    const mesh = triangles({ ...knot(), positions: ArrayType.from(knot().positions) });
    const tree = AabbTree.build(mesh, options);
    const random = randomVectors(1);
    for (const shift of [1000, -1000]) {
      expect(tree.contains([0, 0, 9])).toBe(false);
      mesh.positions.forEach((x, at) => (mesh.positions[at] = x + shift + 0.1 * Math.sin(3 * x)));
      expect(tree.validate()).not.toEqual([]);
      tree.refit();
      expect(tree.validate()).toEqual([]);

      const fresh = AabbTree.build(mesh, options);
      const centre = Array(3).fill(Math.max(shift, 0));
      const near = Array.from({ length: 100 }, () => plus(centre, random(1.5)));
      const rays = near.flatMap((origin) => [...origin, ...random()]);
      expect(tree.castRays(rays)).toEqual(fresh.castRays(rays));
      expect(tree.closestPoints(near.flat())).toEqual(fresh.closestPoints(near.flat()));
      expect(near.map((at) => tree.contains(at))).toEqual(near.map((at) => fresh.contains(at)));
    }
    expect(tree.revision).toBe(2);
  });

  test('refuses a vertex that is not finite, and keeps the tree', () => {
    const mesh = cube(4);
    const tree = AabbTree.build(mesh, options);
    const before = tree.data.links.slice();
    const [x] = mesh.positions;
    mesh.positions[0] = NaN;
    expect(() => tree.refit()).toThrow('Vertex 0');
    expect(tree.data.links).toEqual(before);
    mesh.positions[0] = x;
    expect(tree.closestPoint([2, 2, 2]).point).toEqual([1, 1, 1]);
  });
});

test.each([Infinity, NaN])('a query that comes upon a vertex changed to %d says so', (value) => {
  // These are not all float32 values, so queries read the array and not the kernel's copy.
  const mesh = triangles({ positions: [0, 0, 0, 1.1, 0, 0, 0, 1, 0] });
  const tree = AabbTree.build(mesh);
  mesh.positions[0] = value;
  expect(() => tree.firstIntersection(ray([0.2, 0.2, 1], [0, 0, -1]))).toThrow(`is now ${value}`);
});

describe('dispose', () => {
  test('makes later queries throw, and may be called twice', () => {
    const tree = AabbTree.build(cube());
    tree.dispose();
    tree.dispose();
    expect(() => tree.closestPoint([0, 0, 0])).toThrow('disposed');
    expect(() => tree.refit()).toThrow('disposed');
  });

  test('in any order leaves the other trees whole', () => {
    const steps = fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.nat(7)), { minLength: 60 });
    const property = fc.property(steps, (list) => {
      const trees = [];
      for (const [cells, place] of list) {
        trees[place]?.dispose();
        trees[place] = AabbTree.build(cube(cells));
        trees.forEach((tree) =>
          expect(tree.closestPoint([0.3, 3, 0.4]).point).toEqual([0.3, 1, 0.4]),
        );
      }
    });
    fc.assert(property, { seed: 1, numRuns: 5 });
  });
});

test("a loop that drops trees does not fill the kernel's memory, and a kept tree outlives it", () => {
  const kept = AabbTree.build(cube(8));
  const mesh = knot(500, 50);
  const data = buildTreeData(mesh);
  const grow = vi.spyOn(WebAssembly.Memory.prototype, 'grow');
  const dropMany = () => Array.from({ length: 60 }, () => AabbTree.fromData(mesh, data).size);
  dropMany();
  grow.mockClear();
  dropMany();
  expect(grow).not.toHaveBeenCalled();
  expect(kept.firstIntersection(ray([0.3, 0.4, 3], [0, 0, -1])).point).toEqual([0.3, 0.4, 1]);
  expect(kept.stats().kernelBytes).toBeGreaterThan(0);
  grow.mockRestore();
});

describe('a dynamic tree', () => {
  test('always answers as a scan of what it holds, seed 1', () => {
    const numbers = (length) =>
      fc.array(fc.integer({ min: -4, max: 4 }), { minLength: length, maxLength: length });
    const step = fc.record({
      action: fc.nat(40),
      id: fc.nat(39),
      corners: numbers(9),
      point: numbers(3),
    });
    const property = fc.property(fc.array(step, { minLength: 150 }), (steps) => {
      const mesh = triangles({ positions: new Float32Array(9 * 40) });
      const tree = new DynamicTree(mesh);
      const held = new Set(Array(40).keys());
      for (const { action, id, corners, point } of steps) {
        if (action === 0) {
          tree.clear();
          held.clear();
        } else if (action < 10) {
          expect(tree.remove(id)).toBe(held.delete(id));
        } else if (action < 33) {
          mesh.positions.set(corners, 9 * id);
          tree[held.has(id) ? 'update' : 'insert'](id);
          held.add(id);
        } else {
          const ids = ascending(held);
          const all = ids.map((each) => cornersOf(mesh)[each]);
          const [region, beam] = [box(point, plus(point, [2, 2, 2])), ray(point, [1, 1, 0])];
          expect(tree.size).toBe(held.size);
          expect(ascending(tree.intersectedIds(region))).toEqual(
            meetingIds(region, all).map((at) => ids[at]),
          );
          expect(tree.firstIntersection(beam)?.id).toBe(ids[firstHit(beam, all)?.id]);
          expect(tree.closestPoint(point, { hint: id })?.id).toBe(
            ids[byDistance(point, all)[0]?.id],
          );
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
  });

  test('rebuilds each primitive a logarithmic number of times', () => {
    let reads = 0;
    const at = (id) => [id % 64, id >> 6, 0];
    const tree = new DynamicTree(
      custom({ ids: [], box: (id) => (reads++, { min: at(id), max: at(id) }), closestPoint: at }),
    );
    for (let id = 0; id < 4096; id++) {
      tree.insert(id);
      expect(tree.closestPoint(at(id)).id).toBe(id);
    }
    expect(reads / 4096).toBeLessThan(3 * Math.log2(4096));
  });

  test('a walk misses nothing though its visitor edits and queries', () => {
    const tree = new DynamicTree(
      points({ positions: Array.from({ length: 300 }, (_, at) => Math.sin(at)) }),
    );
    const seen = [];
    tree.traverse({
      enter: () => true,
      visit(id) {
        seen.push(id);
        tree[id % 4 ? 'remove' : 'update'](id);
        tree.closestPoint([0, 0, 0]);
      },
    });
    expect(ascending(seen)).toEqual([...Array(100).keys()]);
  });

  test('reads arrays that grow, and refuses what is not there or not finite', () => {
    const positions = [];
    const tree = new DynamicTree(points({ positions }));
    expect(() => tree.insert(0)).toThrow('id 0');
    positions.push(1, 2, 3, NaN, 0, 0);
    tree.insert(0);
    expect(() => tree.insert(0)).toThrow('already');
    expect(() => tree.update(1)).toThrow('not in the tree');
    expect(() => tree.insert(1)).toThrow('Vertex 1');
    expect(tree.closestPoint([0, 0, 0]).point).toEqual([1, 2, 3]);
  });
});
