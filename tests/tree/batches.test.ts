import { AabbTree, DynamicTree, SceneTree, ray, segments } from 'boxwood-bvh';
import { Matrix4 } from 'three';
import { describe, expect, test } from 'vitest';
import { kernelCallsOf } from '../support/kernel-spy.js';
import { cornersOf } from '../support/oracle.js';
import { cube, knot, minus, randomVectors } from '../support/shapes.js';

const mesh = knot();
const tree = AabbTree.build(mesh);
const matrix = new Matrix4().makeRotationX(1).elements;
const square = segments({
  positions: [-1, -1, 1, -1, 1, 1, -1, 1],
  indices: [0, 1, 1, 2, 2, 3, 3, 0],
  dimensions: 2,
});

describe.each([
  ['a tree', tree, 3],
  ['float64 boxes', AabbTree.build(mesh, { boxes: 'float64' }), 3],
  ['a scene', new SceneTree([{ tree, matrix }, { tree: AabbTree.build(cube()) }]), 3],
  ['an outline in 2D', AabbTree.build(square), 2],
])('batches on %s give the answers of single queries', (_, each, dimensions) => {
  const random = randomVectors(8);
  // Every third ray is aimed at a vertex, so that the kernel leaves some to TypeScript.
  const rays = Array.from({ length: 150 }, (_, at) => {
    const [origin, target] = [random(2), at % 3 ? random(2) : cornersOf(mesh)[at][0]];
    return ray(origin.slice(0, dimensions), minus(target, origin).slice(0, dimensions));
  });
  const flat = rays.flatMap(({ origin, direction }) => [...origin, ...direction]);
  const skip = each.castRays(flat).ids.map((id, at) => (at % 2 ? id : -1));

  test('for first hits, with weights and an id to skip for each ray', () => {
    const hits = rays.map((query, at) => each.firstIntersection(query, { skip: skip[at] }));
    const batch = each.castRays(flat, { skip, barycentrics: true });
    expect([...batch.ids]).toEqual(hits.map((hit) => hit?.id ?? -1));
    expect([...batch.barycentrics]).toEqual(
      hits.flatMap((hit) => hit?.barycentric ?? [NaN, NaN, NaN]),
    );
    expect(batch.ids).not.toEqual(each.castRays(flat).ids);
    expect(each.castRays(flat)).not.toHaveProperty('barycentrics');
  });

  test('for any hits', () => {
    for (const options of [{}, { far: 1 }, { near: 1, skip }, { skip: (id) => id % 2 === 0 }]) {
      const own = (at) => (options.skip === skip ? { ...options, skip: skip[at] } : options);
      const expected = rays.map((query, at) => +each.intersects(query, own(at)));
      expect(each.anyHits(flat, options)).toEqual(Uint8Array.from(expected));
      expect(new Set(expected).size).toBe(2);
    }
  });

  test('for inside and signed distance', () => {
    const points = [...rays.map(({ origin }) => origin), each.corners(1)[0]];
    expect(each.containsPoints(points.flat())).toEqual(
      Uint8Array.from(points, (point) => each.contains(point)),
    );
    expect([...each.signedDistances(points.flat())]).toEqual(
      points.map((point) => each.signedDistance(point)),
    );
    expect(points.filter((point) => each.contains(point)).length).toBeGreaterThan(5);
  });
});

test('the kernel alone answers anyHits, and a dynamic tree agrees', () => {
  const random = randomVectors(9);
  const rays = Array.from({ length: 256 }, () => random(2)).flat();
  expect(kernelCallsOf(() => tree.anyHits(rays))).toEqual({ direct: 2, walks: 0 });
  expect(new DynamicTree(mesh).anyHits(rays)).toEqual(tree.anyHits(rays));
});

test('a bad batch is refused, and the bad item is named', () => {
  expect(() => tree.anyHits([0, 0, 0, 1, 0, 0], { skip: [1, 2] })).toThrow('each of the 1 rays');
  expect(() => tree.castRays([0, 0, 0, 1, 0, 0], { skip: '1' })).toThrow('skip must be');
  expect(() => tree.anyHits([0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0])).toThrow('Ray 1 of the batch');
  expect(() => tree.containsPoints([0, 0, 0, 1])).toThrow('a point takes 3');
  expect(() => tree.containsPoints([0, 0, 0, 1, NaN, 0])).toThrow('Point 1 of the batch');
  expect(() => tree.signedDistances([0, 0, 0, 1, NaN, 0])).toThrow('Point 1 of the batch');
});
