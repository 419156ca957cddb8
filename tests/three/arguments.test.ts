import * as adapter from 'boxwood-bvh/three';
import { BoxGeometry, Mesh, Scene, Vector3 } from 'three';
import { expect, test } from 'vitest';

const geometry = new BoxGeometry();
const mesh = new Mesh(geometry);

const TAKE_ANY_OBJECT = {
  accelerateRaycasts: adapter.accelerateRaycasts,
  accelerateRaycastsAsync: adapter.accelerateRaycastsAsync,
  refitRaycasts: adapter.refitRaycasts,
  restoreRaycasts: adapter.restoreRaycasts,
  closestPointToObject: (root) => adapter.closestPointToObject(root, new Vector3()),
  'SceneIndex.build': (root) => adapter.SceneIndex.build(root),
  'SceneIndex.buildAsync': (root) => adapter.SceneIndex.buildAsync(root),
};

const TAKE_A_DRAWN_OBJECT = {
  boundsTreeOf: adapter.boundsTreeOf,
  geometryPrimitives: adapter.geometryPrimitives,
  BoundsTreeHelper: (object) => new adapter.BoundsTreeHelper(object),
};

test.each(Object.entries(TAKE_ANY_OBJECT))('%s asks for an Object3D', async (_, call) => {
  const attempt = async (value) => call(value);
  await expect(attempt(geometry)).rejects.toThrow(/^Expected an Object3D.* got a geometry/);
  await expect(attempt([mesh])).rejects.toThrow(/^Expected an Object3D.* got an array/);
  await expect(attempt(undefined)).rejects.toThrow(/^Expected an Object3D.* got undefined/);
});

test.each(Object.entries(TAKE_A_DRAWN_OBJECT))('%s asks for a mesh', (_, call) => {
  expect(() => call(geometry)).toThrow(/^Expected a Mesh.* got a geometry/);
  expect(() => call(new Scene())).toThrow(/^Expected a Mesh.* Scene/);
});

test('closestPointToObject asks for a vector, and for maxDistance', () => {
  const { closestPointToObject } = adapter;
  expect(() => closestPointToObject(mesh, [0, 0, 5])).toThrow(/Vector3.* got an array/);
  expect(() => closestPointToObject(mesh, new Vector3(), { far: 1 })).toThrow(/use maxDistance/);
});
