// Each test runs the same code on our `MeshBVH` and on three-mesh-bvh's. That one is built with
// `indirect`, so that it leaves the faces in their order.

import { AabbTree } from 'boxwood-bvh';
import * as ours from 'boxwood-bvh/three';
import * as THREE from 'three';
import * as peer from 'three-mesh-bvh';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import * as make from './objects.js';
import { difference, expectStockHits, randomRaycasters, stockHits } from './oracle.js';

const { Box3, DoubleSide, Matrix4, Sphere, Triangle, Vector3 } = THREE;
const { knot, random, randomMatrix, randomVector } = make;

beforeEach(() => void THREE.MathUtils.seededRandom(11));

const times = (count, create) => Array.from({ length: count }, create);
const ascending = (numbers) => numbers.toSorted((a, b) => a - b);
const rigid = (spread) =>
  new Matrix4()
    .makeRotationFromEuler(new THREE.Euler(...randomVector(3)))
    .setPosition(randomVector(spread));
const randomBox = () => new Box3().setFromPoints([randomVector(0.3), randomVector(0.3)]);

function faceAt({ index, attributes }, face) {
  const vertices = [0, 1, 2].map((corner) => index?.getX(3 * face + corner) ?? 3 * face + corner);
  return new Triangle().setFromAttributeAndIndices(attributes.position, ...vertices);
}

function expectSameFlags(ask, trees) {
  const [found, expected] = trees.map(
    (bvh) => (THREE.MathUtils.seededRandom(2), times(100, () => Boolean(ask(bvh)))),
  );
  expect(found).toEqual(expected);
  expect(new Set(found).size).toBe(2);
}

/** The faces that a sphere meets, as the sculpting recipe finds them. */
function facesIn(bvh, sphere, nodes = new Set()) {
  const faces = [];
  bvh.shapecast({
    intersectsBounds(box, _isLeaf, _score, _depth, node) {
      if (!sphere.intersectsBox(box)) return ours.NOT_INTERSECTED;
      nodes.add(node);
      const around = box.getBoundingSphere(new Sphere());
      const isHeld = around.center.distanceTo(sphere.center) + around.radius < sphere.radius;
      return isHeld ? ours.CONTAINED : ours.INTERSECTED;
    },
    intersectsTriangle(triangle, face, contained) {
      if (contained || triangle.intersectsSphere(sphere)) faces.push(face);
    },
  });
  return ascending(faces);
}

const geometryOf = (name) => () => make.OBJECTS[name]().geometry;
const CASES = {
  'an indexed mesh': [knot, {}],
  'the option indirect': [knot, { indirect: true }],
  'a mesh without an index': [geometryOf('a mesh without an index'), {}],
  'interleaved attributes': [geometryOf('interleaved attributes'), {}],
  'a draw range': [geometryOf('a draw range'), {}],
  'a range': [knot, { range: { start: 300, count: 900 }, indirect: true }],
  'groups with a gap': [geometryOf('groups with a gap between them'), {}],
  'a single leaf': [() => new THREE.TetrahedronGeometry(0.8).rotateX(1), {}],
};

describe.each(Object.entries(CASES))('%s', (_, [create, options]) => {
  const geometry = create();
  const bvh = new ours.MeshBVH(geometry, options);
  const theirs = new peer.MeshBVH(create(), { ...options, indirect: true });
  const both = [bvh, theirs];
  const indexed = create();
  if (!indexed.index) indexed.setIndex([...Array(indexed.attributes.position.count).keys()]);

  test('raycast and raycastFirst', () => {
    const sides = [undefined, THREE.BackSide, DoubleSide, make.material(THREE.BackSide)];
    if (geometry.groups.length > 0) sides.push([0, 1, 2].map(make.material));
    let count = 0;
    const plain = ({ distance, point, face, faceIndex, uv, normal }) => ({
      distance,
      point,
      face,
      faceIndex,
      uv,
      normal,
    });
    for (const { ray, near, far } of randomRaycasters(60)) {
      // The peer's `near` and `far` are right only for a direction of length 1.
      if (near === 0) ray.direction.multiplyScalar(random(0.5, 2));
      for (const side of sides) {
        const [found, expected] = both.map((each) =>
          each
            .raycast(ray, side, near, far)
            .sort((a, b) => a.distance - b.distance)
            .map(plain),
        );
        expect(difference(found, expected)).toBeNull();
        const first = bvh.raycastFirst(ray, side, near, far);
        expect(difference(first && plain(first), expected[0] ?? null)).toBeNull();
        count += found.length;
      }
    }
    expect(count).toBeGreaterThan(20);
  });

  test('closestPointToPoint and getTriangleHitPointInfo', () => {
    for (const point of times(60, () => randomVector(1.5))) {
      const target = { point: new Vector3() };
      const { point: held } = target;
      const expected = theirs.closestPointToPoint(point);
      expect(bvh.closestPointToPoint(point, target)).toBe(target);
      expect(target.point).toBe(held);
      // Faces tie at an edge, so the face is checked by its distance.
      expect(difference(target, { ...expected, faceIndex: target.faceIndex })).toBeNull();
      const onFace = faceAt(geometry, target.faceIndex).closestPointToPoint(point, new Vector3());
      expect(onFace.distanceTo(held)).toBeLessThan(1e-9);
      const infos = [ours, peer].map((each) =>
        each.getTriangleHitPointInfo(held, each === ours ? geometry : indexed, target.faceIndex),
      );
      expect(difference(...infos)).toBeNull();

      const untouched = {};
      expect(bvh.closestPointToPoint(point, untouched, 0, 0.99 * expected.distance)).toBeNull();
      expect(untouched).toEqual({});
    }
  });

  test('closestPointToGeometry, with and without a tree on the other', () => {
    for (let trial = 0; trial < 6; trial++) {
      const matrix = rigid(0)
        .scale(new Vector3(0.5, 0.5, 0.5))
        .setPosition(randomVector().setLength(2));
      const [found, expected] = both.map((_, at) => {
        const other = new THREE.IcosahedronGeometry(1, 1);
        if (trial % 2 && at === 0) other.boundsTree = new ours.MeshBVH(other);
        const targets = [{}, {}];
        expect(both[at].closestPointToGeometry(other, matrix, ...targets)).toBe(targets[0]);
        expect(bvh.closestPointToGeometry(other, matrix, {}, {}, 0, 0.1)).toBeNull();
        if (at > 0) return targets.map(({ point, distance }) => ({ point, distance }));
        return targets.map(({ point, distance, faceIndex }, side) => {
          const onFace = faceAt(side ? other : geometry, faceIndex).closestPointToPoint(
            point,
            new Vector3(),
          );
          expect(onFace.distanceTo(point)).toBeLessThan(1e-9);
          return { point, distance };
        });
      });
      expect(difference(found, expected)).toBeNull();
    }
  });

  test('intersectsSphere, intersectsBox and intersectsGeometry', () => {
    expectSameFlags(
      (each) => each.intersectsSphere(new Sphere(randomVector(), random(0, 0.4))),
      both,
    );
    expectSameFlags((each) => each.intersectsBox(randomBox(), rigid(0.8)), both);
    const other = () => new THREE.OctahedronGeometry(0.4);
    expectSameFlags((each) => each.intersectsGeometry(other(), randomMatrix()), both);
  });

  test('shapecast gives the faces by their numbers, and ranges that resolve to them', () => {
    for (const sphere of times(20, () => new Sphere(randomVector(), random(0.1, 1.5)))) {
      const expected = facesIn(theirs, sphere);
      expect(facesIn(bvh, sphere)).toEqual(expected);
      const inRanges = [];
      bvh.shapecast({
        intersectsBounds: (box, _isLeaf, _score, depth) =>
          sphere.intersectsBox(box) && (depth === 2 ? ours.CONTAINED : true),
        intersectsRange(offset, count, _contained, _depth, _node, box) {
          for (let at = offset; at < offset + count; at++) {
            // Some callers resolve an offset, and some use it as it is.
            const face = at;
            expect(bvh.resolveTriangleIndex(at)).toBe(face);
            const triangle = faceAt(geometry, face);
            expect(box.containsPoint(triangle.b)).toBe(true);
            if (sphere.containsPoint(triangle.closestPointToPoint(sphere.center, new Vector3())))
              inRanges.push(face);
          }
        },
      });
      expect(ascending(inRanges)).toEqual(expected);
    }
  });

  test("bvhcast finds the same pairs, also with the peer's tree as the second", () => {
    const matrix = randomMatrix(0.2);
    const pairsOf = (first, second, byRanges) => {
      const pairs = [];
      const compare = (i, j, a, b) => {
        // The peer resolves the offsets of triangles itself, and we leave that to the caller.
        const faces = [i, first === bvh ? second.resolveTriangleIndex(j) : j];
        a ??= new ours.ExtendedTriangle().copy(faceAt(geometry, faces[0]));
        if (!b) {
          b = faceAt(geometry, faces[1]);
          for (const corner of [b.a, b.b, b.c]) corner.applyMatrix4(matrix);
        }
        if (a.intersectsTriangle(b)) pairs.push(1e4 * faces[0] + faces[1]);
      };
      const intersectsRanges = (i, count, j, otherCount) => {
        for (let at = 0; at < count * otherCount; at++)
          compare(i + (at % count), j + Math.floor(at / count));
      };
      const intersectsTriangles = (a, b, i, j) => compare(i, j, a, b);
      expect(
        first.bvhcast(second, matrix, byRanges ? { intersectsRanges } : { intersectsTriangles }),
      ).toBe(false);
      return ascending(pairs);
    };
    const expected = pairsOf(theirs, theirs);
    expect(expected.length).toBeGreaterThan(3);
    expect(pairsOf(bvh, bvh)).toEqual(expected);
    expect(pairsOf(bvh, bvh, true)).toEqual(expected);
    expect(pairsOf(bvh, theirs)).toEqual(expected);
    expect(bvh.bvhcast(bvh, matrix, { intersectsTriangles: () => true })).toBe(true);
  });

  test('the box, the statistics and traverse cover the same triangles', () => {
    const [box, expected] = both.map((each) => each.getBoundingBox(new Box3()));
    expect(box.min.distanceTo(expected.min) + box.max.distanceTo(expected.max)).toBeLessThan(1e-6);
    const faces = [];
    const leaves = new Set();
    let [nodeCount, deepest] = [0, 0];
    bvh.traverse((depth, isLeaf, bounds, offset, count) => {
      deepest = Math.max(deepest, depth);
      if (!isLeaf) return void nodeCount++;
      leaves.add(`${bounds}`);
      for (let at = offset; at < offset + count; at++) faces.push(bvh.resolveTriangleIndex(at));
    });
    expect(ascending(faces)).toEqual(facesIn(theirs, new Sphere(new Vector3(), 9)));
    const [info] = ours.getBVHExtremes(bvh);
    expect(Object.keys(info).sort()).toEqual(Object.keys(peer.getBVHExtremes(theirs)[0]).sort());
    expect(info).toMatchObject({
      nodeCount: nodeCount + leaves.size,
      leafNodeCount: leaves.size,
      depth: { max: deepest },
    });
    expect(info.splits.reduce((a, b) => a + b)).toBe(nodeCount);
  });

  test('a serialized tree opens without a build, and the index is as it was', () => {
    const data = structuredClone(ours.MeshBVH.serialize(bvh));
    const build = vi.spyOn(AabbTree, 'build');
    const opened = ours.MeshBVH.deserialize(data, create());
    expect(build).not.toHaveBeenCalled();
    build.mockRestore();
    const sphere = new Sphere(new Vector3(), 0.7);
    expect(facesIn(opened, sphere)).toEqual(facesIn(theirs, sphere));
    expect(() => ours.MeshBVH.deserialize(data, create().scale(2, 2, 2))).toThrow(/another mesh/);
    expect(geometry.index?.array).toEqual(create().index?.array);
  });

  test('refit with node indices follows a stroke', () => {
    const own = new ours.MeshBVH(create(), options);
    const { position } = own.geometry.attributes;
    for (let stroke = 0; stroke < 6; stroke++) {
      const sphere = new Sphere(own.closestPointToPoint(randomVector()).point, stroke ? 0.15 : 0.9);
      const nodes = new Set();
      facesIn(own, sphere, nodes);
      for (let vertex = 0; vertex < position.count; vertex++) {
        const at = new Vector3().fromBufferAttribute(position, vertex);
        if (sphere.containsPoint(at)) position.setZ(vertex, at.z + 0.5);
      }
      own.refit(stroke % 2 ? nodes : [...nodes]);
      expect(ours.validateBounds(own)).toBe(true);
      const fresh = new ours.MeshBVH(own.geometry, options);
      sphere.center.z += 0.5;
      expect(facesIn(own, sphere)).toEqual(facesIn(fresh, sphere));
    }
  });
});

test('boundsTraverseOrder takes the lowest score first, and a callback can end the search or search again', () => {
  const bvh = new ours.MeshBVH(knot());
  const point = randomVector();
  const lastScores = [];
  let [least, visited] = [Infinity, 0];
  bvh.shapecast({
    boundsTraverseOrder: (box) => box.distanceToPoint(point),
    intersectsBounds(box, _isLeaf, score, depth) {
      expect(score).toBe(box.distanceToPoint(point));
      expect(score).toBeGreaterThanOrEqual(lastScores[depth] ?? 0);
      lastScores.length = depth;
      lastScores[depth] = score;
      return score < least;
    },
    intersectsTriangle(triangle) {
      visited++;
      expect(
        bvh.shapecast({
          boundsTraverseOrder: () => 9,
          intersectsBounds: () => true,
          intersectsTriangle: () => true,
        }),
      ).toBe(true);
      least = Math.min(least, triangle.distanceToPoint(point));
    },
  });
  expect(least).toBe(bvh.closestPointToPoint(point).distance);
  expect(visited).toBeLessThan(60);
  for (const each of [bvh, new peer.MeshBVH(knot())]) {
    expect([1, 2].map((answer) => each.shapecast({ intersectsBounds: () => answer }))).toEqual([
      false,
      true,
    ]);
  }
});

test('a sculpting loop refits in part, wherever it sets needsUpdate', () => {
  const mesh = new THREE.Mesh(knot(400), make.material());
  const bvh = ours.computeBoundsTree.call(mesh.geometry);
  mesh.raycast = ours.acceleratedRaycast;
  const { position } = mesh.geometry.attributes;
  const refit = vi.spyOn(bvh.tree, 'refit');
  for (const order of ['flag refit', 'refit flag', 'flag', 'flag refit', 'flag']) {
    const center = new Vector3().fromBufferAttribute(position, 700);
    const nodes = new Set();
    facesIn(bvh, new Sphere(center, 0.01), nodes);
    position.setZ(700, center.z === 1 ? -1 : 1);
    for (const step of order.split(' ')) {
      if (step === 'flag') position.needsUpdate = true;
      else bvh.refit(nodes);
    }
    expect(ours.validateBounds(bvh)).toBe(true);
  }
  // The first flag that comes after its refit starts the snapshot.
  expect(refit.mock.calls.map(([ids]) => (ids ? 'p' : 'w')).join('')).toBe('ppwppp');
  expectStockHits(mesh);
  position.setZ(9, 5);
  expect(ours.validateBounds(bvh)).toBe(false);
});

test('the nodes of several strokes can be refitted together', () => {
  const bvh = new ours.MeshBVH(knot(1500));
  const { position } = bvh.geometry.attributes;
  const refit = vi.spyOn(bvh.tree, 'refit');
  for (let frame = 0; frame < 20; frame++) {
    const nodes = new Set();
    const center = bvh.closestPointToPoint(randomVector()).point;
    const spheres = [0.2, 0.05, 0.1].map(
      (radius) => new Sphere(randomVector(0.1).add(center), radius),
    );
    for (const sphere of spheres) facesIn(bvh, sphere, nodes);
    for (let vertex = 0; vertex < position.count; vertex++) {
      const at = new Vector3().fromBufferAttribute(position, vertex);
      if (spheres.some((sphere) => sphere.containsPoint(at))) position.setZ(vertex, at.z + 0.01);
    }
    bvh.refit(nodes);
    expect(ours.validateBounds(bvh)).toBe(true);
  }
  expect(refit.mock.calls.filter(([ids]) => ids).length).toBeGreaterThan(15);
});

test("an assigned tree serves either package's acceleratedRaycast, with its range", () => {
  const range = { start: 300, count: 600 };
  for (const { acceleratedRaycast } of [ours, peer]) {
    const mesh = new THREE.Mesh(knot(), make.material());
    const root = make.placed(mesh);
    const raycasters = randomRaycasters(150);
    mesh.geometry.setDrawRange(range.start, range.count);
    const expected = stockHits(root, raycasters);
    mesh.geometry.setDrawRange(0, Infinity);
    mesh.geometry.boundsTree = new ours.MeshBVH(mesh.geometry, { range });
    mesh.raycast = acceleratedRaycast;
    expectStockHits(root, raycasters, expected);
  }
});

test('two trees of one geometry keep their own ranges, which can be shifted', () => {
  const geometry = knot();
  const [first, second] = [0, 6].map(
    (start) => new ours.MeshBVH(geometry, { range: { start, count: 6 } }),
  );
  const everything = new Sphere(new Vector3(), 9);
  second.shiftTriangleOffsets(5);
  expect([facesIn(first, everything), facesIn(second, everything)]).toEqual([
    [0, 1],
    [7, 8],
  ]);
});

test("a batch's trees number the faces in the batch's geometry", () => {
  const batch = make.batched();
  const bvh = ours.computeBatchedBoundsTree.call(batch, 1);
  const point = randomVector();
  const { faceIndex, distance } = bvh.closestPointToPoint(point);
  expect(distance).toBe(new ours.MeshBVH(knot(12)).closestPointToPoint(point).distance);
  expect(
    new ours.ExtendedTriangle().copy(faceAt(batch.geometry, faceIndex)).distanceToPoint(point),
  ).toBe(distance);
});

test('shapecast serves points and segments too', () => {
  const places = times(40, () => randomVector().round().addScalar(2));
  const geometry = new THREE.BufferGeometry().setFromPoints(places);
  const found = { points: [], segments: [] };
  for (const [type, list] of Object.entries(found)) {
    const bvh = new ours.MeshBVH(geometry, { type });
    bvh.shapecast({
      intersectsBounds: () => true,
      intersectsPoint: (point, index) => void (list[index] = point.clone()),
      intersectsLine: ({ start, end }, index) => void (list[index] = [start.clone(), end.clone()]),
    });
    expect(() => bvh.raycast(new THREE.Ray())).toThrow(
      `raycast needs a tree of triangles, not of ${type}`,
    );
  }
  expect([found.points, found.segments.flat()]).toEqual([places, places]);
});

test('empty and flat shapes, an empty geometry, and bad arguments', () => {
  const bvh = new ours.MeshBVH(new THREE.BoxGeometry());
  expect([
    bvh.intersectsBox(new Box3(), new Matrix4()),
    bvh.intersectsSphere(new Sphere()),
  ]).toEqual([false, false]);
  const unit = new Box3(new Vector3(), new Vector3(1, 1, 1));
  expect(
    [0.4, 0.6].map((size) => bvh.intersectsBox(unit, new Matrix4().makeScale(size, size, 0))),
  ).toEqual([false, true]);
  expect(bvh.geometry.boundingBox.max).toEqual(new Vector3(0.5, 0.5, 0.5));

  const empty = new ours.MeshBVH(new THREE.BufferGeometry());
  expect([empty.raycastFirst(new THREE.Ray()), empty.closestPointToPoint(new Vector3())]).toEqual([
    null,
    null,
  ]);
  expect(empty.getBoundingBox(new Box3()).isEmpty()).toBe(true);
  expect(bvh.bvhcast(empty, new Matrix4(), { intersectsRanges: () => true })).toBe(false);

  expect(() => new ours.MeshBVH(new THREE.Mesh())).toThrow(/Expected a BufferGeometry.* Mesh/);
  expect(() => bvh.shapecast({})).toThrow(/intersectsBounds/);
  expect(() => bvh.bvhcast(bvh, new Matrix4(), {})).toThrow(/intersectsRanges or/);
  expect(() => bvh.refit([999])).toThrow(/no node 999/);
  expect(() => ours.getTriangleHitPointInfo(new Vector3(), bvh.geometry, 12)).toThrow(
    /no triangle 12/,
  );
  const foreign = peer.MeshBVH.serialize(new peer.MeshBVH(knot()));
  expect(() => ours.MeshBVH.deserialize(foreign, knot())).toThrow(/not a saved tree/);
});

test("the constants have the peer's values", () => {
  const names = 'CENTER AVERAGE SAH NOT_INTERSECTED INTERSECTED CONTAINED STOP_TRAVERSAL'.split(
    ' ',
  );
  expect(names.map((name) => ours[name])).toEqual(names.map((name) => peer[name]));
});
