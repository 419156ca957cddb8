import { AabbTree } from 'boxwood-bvh';
import { SceneIndex } from 'boxwood-bvh/three';
import * as THREE from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import {
  OBJECTS,
  batched,
  deleteInstance,
  knot,
  material,
  morphed,
  placed,
  random,
  randomMatrix,
  skinned,
} from './objects.js';
import { difference, inFixedOrder, randomRaycasters, stockHits } from './oracle.js';

beforeEach(() => void THREE.MathUtils.seededRandom(1));

function expectSameHits(index, raycasters = randomRaycasters(60), oracle = stockHits) {
  const cast = (firstHitOnly) =>
    raycasters.map((raycaster) => index.raycast(Object.assign(raycaster, { firstHitOnly })));
  const [first, all] = [cast(true), cast(false)];
  const expected = oracle(index.root, raycasters);
  expect(expected.filter((hits) => hits.length > 0).length).toBeGreaterThan(raycasters.length / 20);
  expect(difference(all.map(inFixedOrder), expected.map(inFixedOrder))).toBeNull();
  expect(first).toEqual(all.map((hits) => hits.slice(0, 1)));
  const distances = all.map((hits) => hits.map(({ distance }) => distance));
  expect(distances).toEqual(distances.map((each) => each.toSorted((a, b) => a - b)));
}

/** Unlike `stockHits`, this keeps the objects' own methods. */
const ownHits = (root, raycasters) =>
  raycasters.map((raycaster) => raycaster.intersectObject(root));

/** Small meshes, lines and points that share one geometry. */
function crowd(count) {
  const geometry = knot(10);
  const root = new THREE.Group();
  for (let at = 0; at < count; at++) {
    const Kind = [THREE.Mesh, THREE.Mesh, THREE.Line, THREE.Points][at % 4];
    root.add(new Kind(geometry, material(at % 3))).children[at].applyMatrix4(randomMatrix(1, 0.3));
  }
  return root;
}

test.each(Object.keys(OBJECTS))("gives three.js's intersections for %s", (name) => {
  expectSameHits(SceneIndex.build(placed(OBJECTS[name]())));
});

test('heeds layers, and like three.js hits invisible objects', () => {
  const root = crowd(60);
  root.children.forEach((child, at) => {
    child.layers.set(at % 3);
    child.visible = at % 5 > 0;
  });
  const raycasters = randomRaycasters(60);
  raycasters.forEach(({ layers }, at) => (layers.mask = at % 8));
  expectSameHits(SceneIndex.build(root), raycasters);
});

test('allows for a threshold that a shear stretches, and for axial rays', () => {
  const dot = new THREE.Points(new THREE.BufferGeometry().setFromPoints([new THREE.Vector3()]));
  dot.matrixAutoUpdate = false;
  dot.matrix.set(1, 1, 1, 0, 0, 0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, 1);
  const index = SceneIndex.build(dot);
  const raycaster = new THREE.Raycaster(
    new THREE.Vector3(1.3, 0.05, 5),
    new THREE.Vector3(-0, 0, -1),
  );
  expect(index.raycast(raycaster)).toHaveLength(1);
  expectSameHits(index, [raycaster], (root, raycasters) => {
    root.geometry.boundingSphere = new THREE.Sphere(undefined, 9);
    return ownHits(root, raycasters);
  });
});

test('lists hits at one distance in the order of three.js', () => {
  const geometry = new THREE.BoxGeometry();
  const root = new THREE.Group();
  for (let at = 0; at < 12; at++)
    root.add(new THREE.Mesh(geometry), new THREE.InstancedMesh(geometry, undefined, 3));
  const raycaster = new THREE.Raycaster(
    new THREE.Vector3(0.125, 0.25, 4),
    new THREE.Vector3(0, 0, -1),
  );
  const names = (hits) => hits.map(({ object, instanceId }) => `${object.id} ${instanceId}`);
  const index = SceneIndex.build(root);
  const expected = names(raycaster.intersectObject(root));
  expect(expected).toHaveLength(48);
  expect(names(index.raycast(raycaster))).toEqual(expected);
  expect(names(index.raycast(Object.assign(raycaster, { firstHitOnly: true })))).toEqual([
    expected[0],
  ]);
});

test("calls an object's own raycast, which may hide its descendants", () => {
  const [open, closed] = [crowd(8), crowd(8)];
  const sprite = new THREE.Sprite();
  const root = new THREE.Group().add(open, closed, sprite);
  closed.raycast = () => false;
  // Before r188, the true sphere is too small for the threshold of a mirrored line.
  for (const { children } of [open, closed])
    children[0].geometry.boundingSphere = new THREE.Sphere(undefined, 1000);
  open.children[0].raycast = () => {};
  const index = SceneIndex.build(root);
  const raycasters = randomRaycasters(60);
  for (const raycaster of raycasters) raycaster.camera = new THREE.PerspectiveCamera();
  expectSameHits(index, raycasters, ownHits);
  open.children[1].raycast = () => {};
  expectSameHits(index, raycasters, ownHits);
});

test('serves a joined index, and trees that were built elsewhere', async () => {
  const [first, second] = [crowd(12), placed(batched())];
  const root = new THREE.Group().add(first, second);
  const build = async (primitives) => AabbTree.build(primitives);
  const indexes = [await SceneIndex.buildAsync(first, build), SceneIndex.build(second)];
  const builds = vi.spyOn(AabbTree, 'build');
  expectSameHits(SceneIndex.join(root, indexes));
  expect(builds).not.toHaveBeenCalled();
  builds.mockRestore();
});

describe.each(['before', 'after'])('follows a change %s the first ray:', (when) => {
  const grow = ({ geometry }) => geometry.scale(1.6, 1.6, 1.6);
  const CHANGES = {
    'moved objects': [() => crowd(40), (root) => root.children[4].applyMatrix4(randomMatrix())],
    'a removed object': [() => crowd(8), (root) => root.remove(...root.children.slice(0, 3))],
    'edited positions': [() => crowd(8), (root) => grow(root.children[0])],
    'another geometry': [
      () => crowd(8),
      (root) => (root.children[0].geometry = new THREE.BoxGeometry(4, 4, 4)),
    ],
    'a draw range': [OBJECTS['a draw range'], (mesh) => mesh.geometry.setDrawRange(0, 600)],
    'a sorted index': [OBJECTS['a back-sided mesh'], (mesh) => new MeshBVH(mesh.geometry)],
    'a pose': [skinned, (mesh) => (mesh.skeleton.bones[1].rotation.z = -1)],
    'morph weights that end': [morphed, (mesh) => mesh.morphTargetInfluences.fill(0)],
    'morph weights that begin': [
      () => Object.assign(morphed(), { morphTargetInfluences: [0, 0] }),
      (mesh) => mesh.morphTargetInfluences.fill(1),
    ],
    'moved and dropped instances': [
      OBJECTS['a few instances'],
      (mesh) => Object.assign(mesh, { count: 7 }).setMatrixAt(3, randomMatrix()),
    ],
    'deleted and shown instances': [
      batched,
      (batch) => deleteInstance(batch, 2).setVisibleAt(4, true),
    ],
    ...('setGeometryIdAt' in THREE.BatchedMesh.prototype && {
      "an instance's geometry": [batched, (batch) => batch.setGeometryIdAt(0, 2)],
    }),
  };
  test.each(Object.keys(CHANGES))('%s', (name) => {
    const [make, change] = CHANGES[name];
    const object = make();
    const index = SceneIndex.build(placed(object));
    if (when === 'after') index.raycast(randomRaycasters(1)[0]);
    change(object);
    index.update();
    expectSameHits(index);
  });
});

test('update(object) follows that object and its descendants, and looks at no other', () => {
  const [still, moving] = [crowd(20), crowd(20)];
  const index = SceneIndex.build(new THREE.Group().add(still, moving));
  index.raycast(randomRaycasters(1)[0]);
  const updates = vi.spyOn(still.children[0], 'updateMatrix');
  const { revision } = index.tree;
  index.update(moving);
  expect(index.tree.revision).toBe(revision);
  moving.position.x = random();
  moving.children[0].visible = false;
  index.update(moving);
  expect(updates).not.toHaveBeenCalled();
  expect(index.tree.instances[20].visible).toBe(false);
  expectSameHits(index);
});

test('a part that is removed from the tree is not hit, and stays removed', () => {
  const root = crowd(8);
  const index = SceneIndex.build(root);
  index.raycast(randomRaycasters(1)[0]);
  index.tree.remove(0);
  root.children[0].position.x += 0.1;
  index.update();
  const others = (...input) =>
    stockHits(...input).map((hits) => hits.filter(({ object }) => object !== root.children[0]));
  expectSameHits(index, undefined, others);
});

test('anything but a Raycaster is refused, and a ray that is not finite hits nothing', () => {
  const index = SceneIndex.build(crowd(4));
  expect(() => index.raycast(new THREE.Ray())).toThrow('Expected a Raycaster');
  expect(() => index.update([])).toThrow('Expected an Object3D');
  expect(index.raycast(new THREE.Raycaster(new THREE.Vector3(NaN, 0, 0)))).toEqual([]);
});
