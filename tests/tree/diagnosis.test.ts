import { AabbTree, points } from 'boxwood-bvh';
import { expect, test } from 'vitest';
import { cube } from '../support/shapes.js';

const ROOT_LINKS = 24;
const leafLink = ({ links }) => links.findIndex((word, at) => at % 28 >= ROOT_LINKS && word & 15);

test.each([
  [
    'a shrunk box',
    ({ boxes }) => (boxes[0] += 0.01),
    /Child 0 of node 0 has a box that does not hold/,
  ],
  ['a NaN bound', ({ boxes }) => (boxes[29] = NaN), /Child 1 of node 1 has a box/],
  [
    'a cycle',
    ({ links }) => (links[28 + ROOT_LINKS] = 1 << 4),
    /links to node 1, which is not a later/,
  ],
  ['a link past the end', ({ links }) => (links[ROOT_LINKS] = 9999 << 4), /node 9999/],
  [
    'a shared node',
    ({ links }) => (links[ROOT_LINKS + 1] = links[ROOT_LINKS]),
    /Node 1 has 2 parents/,
  ],
  ['a lost leaf', (data) => (data.links[leafLink(data)] = 0), /is in 0 leaves/],
  ['an oversized leaf', (data) => (data.links[leafLink(data)] |= 15), /too large/],
  ['a repeated id', ({ order }) => (order[order.indexOf(5)] = 7), /Primitive 5 is in no leaf/],
  ['a wrong depth', (data) => (data.depth = 1), /given as 1/],
  ['a moved origin', (data) => (data.origin = [1, 0, 0]), /does not hold/],
])('validate finds %s', (_, corrupt, message) => {
  const tree = AabbTree.build(cube(8));
  expect(tree.validate()).toEqual([]);
  corrupt(tree.data);
  expect(tree.validate().join('\n')).toMatch(message);
});

test('stats and dump describe a tree that can be worked out on paper', () => {
  const positions = Array.from({ length: 8 }, (_, x) => [x, x % 2, 0]).flat();
  const tree = AabbTree.build(points({ positions }), { split: 'median' });
  expect(tree.stats()).toMatchObject({
    primitives: 8,
    nodes: 1,
    leaves: 2,
    depth: 1,
    bytes: 112 + 32,
  });
  expect(tree.stats().sahCost).toBeCloseTo(1 + 2 * 4 * (3 / 7), 12);
  expect(tree.dump()).toMatch(
    /^leaf \(0, 0, 0\) to \(3, 1, 0\):( [0-3]){4}\nleaf \(4, 0, 0\) to \(7, 1, 0\):( [4-7]){4}$/,
  );
});

test('dump goes as deep as asked', () => {
  const tree = AabbTree.build(cube(8), { split: 'median' });
  expect([1, 2].map((levels) => tree.dump(levels).split('\n').length)).toEqual([4, 20]);
});
