import * as adapter from 'boxwood-bvh/three';
import { BatchedMesh, BufferGeometry, Line, MathUtils, Mesh, Points, SkinnedMesh } from 'three';
import * as peer from 'three-mesh-bvh';
import { afterEach, expect, test, vi } from 'vitest';
import { knot, material, OBJECTS, placed, randomVector } from './objects.js';
import { expectStockHits, randomRaycasters, stockHits } from './oracle.js';

const PATCHED = [Mesh, SkinnedMesh, BatchedMesh, Line, Points];

/** The set-up that three-mesh-bvh's users have. */
function patch() {
  BufferGeometry.prototype.computeBoundsTree = adapter.computeBoundsTree;
  BufferGeometry.prototype.disposeBoundsTree = adapter.disposeBoundsTree;
  BatchedMesh.prototype.computeBoundsTree = adapter.computeBatchedBoundsTree;
  BatchedMesh.prototype.disposeBoundsTree = adapter.disposeBatchedBoundsTree;
  for (const { prototype } of PATCHED) prototype.raycast = adapter.acceleratedRaycast;
}

const stock = PATCHED.map(({ prototype }) => prototype.raycast);
afterEach(() => PATCHED.forEach(({ prototype }, at) => (prototype.raycast = stock[at])));

test.each([
  'a front-sided mesh',
  'groups and a draw range',
  'a few instances',
  'a batch',
  'relative morph targets',
  'a skin',
  'points',
  'a loop',
])('%s: before, with and after its boundsTree', (name) => {
  MathUtils.seededRandom(5);
  const object = OBJECTS[name]();
  const root = placed(object);
  const raycasters = randomRaycasters(150);
  const expected = stockHits(root, raycasters);
  const owner = object.isBatchedMesh ? object : object.geometry;
  const distances = (hits) => hits.map(({ distance }) => distance);
  const expectUnaccelerated = () =>
    expect(raycasters.map((caster) => distances(caster.intersectObject(root)))).toEqual(
      expected.map(distances),
    );
  patch();

  expectUnaccelerated();
  owner.computeBoundsTree();
  const bruteForce = vi.spyOn(Mesh.prototype, '_computeIntersections');
  expectStockHits(root, raycasters, expected);
  expect(bruteForce).not.toHaveBeenCalled();
  bruteForce.mockRestore();
  owner.disposeBoundsTree();
  expectUnaccelerated();
});

test("boundsTree is set, refitted and cleared, and the peer's options do no harm", () => {
  patch();
  const { geometry } = OBJECTS['a front-sided mesh']();
  const index = geometry.index.array.slice();
  const bounds = geometry.computeBoundsTree({ strategy: 2, maxLeafTris: 1, indirect: true });
  expect(geometry.boundsTree).toBe(bounds);
  expect(geometry.index.array).toEqual(index);
  geometry.attributes.position.setX(0, 9);
  geometry.boundsTree.refit();
  expect(bounds.tree.bounds().max[0]).toBe(9);
  geometry.disposeBoundsTree();
  expect(geometry.boundsTree).toBeNull();
});

test.each([
  ['triangles', peer.MeshBVH, 'triangles', 100],
  ['points', peer.PointsBVH, 'points', 300],
  ['segments', peer.LineSegmentsBVH, 'segments', 150],
  ['loop', peer.LineLoopBVH, 'segments', 300],
  ['strip', peer.LineBVH, 'segments', 299],
  ['points', class extends peer.PointsBVH {}, 'points', 300],
])('300 vertices with the type %s', (name, peerClass, kind, count) => {
  patch();
  const geometry = new BufferGeometry().setFromPoints(
    Array.from({ length: 300 }, () => randomVector()),
  );
  for (const type of [name, peerClass]) {
    expect(geometry.computeBoundsTree({ type }).tree.primitives).toMatchObject({ kind, count });
  }
});

test('boundsTree.refit reaches points whose type was not given', () => {
  const cloud = OBJECTS.points();
  const { geometry } = cloud;
  const { array } = geometry.attributes.position;
  const moved = array.toReversed();
  const raycasters = randomRaycasters(150);
  const original = array.slice();
  array.set(moved);
  const expected = stockHits(cloud, raycasters);
  array.set(original);
  patch();
  geometry.computeBoundsTree();
  raycasters[0].intersectObject(cloud);
  array.set(moved);
  geometry.boundsTree.refit();
  expectStockHits(cloud, raycasters, expected);
});

test.each(['a front-sided mesh', 'a skin', 'points'])('a range limits the hits on %s', (name) => {
  MathUtils.seededRandom(5);
  const object = OBJECTS[name]();
  const { geometry } = object;
  const root = placed(object);
  const raycasters = randomRaycasters(300);
  const whole = stockHits(root, raycasters);
  const range = name === 'points' ? { start: 30, count: 60 } : { start: 150, count: 450 };
  geometry.setDrawRange(range.start, range.count);
  const limited = stockHits(root, raycasters);
  geometry.setDrawRange(0, Infinity);
  patch();

  geometry.computeBoundsTree({ range });
  expectStockHits(root, raycasters, limited);
  geometry.disposeBoundsTree();
  expectStockHits(adapter.accelerateRaycasts(root), raycasters, whole);
});

test("a geometry that has the peer's tree is accelerated too", () => {
  const mesh = new Mesh(knot(), material());
  mesh.geometry.boundsTree = new peer.MeshBVH(mesh.geometry);
  const raycasters = randomRaycasters(150);
  const expected = stockHits(mesh, raycasters);
  patch();
  const bruteForce = vi.spyOn(mesh, '_computeIntersections');
  expectStockHits(mesh, raycasters, expected);
  expect(bruteForce).not.toHaveBeenCalled();
});

test('a wrong type, range or owner is named', () => {
  patch();
  expect(() => knot().computeBoundsTree({ type: 'quads' })).toThrow(/type must be 'triangles'/);
  expect(() => knot().computeBoundsTree({ range: [0, 9] })).toThrow(/\{ start, count \}/);
  const mesh = new Mesh(knot(), material());
  expect(() => adapter.computeBoundsTree.call(mesh)).toThrow(/on a BufferGeometry.* Mesh/);
});
