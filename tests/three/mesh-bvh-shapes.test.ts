import { ExtendedTriangle, OrientedBox } from 'boxwood-bvh/three';
import { Box3, Euler, Line3, MathUtils, Matrix4, Sphere, Triangle, Vector3 } from 'three';
import * as peer from 'three-mesh-bvh';
import { beforeEach, expect, test } from 'vitest';
import { random, randomMatrix, randomVector } from './objects.js';
import { difference } from './oracle.js';

beforeEach(() => void MathUtils.seededRandom(13));

const corners = () => [randomVector(), randomVector(), randomVector()];
const vectors = (...lists) => lists.map((list) => new Vector3(...list));
const randomBox = () => new Box3().setFromPoints([randomVector(), randomVector()]);

/** A method's result, followed by the two points that it wrote. */
function withTargets(call) {
  const targets = [new Vector3(), new Vector3()];
  return [call(...targets), ...targets];
}

test("an ExtendedTriangle answers as the peer's does", () => {
  let meetings = 0;
  for (let trial = 0; trial < 500; trial++) {
    const [own, other, segment] = [corners(), new Triangle(...corners()), new Line3(...corners())];
    const sphere = new Sphere(randomVector(), random(0, 1));
    const [found, expected] = [ExtendedTriangle, peer.ExtendedTriangle].map((Class) => {
      const triangle = new Class(...own);
      const line = new Line3();
      const meets = triangle.intersectsTriangle(other, line);
      const [gap, ...points] = withTargets((...targets) =>
        triangle.distanceToTriangle(other, ...targets),
      );
      if (Class === ExtendedTriangle) expect(points[0].distanceTo(points[1])).toBeCloseTo(gap, 12);
      return {
        meets,
        gap,
        shared: meets ? [line.start, line.end].sort((a, b) => a.x - b.x) : points,
        sphere: triangle.intersectsSphere(sphere),
        point: triangle.distanceToPoint(sphere.center),
        segment: withTargets((...targets) => triangle.closestPointToSegment(segment, ...targets)),
      };
    });
    expect(difference(found, expected)).toBeNull();
    if (found.meets) meetings++;
  }
  expect(meetings).toBeGreaterThan(50);
});

test('triangles that touch, overlap in a plane or have no area', () => {
  const base = new ExtendedTriangle(...vectors([0, 0, 0], [4, 0, 0], [0, 4, 0]));
  const sharedWith = (...lists) => {
    const line = new Line3(randomVector(), randomVector());
    const meets = base.intersectsTriangle(new Triangle(...vectors(...lists)), line);
    return meets && [[...line.start], [...line.end]].sort().join(' ');
  };
  expect(sharedWith([1, 1, 0], [2, 1, 1], [1, 2, 1])).toBe('1,1,0 1,1,0');
  expect(sharedWith([1, 1, 1e-15], [2, 1, 1], [1, 2, 1])).toBe('1,1,1e-15 1,1,1e-15');
  expect(sharedWith([1, 1, 1e-12], [2, 1, 1], [1, 2, 1])).toBe(false);
  expect(sharedWith([3, 3, 0], [9, 3, 0], [3, 9, 0])).toBe(false);
  expect(sharedWith([1, 0, 0], [9, 0, 0], [1, 2, 1])).toBe('1,0,0 4,0,0');
  expect(sharedWith([1, 1, 0], [9, 1, 0], [1, 9, 0])).toBe('0,0,0 0,0,0');
  expect(sharedWith([1, 2, -1], [1, 2, 1], [1, 2, 1])).toBe('1,2,0 1,2,0');

  const toSegment = (triangle, ...ends) =>
    triangle.closestPointToSegment(new Line3(...vectors(...ends)));
  expect(toSegment(base, [-5, 1, 2], [5, 1, 2])).toBe(2);
  expect(toSegment(base, [1, 1, 3], [1, 1, 3])).toBe(3);
  const needle = new ExtendedTriangle(...vectors([0, 0, 0], [0, 0, 0], [4, 0, 0]));
  expect(toSegment(needle, [1, 2, 0], [9, 2, 0])).toBe(2);
  const point = new Vector3(1, 3, 4);
  expect([...needle.closestPointToPoint(point, point)]).toEqual([1, 0, 0]);
  expect(needle.distanceToPoint(new Vector3(1, 3, 4))).toBe(5);
});

test("an OrientedBox answers as the peer's does", () => {
  const counts = [0, 0, 0];
  for (let trial = 0; trial < 300; trial++) {
    const [{ min, max }, box, triangle] = [randomBox(), randomBox(), new Triangle(...corners())];
    const matrix = new Matrix4().makeRotationFromEuler(new Euler(...randomVector(3)));
    matrix.scale(new Vector3(1.5, -1, 0.5)).setPosition(randomVector(0.5));
    const [found, expected] = [OrientedBox, peer.OrientedBox].map((Class) => {
      const oriented = new Class();
      oriented.set(min, max, matrix);
      return {
        box: oriented.intersectsBox(box),
        triangle: oriented.intersectsTriangle(triangle),
        // The peer returns the target here, although it documents the distance.
        point: withTargets((target) => oriented.closestPointToPoint(triangle.a, target))[1],
        distance: oriented.distanceToPoint(triangle.a),
        gap: oriented.distanceToBox(box),
      };
    });
    // The peer misses a gap that lies only between two edges. The next test proves such gaps.
    if (expected.box && found.gap > 0) {
      Object.assign(expected, { box: false, gap: found.gap });
      counts[2]++;
    }
    expect(difference(found, expected)).toBeNull();
    counts[0] += found.box;
    counts[1] += found.triangle;
  }
  expect(Math.min(counts[0], counts[1])).toBeGreaterThan(30);
  expect(counts[2]).toBeLessThan(10);
});

test('under shear too, the closest points lie in their boxes and no corner lies beyond them', () => {
  for (let trial = 0; trial < 300; trial++) {
    const [own, box] = [randomBox(), randomBox()];
    const matrix = randomMatrix(0.3).multiply(randomMatrix(0.3));
    const oriented = new OrientedBox(own.min, own.max, matrix);
    const [gap, first, second] = withTargets((...targets) =>
      oriented.distanceToBox(box, 0, ...targets),
    );
    expect(own.distanceToPoint(first.clone().applyMatrix4(matrix.clone().invert()))).toBeCloseTo(
      0,
      9,
    );
    expect(box.distanceToPoint(second)).toBeCloseTo(0, 9);
    expect(first.distanceTo(second)).toBeCloseTo(gap, 9);
    expect(oriented.distanceToPoint(second)).toBeCloseTo(gap, 9);
    const across = second.clone().sub(first);
    for (let bits = 0; bits < 8; bits++) {
      const cornerOf = ({ min, max }) =>
        new Vector3(
          ...[0, 1, 2].map((axis) => ((bits >> axis) & 1 ? max : min).getComponent(axis)),
        );
      expect(cornerOf(own).applyMatrix4(matrix).sub(first).dot(across)).toBeLessThan(1e-9);
      expect(cornerOf(box).sub(second).dot(across)).toBeGreaterThan(-1e-9);
    }
  }
});
