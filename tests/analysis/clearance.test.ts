import { SceneTree } from 'boxwood-bvh';
import { clearance, shellClearance } from 'boxwood-bvh/analysis';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { block, sceneOf, treeOf, turned } from './solids.js';

const big = block([-2, -2, -2], [4, 4, 4]);

test.each([
  ['apart', block([3, 5, 0], [4, 6, 1]), Math.hypot(2, 4)],
  ['contact', block([1, 0.5, 0.5], [2, 2, 2]), 0],
  ['contact', block([0.5, 0.5, 0.5], [2, 2, 2]), 0],
  ['first-inside', big, 2],
  ['second-inside', block([0.25, 0.25, 0.25], [0.5, 0.5, 0.5]), 0.25],
  ['apart', [...big, ...turned(block([-1, -1, -1], [3, 3, 3]))], 1],
])('%s', (relation, other, distance) => {
  const result = clearance(treeOf(block()), treeOf(other));
  expect(result).toMatchObject({ relation, distance: expect.closeTo(distance, 12) });
  const [from, to] = result.points.map((point) => new Vector3(...point));
  expect(from.distanceTo(to)).toBeCloseTo(distance, 12);
});

test('takes the nearest of many instances, and gives ids of the scenes', () => {
  const row = sceneOf(...[9, 3, 6].map((x) => block([x, 0, 0], [x + 1, 1, 1])));
  const { distance, ids, points } = clearance(treeOf(block()), row);
  expect([distance, row.locate(ids[1]).instance, points[0][0], points[1][0]]).toEqual([2, 1, 1, 3]);
  expect(clearance(row, new SceneTree())).toBeNull();
});

test('between the shells of one mesh, whichever way their faces are wound', () => {
  const spoilt = big.map((face, at) => (at % 3 ? face : face.toReversed()));
  const tree = treeOf([...block(), ...block([7, 0, 0], [8, 1, 1]), ...spoilt]);
  const { distance, relation, ids, points } = shellClearance(tree, [20, 3]);
  expect([distance, relation, points[0][0], points[1][0]]).toEqual([6, 'apart', 7, 1]);
  expect(ids.map((id) => Math.floor(id / 12))).toEqual([1, 0]);
  expect(shellClearance(tree, [30, 0])).toMatchObject({ distance: 2, relation: 'second-inside' });
  expect([shellClearance(tree, [0, 11]), shellClearance(tree, [0, 99])]).toEqual([null, null]);
});

test('a buried body is found whatever the order of the bodies, and however near the others are', () => {
  const [near, buried] = [block([4.1, 0, 0], [5, 1, 1]), block()];
  for (const bodies of [
    [near, buried],
    [buried, near],
  ]) {
    expect(clearance(treeOf(bodies.flat()), treeOf(big)).relation).toBe('first-inside');
    expect(clearance(treeOf(big), treeOf(bodies.flat())).relation).toBe('second-inside');
  }
});

test('bodies that stand face to face are two, and in contact to the resolution', () => {
  const tree = treeOf([...block(), ...block([1, 0, 0], [2, 1, 1])]);
  expect(shellClearance(tree, [0, 12])).toMatchObject({ relation: 'contact', distance: 0 });
  const relationAt = (x) =>
    clearance(treeOf(block()), treeOf(block([x, 0, 0], [2, 1, 1]))).relation;
  expect([relationAt(1 + 1e-7), relationAt(1 + 1e-5)]).toEqual(['contact', 'apart']);
});
