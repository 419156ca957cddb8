import { AabbTree, SceneTree, segments, triangles } from 'boxwood-bvh';
import { SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import { primitivesOf, randomVectors } from '../support/shapes.js';

const random = randomVectors(1);
const somePoints = Array.from({ length: 200 }, () => random(2));

test('a hollow ball, with its winding number, whichever way it is wound', () => {
  const { positions, indices } = primitivesOf(new SphereGeometry(1, 64, 32));
  const inner = [...indices].reverse().map((index) => index + positions.length / 3);
  const shell = {
    positions: [...positions, ...positions.map((x) => x / 2)],
    indices: [...indices, ...inner],
  };
  const hollow = AabbTree.build(triangles(shell));
  const reversed = AabbTree.build(triangles({ ...shell, indices: shell.indices.toReversed() }));
  for (const point of somePoints.map((each) => each.map((x) => x / 2.5))) {
    const radius = Math.hypot(...point);
    const expected = Math.abs(radius - 0.75) - 0.25;
    expect(Math.abs(hollow.signedDistance(point) - expected)).toBeLessThan(0.003);
    expect(reversed.signedDistance(point)).toBeCloseTo(hollow.signedDistance(point), 12);
    if (Math.abs(expected) > 0.003)
      expect(Math.abs(hollow.windingNumber(point) - +(expected < 0))).toBeLessThan(0.15);
  }
});

test('a hundred balls in one place have the inside of one', () => {
  const tree = AabbTree.build(primitivesOf(new SphereGeometry(1, 32, 16)));
  const heap = new SceneTree(Array.from({ length: 100 }, () => ({ tree })));
  for (const point of somePoints.slice(0, 40).map((each) => each.map((x) => x / 2))) {
    const radius = Math.hypot(...point);
    if (Math.abs(radius - 1) > 0.01) expect(heap.contains(point)).toBe(radius < 1);
  }
});

test('segments enclose in the plane, and triangles there cover', () => {
  const dart = { positions: [0, 0, 4, 0, 1, 1, 0, 4], dimensions: 2 };
  const outline = AabbTree.build(segments({ ...dart, indices: [0, 1, 1, 2, 2, 3, 3, 0] }));
  const filled = AabbTree.build(triangles({ ...dart, indices: [0, 1, 2, 0, 2, 3] }));
  for (let x = -1; x <= 5; x += 0.25) {
    for (let y = -1; y <= 5; y += 0.25) {
      const expected = x >= 0 && y >= 0 && (x + 3 * y <= 4 || 3 * x + y <= 4);
      expect([outline.contains([x, y]), filled.contains([x, y])]).toEqual([expected, expected]);
    }
  }
  expect(outline.signedDistance([0.25, 1])).toBe(-0.25);
});
