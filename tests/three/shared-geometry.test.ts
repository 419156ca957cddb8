// three-mesh-bvh sorts a geometry's index in place, and does not set `needsUpdate`.

import { sphere } from 'boxwood-bvh';
import {
  accelerateRaycasts,
  boundsTreeOf,
  closestPointToObject,
  refitRaycasts,
  SceneIndex,
} from 'boxwood-bvh/three';
import { MathUtils, Mesh, Triangle, Vector3 } from 'three';
import { computeBatchedBoundsTree, LineSegmentsBVH, MeshBVH, PointsBVH } from 'three-mesh-bvh';
import { beforeEach, expect, test } from 'vitest';
import { knot, material, OBJECTS, placed, randomVector } from './objects.js';
import { expectStockHits } from './oracle.js';

beforeEach(() => void MathUtils.seededRandom(4));

function sortIndex(object) {
  const { geometry } = object;
  const before = geometry.index?.array.slice();
  // Up to r165 the peer refuses a batch, but it still sorts the range of one of its geometries.
  if (object.isBatchedMesh && !object.addInstance)
    new MeshBVH(geometry, { range: object._drawRanges[0], targetLeafSize: 1 });
  else if (object.isBatchedMesh) computeBatchedBoundsTree.call(object);
  else new (object.isMesh ? MeshBVH : object.isPoints ? PointsBVH : LineSegmentsBVH)(geometry);
  expect(geometry.index.array).not.toEqual(before);
}

function cornersAt({ geometry: { index, attributes } }, face) {
  const corner = (k) =>
    new Vector3().fromBufferAttribute(attributes.position, index.getX(3 * face + k));
  return [0, 1, 2].map(corner);
}

function swapFaces({ geometry: { index } }, first, second) {
  const held = index.array.slice(3 * first, 3 * first + 3);
  index.array.copyWithin(3 * first, 3 * second, 3 * second + 3).set(held, 3 * second);
}

test.each([
  'a front-sided mesh',
  'a mesh without an index',
  'groups with a gap between them',
  'a draw range',
  'quantised attributes',
  'a few instances',
  'a batch',
  'a skin',
  'indexed, quantised points in a range',
])('%s is hit as three.js hits it after the peer has sorted its index', (name) => {
  const object = OBJECTS[name]();
  const root = accelerateRaycasts(placed(object));
  sortIndex(object);
  expectStockHits(root);
});

test('a change of only two faces is noticed by the query that finds one', () => {
  const mesh = accelerateRaycasts(new Mesh(knot(), material()));
  swapFaces(mesh, 7, 301);
  const middle = new Triangle(...cornersAt(mesh, 7)).getMidpoint(new Vector3());
  expect(closestPointToObject(mesh, middle).faceIndex).toBe(7);
});

test('the tree that a user reads has the new order', () => {
  const mesh = accelerateRaycasts(new Mesh(knot(), material()));
  const expectFace = (face) =>
    expect(boundsTreeOf(mesh).tree.corners(face)).toEqual(
      cornersAt(mesh, face).map((at) => [...at]),
    );
  sortIndex(mesh);
  expectFace(7);
  swapFaces(mesh, 7, 301);
  refitRaycasts(mesh);
  expectFace(7);
});

test('a SceneIndex keeps the answers that it had', () => {
  const mesh = new Mesh(knot(), material());
  const { tree } = SceneIndex.build(placed(mesh));
  const places = Array.from({ length: 50 }, () => randomVector().toArray());
  const answers = () =>
    places.map((at) => [tree.closestPoint(at), tree.intersectedIds(sphere(at, 0.3))]);
  const before = answers();
  sortIndex(mesh);
  expect(answers()).toEqual(before);
});
