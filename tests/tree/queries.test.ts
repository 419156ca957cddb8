import {
  AabbTree,
  box,
  convex,
  frustum,
  orientedBox,
  plane,
  points,
  ray,
  segment,
  segments,
  sphere,
  triangles,
} from 'boxwood-bvh';
import { Box3, Euler, Frustum, Matrix4, PerspectiveCamera, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { cornersOf, distanceTo } from '../support/oracle.js';
import { ascending, cube, knot, scaled, plus, randomVectors } from '../support/shapes.js';

const tree = AabbTree.build(knot());
const random = randomVectors(1);
const somePoints = Array.from({ length: 200 }, () => random(2));

describe('batches', () => {
  test('castRays answers as firstIntersection does', () => {
    const { ids, distances } = tree.castRays(somePoints.flat(), { far: 2 });
    expect(ids).toContain(-1);
    ids.forEach((id, at) => {
      const hit = tree.firstIntersection(ray(somePoints[2 * at], somePoints[2 * at + 1]), {
        far: 2,
      });
      expect([id, distances[at]]).toEqual(hit ? [hit.id, hit.distance] : [-1, Infinity]);
    });
  });

  test('closestPoints answers as closestPoint does, along a path too', () => {
    const path = Array.from({ length: 200 }, (_, at) => [at / 50 - 2, 0.3, 0.2]);
    const all = [...somePoints, ...path];
    const batch = tree.closestPoints(all.flat(), { maxDistance: 0.5 });
    expect(batch.ids).toContain(-1);
    all.forEach((point, at) => {
      const none = { id: -1, distance: Infinity, point: [NaN, NaN, NaN] };
      expect(tree.closestPoint(point, { maxDistance: 0.5 }) ?? none).toMatchObject({
        id: batch.ids[at],
        distance: batch.distances[at],
        point: [...batch.points.subarray(3 * at, 3 * at + 3)],
      });
    });
  });

  test('in 2D a ray is four numbers and a point two', () => {
    const wall = AabbTree.build(segments({ positions: [1, -1, 1, 1], dimensions: 2 }));
    expect([...wall.castRays([0, 0, 2, 0, 0, 0, -1, 0]).distances]).toEqual([1, Infinity]);
    expect([...wall.closestPoints([0, 0, 0, 3]).points]).toEqual([1, 0, 1, 1]);
    expect(wall.closestPoint([0, 0]).point).toEqual([1, 0]);
  });
});

test('a batch large enough to be sorted keeps its order', () => {
  const many = Array.from({ length: 1000 }, () => random(2));
  const { ids } = tree.closestPoints(many.flat());
  expect([...ids]).toEqual(many.map((point) => tree.closestPoint(point).id));
});

test('allHits begins with the first hit where coplanar triangles tie', () => {
  const positions = [0, 0, 0, 7, 0, 7, 0, 7, 7, -3, -3, -6, 11, 0, 11, 0, 13, 13];
  const layers = AabbTree.build(triangles({ positions }));
  for (const point of somePoints) {
    const query = ray(plus([2, 2, 20], scaled(point, 0.4)), [0.01, 0.02, -1]);
    expect(layers.allHits(query).map(({ id }) => id)).toEqual([0, 1]);
    expect(layers.allHits(query)[0]).toEqual(layers.firstIntersection(query));
  }
});

test('queries for ids take the options of a ray', () => {
  const solid = AabbTree.build(cube());
  const down = ray([0.1, 0.2, 5], [0, 0, -1]);
  const [top, bottom] = solid.allHits(down).map(({ id }) => id);
  expect([3.9, 4].map((far) => solid.intersects(down, { far }))).toEqual([false, true]);
  expect(solid.intersectedIds(down, { skip: top })).toEqual([bottom]);
  expect(solid.anyIntersectedId(down, { side: 'back' })).toBe(bottom);
  expect(solid.countIntersections(down, { near: 5 })).toBe(1);
  expect(() => solid.intersects(sphere([0, 0, 0], 1), { skip: 0 })).toThrow('only to a ray');
});

test('near and far include the distance that a hit reports', () => {
  for (const direction of somePoints) {
    const query = ray([1, 0, 0], direction);
    const hit = tree.firstIntersection(query);
    if (!hit) continue;
    expect(tree.firstIntersection(query, { near: hit.distance, far: hit.distance })).toEqual(hit);
    expect(tree.firstIntersection(query, { far: hit.distance * (1 - 1e-15) })).toBeNull();
  }
});

test.each([1e-310, 1e-200, 1e200, 1e308])('a direction may be of length %s', (length) => {
  expect(
    AabbTree.build(cube()).firstIntersection(ray([0.1, 0.2, 3], [0, 0, -length])).distance,
  ).toBe(2);
});

test('the truly nearer primitive wins, though both closest points round alike', () => {
  const positions = [-1, 0, 1 - 2 ** -53, 1, 0, 1, -1, 0, 1, 1, 0, 1];
  const [first, second] = AabbTree.build(segments({ positions })).kNearest([0, 0, 3], 2);
  expect(second).toEqual({ ...first, id: 0 });
  expect(first.id).toBe(1);
});

test('no hint changes an answer, and a good one saves work', () => {
  const [plain, hinted] = [0, 1].map(() => ({ nodes: 0, primitives: 0 }));
  for (const point of somePoints) {
    const expected = tree.closestPoint(point, { counts: plain });
    tree.closestPoint(point, { hint: expected, counts: hinted });
    for (const hint of [
      expected,
      expected.point,
      { id: undefined },
      0,
      1e9,
      -1,
      point,
      plus(point, [0.01, 0, 0]),
      null,
    ]) {
      expect(tree.closestPoint(point, { hint })).toEqual(expected);
    }
  }
  expect(hinted.nodes).toBeLessThan(plain.nodes);
});

describe('convex volumes', () => {
  test('a frustum holds the points that three.js says it does', () => {
    const camera = new PerspectiveCamera(50, 1.5, 1, 3);
    camera.position.set(1, 1, 2);
    camera.lookAt(0, 0, 0);
    camera.updateMatrixWorld();
    const matrix = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
    const theirs = new Frustum().setFromProjectionMatrix(matrix);
    const expected = [...somePoints.keys()].filter((id) =>
      theirs.containsPoint(new Vector3(...somePoints[id])),
    );
    const cloud = AabbTree.build(points({ positions: somePoints.flat() }));
    expect(expected.length).toBeGreaterThan(10);
    expect(ascending(cloud.intersectedIds(frustum(matrix.elements)))).toEqual(expected);
  });

  test('an oriented box meets the triangles that a separating-axis test says it does', () => {
    const matrix = new Matrix4()
      .makeRotationFromEuler(new Euler(1, 2, 3))
      .scale(new Vector3(-1, 2, 0.3));
    const inverse = matrix.setPosition(0.5, 0, 0).clone().invert();
    const unit = new Box3(new Vector3(-1, 0, -1), new Vector3(1, 1, 1));
    const local = cornersOf(tree.primitives).map(
      (corners) => new Triangle(...corners.map((at) => new Vector3(...at).applyMatrix4(inverse))),
    );
    const expected = [...local.keys()].filter((id) => unit.intersectsTriangle(local[id]));
    expect(expected.length).toBeGreaterThan(50);
    expect(
      ascending(tree.intersectedIds(orientedBox([...unit.min], [...unit.max], matrix.elements))),
    ).toEqual(expected);
  });

  test('a half-space clips a triangle, and touching counts', () => {
    const lone = AabbTree.build(triangles({ positions: [0, 0, 0, 4, 0, 0, 0, 4, 0] }));
    const from = (x) => lone.anyIntersection(convex([{ normal: [1, 0, 0], constant: -x }]))?.shape;
    expect(from(3)).toEqual({
      type: 'polygon',
      points: [
        [3, 0, 0],
        [4, 0, 0],
        [3, 1, 0],
      ],
    });
    expect(from(4)).toEqual({ type: 'point', points: [[4, 0, 0]] });
    expect(from(4 + 1e-15)).toBeUndefined();
  });

  test('a thousand planes cut their polygon from a triangle', () => {
    const floor = AabbTree.build(triangles({ positions: [-9, -9, 0.1, 9, -9, 0.2, 0, 9, 0] }));
    const planes = Array.from({ length: 1000 }, (_, at) => {
      const angle = (2 * Math.PI * ((at * 383) % 1000)) / 1000;
      return { normal: [Math.cos(angle), Math.sin(angle), 0], constant: 1 };
    });
    const corners = floor.anyIntersection(convex(planes)).shape.points;
    expect(corners).toHaveLength(1000);
    for (const [x, y] of corners)
      expect(Math.hypot(x, y)).toBeCloseTo(1 / Math.cos(Math.PI / 1000), 12);
  });

  test('an inside-out box is empty', () => {
    expect(tree.intersects(box([2, -2, -2], [-2, 2, 2]))).toBe(false);
    expect(tree.intersects(box([0.51, -2, -2], [0.5, 2, 2]))).toBe(false);
  });
});

describe('traverse', () => {
  test('with a priority makes a nearest-neighbour search', () => {
    const all = cornersOf(tree.primitives);
    const point = somePoints[0];
    const gap = ({ min, max }) =>
      new Box3(new Vector3(...min), new Vector3(...max)).distanceToPoint(new Vector3(...point));
    const search = (priority) => {
      const counts = { nodes: 0, primitives: 0 };
      let best = Infinity;
      const visit = (id) => void (best = Math.min(best, distanceTo(point, all[id])));
      tree.traverse({ enter: (bounds) => gap(bounds) <= best, visit, priority }, { counts });
      expect(best).toBeCloseTo(tree.closestPoint(point).distance, 12);
      return counts.primitives;
    };
    expect(search(gap)).toBeLessThan(search((bounds) => -gap(bounds)) / 4);
  });

  test('gives depths, and stops when told', () => {
    let deepest = 0;
    tree.traverse({ enter: (_, depth) => (deepest = Math.max(deepest, depth)) > 0 });
    expect(deepest).toBe(tree.stats().depth);
    const seen = [];
    tree.traverse({ enter: () => true, visit: (id) => seen.push(id) === 5 });
    expect(seen).toHaveLength(5);
  });
});

describe('a callback', () => {
  const through = ray([0.1, 0.2, 5], [0, 0, -1]);

  test('may query again', () => {
    const solid = AabbTree.build(cube(8));
    const skip = (id) =>
      solid.firstIntersection(through).id === id && tree.closestPoint([0, 0, 0]).distance > 0;
    expect(solid.firstIntersection(through, { skip }).distance).toBe(6);
  });

  test('may throw, and the tree goes on working', () => {
    const solid = AabbTree.build(cube(8));
    const fail = () => {
      throw new Error('Mine');
    };
    expect(() => solid.firstIntersection(through, { skip: fail })).toThrow('Mine');
    expect(() => solid.traverse({ enter: fail })).toThrow('Mine');
    expect(solid.firstIntersection(through).distance).toBe(4);
  });

  test('may dispose of the tree and build another in its place', () => {
    const solid = AabbTree.build(cube(8));
    const skip = (id) => {
      solid.dispose();
      AabbTree.build(knot(16, 8));
      return cornersOf(solid.primitives)[id][0][2] === 1;
    };
    expect(solid.firstIntersection(through, { skip }).distance).toBe(6);
  });
});

test('counts show that intersects stops early and that the tree culls', () => {
  const [any, all] = [0, 1].map(() => ({ nodes: 0, primitives: 0 }));
  const cut = plane([0, 0, 0], [1, 2, 3]);
  tree.intersects(cut, { counts: any });
  const count = tree.countIntersections(cut, { counts: all });
  expect(any.nodes).toBeLessThan(all.nodes);
  expect(all.primitives).toBeGreaterThanOrEqual(count);
  expect(all.primitives).toBeLessThan(tree.size / 2);
});

test.each([
  [() => tree.firstIntersection(ray([0, 0, 0], [0, 0, 0])), /direction must not be zero/],
  [() => tree.firstIntersection(ray([0, NaN, 0], [1, 0, 0])), /origin is \(0, NaN, 0\)/],
  [() => tree.firstIntersection(ray(new Vector3(), [1, 0, 0])), /origin must be an array of 3/],
  [() => tree.firstIntersection(sphere([0, 0, 0], 1)), /a ray or a segment/],
  [() => tree.firstIntersection(segment([0, 0, 0], [1, 0, 0]), { side: 2 }), /side is "2"/],
  [() => tree.firstIntersection(segment([0, 0, 0], [1, 0, 0]), { far: NaN }), /far is NaN/],
  [
    () => tree.firstIntersection(ray([0, 0, 0], [1, 0, 0]), { skip: [1, 2] }),
    /skip must be one id/,
  ],
  [() => orientedBox(new Vector3(), [1, 1, 1], new Matrix4().elements), /min must be an array/],
  [() => tree.closestPoint([0, 0]), /array of 3 numbers/],
  [() => tree.kNearest([0, 0, 0], 1.5), /k is 1.5/],
  [() => tree.intersects({ type: 'cone' }), /"cone" is not a type/],
  [() => tree.intersects(sphere([0, 0, 0], -1)), /radius is -1/],
  [() => tree.intersects(box([0, 0, NaN], [1, 1, 1])), /min is \(0, 0, NaN\)/],
  [() => tree.allIntersections(sphere([0, 0, 0], 1)), /not flat/],
  [() => tree.castRays([0, 0, 0, 1]), /4 numbers, but a ray takes 6/],
  [() => tree.castRays([0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]), /Ray 1 of the batch/],
  [() => tree.closestPoints([0, 0, 0, 0, Infinity, 0]), /Point 1 of the batch/],
  [() => tree.corners(tree.size), /no primitive/],
])('bad query %# is refused with its cause', (attempt, message) => {
  expect(attempt).toThrow(message);
});
