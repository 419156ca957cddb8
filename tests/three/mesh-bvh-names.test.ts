import * as adapter from 'boxwood-bvh/three';
import { BatchedMesh, BufferGeometry, Line, MathUtils, Mesh, Points, SkinnedMesh } from 'three';
import { afterEach, expect, test, vi } from 'vitest';
import { OBJECTS, placed } from './objects.js';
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
