import {
  AabbTree,
  closestPair,
  DynamicTree,
  edges,
  intersectingPairs,
  loadTree,
  points,
  ray,
  saveTree,
  SceneTree,
  segment,
  segments,
  sphere,
  treesMeet,
  triangles,
} from 'boxwood-bvh';
import { BoxGeometry, Matrix4, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { cube, knot, randomVectors } from '../support/shapes.js';

function expectRefusal(call, message) {
  expect(call).toThrow(TypeError);
  expect(call).toThrow(message);
}

describe('an option of another kind of query is refused', () => {
  const solid = AabbTree.build(cube());
  const above = [0.1, 0.2, 5];
  const down = ray(above, [0, 0, -1]);

  test.each([
    ['a tree', solid],
    ['a scene', new SceneTree([{ tree: solid }, { tree: solid }])],
    ['a dynamic tree', new DynamicTree(cube())],
  ])('by %s', (_, tree) => {
    const methods = ['firstIntersection', 'allHits', 'intersects', 'intersectedIds'];
    for (const method of [...methods, 'countIntersections', 'allIntersections']) {
      for (const query of [down, segment(above, [0, 0, 0])]) {
        expectRefusal(() => tree[method](query, { maxDistance: 1 }), /maxDistance.*use far/);
      }
    }
    expectRefusal(() => tree.castRays([...above, 0, 0, -1], { maxDistance: 1 }), /use far/);
    for (const method of ['closestPoint', 'squaredDistance', 'closestPoints']) {
      expectRefusal(() => tree[method](above, { far: 1 }), /far.*use maxDistance/);
      expectRefusal(() => tree[method](above, { side: 'back' }), /only to a ray/);
      expectRefusal(() => tree[method](above, 1), /give an object/);
    }
    expectRefusal(() => tree.kNearest(above, 2, { far: 1 }), /use maxDistance/);
    expectRefusal(() => tree.intersects(sphere(above, 9), { maxDistance: 1 }), /closest points/);
    expectRefusal(() => tree.traverse({ enter: () => true }, { skip: 1 }), /only to a ray/);
  });

  test('by two trees', () => {
    expectRefusal(() => closestPair(solid, solid, { far: 1 }), /use maxDistance/);
    expectRefusal(() => closestPair(solid, solid, { skip: 1 }), /two trees/);
    expectRefusal(() => treesMeet(solid, solid, { maxDistance: 1 }), /closestPair/);
    expectRefusal(() => intersectingPairs(solid, solid, { maxDistance: 1 }), /closestPair/);
  });

  test('but not one that is undefined, or that no query knows', () => {
    const signal = AbortSignal.abort();
    expect(solid.firstIntersection(down, { maxDistance: undefined, signal }).distance).toBe(4);
    expect(solid.closestPoint(above, { far: undefined, signal }).distance).toBe(4);
    expect(solid.closestPoint(above, null).distance).toBe(4);
  });
});

describe('misnamed input is refused', () => {
  const { positions, indices } = cube();

  test.each([triangles, segments, points, edges])('by %o', (describeMesh) => {
    expectRefusal(() => describeMesh({ positions, index: indices }), /read index: use indices/);
    expectRefusal(() => describeMesh({ positions, faces: indices }), /read faces: use indices/);
    expectRefusal(() => describeMesh({ positions, dimension: 2 }), /use dimensions/);
    for (const input of [undefined, positions, new BoxGeometry(), { vertices: positions }]) {
      expectRefusal(() => describeMesh(input), /takes \{ positions, indices \}/);
    }
  });

  test('but other members may stand beside the right ones', () => {
    expect(triangles({ positions, indices, faces: [0] }).count).toBe(12);
    expect(points({ positions, indices: null, faces: indices }).count).toBe(24);
    expect(points({ positions, index: 7 }).count).toBe(24);
  });

  test('by saveTree and loadTree', () => {
    const tree = AabbTree.build(cube());
    for (const other of [new SceneTree([{ tree }]), new DynamicTree(cube()), cube(), undefined]) {
      expectRefusal(() => saveTree(other), /takes an AabbTree/);
    }
    expectRefusal(() => loadTree(saveTree(tree), new BoxGeometry()), /triangles\(/);
  });
});

describe('distances leave out what is skipped', () => {
  const mesh = knot(40, 6);
  const stretch = new Matrix4().makeScale(1, 1.5, 0.75).setPosition(0.5, 0, 0);
  const placed = new SceneTree([{ tree: AabbTree.build(mesh), matrix: stretch.elements }]);

  /** By three.js, for each triangle in turn. */
  function distancesFrom(point, matrix) {
    const vertex = (at) =>
      new Vector3().fromArray(mesh.positions, 3 * mesh.indices[at]).applyMatrix4(matrix);
    const from = new Vector3(...point);
    return Array.from({ length: mesh.count }, (_, id) =>
      new Triangle(vertex(3 * id), vertex(3 * id + 1), vertex(3 * id + 2))
        .closestPointToPoint(from, new Vector3())
        .distanceTo(from),
    );
  }

  test.each([
    ['float32 boxes', AabbTree.build(mesh), new Matrix4()],
    ['float64 boxes', AabbTree.build(mesh, { boxes: 'float64' }), new Matrix4()],
    ['a dynamic tree', new DynamicTree(mesh), new Matrix4()],
    ['a scene', placed, stretch],
  ])('%s', (_, tree, matrix) => {
    const random = randomVectors(3);
    const from = Array.from({ length: 40 }, () => random(2));
    const isCommon = (id) => id % 17 !== 0;
    const batch = tree.closestPoints(from.flat(), { skip: isCommon });
    from.forEach((point, at) => {
      const all = distancesFrom(point, matrix);
      const nearest = tree.closestPoint(point);
      for (const skip of [nearest.id, isCommon]) {
        const isSkipped = (id) => (skip === isCommon ? isCommon(id) : id === skip);
        const expected = all.filter((_, id) => !isSkipped(id)).sort((a, b) => a - b);
        const hits = tree.kNearest(point, 3, { skip });
        expect(hits.map(({ id }) => isSkipped(id))).toEqual([false, false, false]);
        hits.forEach(({ distance }, rank) => expect(distance).toBeCloseTo(expected[rank], 12));
        for (const hint of [undefined, nearest.id, nearest.point]) {
          expect(tree.closestPoint(point, { skip, hint })).toEqual(hits[0]);
        }
        expect(tree.squaredDistance(point, { skip })).toBeCloseTo(expected[0] ** 2, 12);
        if (skip === isCommon) expect(batch.ids[at]).toBe(hits[0].id);
      }
    });
  });

  test('the function may query again, and may leave nothing', () => {
    const row = AabbTree.build(points({ positions: Float32Array.of(0, 0, 0, 1, 0, 0, 5, 0, 0) }));
    const hasNeighbour = (id) => row.closestPoint(row.corners(id)[0], { skip: id }).distance < 2;
    expect(row.closestPoint([0, 0, 0], { skip: hasNeighbour })).toMatchObject({
      id: 2,
      distance: 5,
    });
    expect(row.closestPoint([0, 0, 0], { skip: () => true })).toBeNull();
    expectRefusal(() => row.closestPoint([0, 0, 0], { skip: [0] }), /skip must be one id/);
  });
});
