import { ray } from 'boxwood-bvh';
import {
  BoundsTreeHelper,
  boundsTreeOf,
  closestPointToObject,
  SceneIndex,
} from 'boxwood-bvh/three';
import * as THREE from 'three';
import { beforeEach, expect, test } from 'vitest';
import {
  batched,
  deleteInstance,
  instanced,
  knot,
  OBJECTS,
  placed,
  randomVector,
} from './objects.js';
import { difference, randomRaycasters, stockHits } from './oracle.js';

const { Box3, Matrix4, Mesh, Vector3 } = THREE;

beforeEach(() => void THREE.MathUtils.seededRandom(7));

/** Every triangle in world space, by three.js's own means. */
function worldTriangles(mesh) {
  const { index, attributes } = mesh.geometry;
  const matrices = mesh.isInstancedMesh
    ? Array.from({ length: mesh.count }, (_, id) =>
        new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * id),
      )
    : [new Matrix4()];
  const corner = (at) => mesh.getVertexPosition(index?.getX(at) ?? at, new Vector3());
  return matrices.flatMap((matrix) =>
    Array.from({ length: (index ?? attributes.position).count / 3 }, (_, face) =>
      [0, 1, 2].map((k) =>
        corner(3 * face + k)
          .applyMatrix4(matrix)
          .applyMatrix4(mesh.matrixWorld),
      ),
    ),
  );
}

test.each(['a mesh without an index', 'a few instances', 'a skin', 'relative morph targets'])(
  'the closest point on %s is that of the baked triangles, under shear',
  (name) => {
    const mesh = OBJECTS[name]();
    const root = placed(mesh);
    const faces = worldTriangles(mesh).map((corners) => new THREE.Triangle(...corners));
    for (let trial = 0; trial < 20; trial++) {
      const point = randomVector(2);
      const gapTo = (face) => face.closestPointToPoint(point, new Vector3()).distanceTo(point);
      const least = Math.min(...faces.map(gapTo));
      const found = closestPointToObject(root, point);
      expect(found.distance).toBeCloseTo(least, 6);
      expect(found.point.distanceTo(point)).toBeCloseTo(least, 6);
      const perInstance = faces.length / (mesh.count ?? 1);
      expect(gapTo(faces[(found.instanceId ?? 0) * perInstance + found.faceIndex])).toBeCloseTo(
        least,
        6,
      );
      expect(closestPointToObject(root, point, { maxDistance: 0.99 * least })).toBeNull();
    }
  },
);

test.each(['a batch', 'groups and a draw range'])('on %s it is described as a hit is', (name) => {
  const root = placed(OBJECTS[name]());
  const hits = stockHits(root, randomRaycasters(40)).flat();
  expect(hits.length).toBeGreaterThan(5);
  for (const hit of hits) {
    const found = closestPointToObject(root, hit.point);
    // A hit's normal is turned towards its ray.
    if (found.normal.dot(hit.normal) < 0) found.normal.negate();
    expect(difference(found, { ...hit, distance: 0 })).toBeNull();
  }
});

test('the closest point may be on a line or a point', () => {
  const geometry = new THREE.BufferGeometry().setFromPoints(
    [0, 2, 4].map((x) => new Vector3(x, 0, 0)),
  );
  const from = { x: 3.25, y: 1, z: 0 };
  expect(closestPointToObject(new THREE.Line(geometry), from)).toMatchObject({
    distance: 1,
    index: 1,
  });
  expect(closestPointToObject(new THREE.Points(geometry), from)).toMatchObject({
    distance: 1.25,
    index: 2,
  });
  expect(closestPointToObject(new Mesh(), from)).toBeNull();
});

test('a SceneIndex covers the instances of a batch, and follows their removal', () => {
  const batch = batched();
  const index = SceneIndex.build(placed(batch));
  deleteInstance(batch, 0).setVisibleAt(4, true);
  index.update();
  const raycasters = randomRaycasters(90).filter(({ near }) => near === 0);
  const expected = stockHits(batch, raycasters).map(([hit]) => hit && [hit.batchId, hit.distance]);
  const found = raycasters.map(({ ray: { origin, direction } }) => {
    const hit = index.tree.firstIntersection(ray([...origin], [...direction]));
    return hit ? [index.parts[hit.instance].instanceId, hit.distance] : undefined;
  });
  expect(expected.filter(Boolean).length).toBeGreaterThan(20);
  expect(difference(found, expected)).toBeNull();
});

function drawnBoxes(helper) {
  const { array } = helper.geometry.attributes.position;
  return Array.from({ length: array.length / 72 }, (_, at) =>
    new Box3().setFromArray(array.subarray(72 * at, 72 * (at + 1))).expandByScalar(1e-6),
  );
}

test("the helper's boxes hold every triangle at any depth, and follow the mesh", () => {
  const mesh = new Mesh(knot());
  const helper = new BoundsTreeHelper(mesh);
  const counts = [1, 2, 99].map((depth) => {
    helper.depth = depth;
    helper.update();
    const boxes = drawnBoxes(helper);
    for (const corners of worldTriangles(mesh)) {
      expect(boxes.some((box) => corners.every((point) => box.containsPoint(point)))).toBe(true);
    }
    return boxes.length;
  });
  expect(counts).toEqual([4, 16, boundsTreeOf(mesh).tree.stats().leaves]);

  const scene = new THREE.Scene().add(helper, placed(mesh));
  mesh.position.x = 3;
  scene.updateMatrixWorld();
  expect(helper.matrixWorld).toEqual(mesh.matrixWorld);
  expect(randomRaycasters(20).flatMap((caster) => caster.intersectObject(helper))).toEqual([]);
  expect(drawnBoxes(new BoundsTreeHelper(instanced(4, 1), 1))).toHaveLength(3 * 4);
});

test('a scene with a helper can be cloned', () => {
  const mesh = new Mesh(knot());
  const helper = new BoundsTreeHelper(mesh, 2);
  const [, copy] = new THREE.Scene().add(mesh, helper).clone().children;
  expect(drawnBoxes(copy)).toEqual(drawnBoxes(helper));
});

test('an instance that is hidden by a scale of zero is not the closest', () => {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2);
  mesh.setMatrixAt(0, new Matrix4().makeScale(0, 0, 0));
  mesh.setMatrixAt(1, new Matrix4().makeTranslation(5, 0, 0));
  const nearest = closestPointToObject(mesh, new Vector3(1, 0, 0));
  expect(nearest).toMatchObject({ instanceId: 1, distance: 3.5 });
});

test("a helper does not overwrite its object's matrix, and can be disposed of", () => {
  const mesh = new Mesh(knot());
  const helper = new BoundsTreeHelper(mesh);
  mesh.position.x = 3;
  new THREE.Scene().add(mesh, helper).updateMatrixWorld();
  expect(mesh.matrixWorld.elements[12]).toBe(3);
  helper.updateWorldMatrix(true, true);
  expect(mesh.matrixWorld.elements[12]).toBe(3);
  helper.dispose();
});
