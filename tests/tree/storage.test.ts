import { readFileSync } from 'node:fs';
import { AabbTree, custom, loadTree, points, ray, saveTree, triangles } from 'boxwood-bvh';
import { expect, test } from 'vitest';
import { BUILD_OPTIONS } from '../support/build-options.js';
import { cube, knot } from '../support/shapes.js';

const saved = saveTree(AabbTree.build(cube(2)));

test.each(BUILD_OPTIONS)('a saved tree opens as it was: $split split, $boxes boxes', (options) => {
  const tree = AabbTree.build(knot(), options);
  const unaligned = Buffer.concat([Buffer.of(0), saveTree(tree)]).subarray(1);
  for (const bytes of [saveTree(tree).buffer, unaligned]) {
    const opened = loadTree(bytes, knot());
    expect([opened.data.links, opened.data.order]).toEqual([tree.data.links, tree.data.order]);
    expect(opened.closestPoint([1, 2, 3])).toEqual(tree.closestPoint([1, 2, 3]));
  }
});

test('empty and custom trees are saved too', () => {
  const boxes = custom({ ids: [9, 4], box: (id) => ({ min: [id, 0, 0], max: [id, 1, 1] }) });
  for (const primitives of [points({ positions: [] }), boxes]) {
    expect(loadTree(saveTree(AabbTree.build(primitives)), primitives).size).toBe(primitives.count);
  }
});

test.each(['float32', 'float64'])('version 1 with %s boxes opens', (boxes) => {
  const positions = Array.from({ length: 30 }, (_, at) => [
    1e6 + at,
    0,
    0,
    1e6 + at + 0.9,
    0,
    0,
    1e6 + at,
    1,
    0,
  ]).flat();
  const file = new URL(`../fixtures/tree-v1-${boxes}.bin`, import.meta.url);
  const tree = loadTree(readFileSync(file), triangles({ positions }));
  expect(tree.firstIntersection(ray([1e6 + 17.25, 0.25, 2], [0, 0, -1]))).toMatchObject({
    id: 17,
    distance: 2,
  });
});

test('every shorter buffer is refused', () => {
  for (let length = 0; length < saved.length; length++) {
    expect(() => loadTree(saved.subarray(0, length), cube(2))).toThrow('cut short');
  }
});

test('a change to any byte is refused', () => {
  for (let at = 0; at < saved.length; at++) {
    const damaged = saved.with(at, saved[at] ^ (1 << (at % 8)));
    expect(() => loadTree(damaged, cube(2))).toThrow(
      /corrupt|cut short|newer version|not a saved tree/,
    );
  }
});

test('a faulty tree is refused though its checksum is right', () => {
  const tree = AabbTree.build(cube(4));
  tree.data.links[28 + 24] = 1 << 4;
  expect(() => loadTree(saveTree(tree), cube(4))).toThrow(/corrupt.*not a later node/);
});

test('a newer version and another mesh are named', () => {
  expect(() => loadTree(saved.with(4, 2), cube(2))).toThrow('newer version 2');
  expect(() => loadTree(saved, cube(3))).toThrow('another mesh: 48 primitives, not 108');
  const dented = cube(2);
  dented.positions[0] = 0.5;
  expect(() => loadTree(saved, dented)).toThrow('another mesh');
});
