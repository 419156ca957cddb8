import { AabbTree } from 'boxwood-bvh';
import { accelerateRaycasts, boundsTreeOf } from 'boxwood-bvh/three';
import { MathUtils, Mesh } from 'three';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { knot, material, OBJECTS } from './objects.js';
import { expectStockHits } from './oracle.js';

let refit;
beforeEach(() => {
  MathUtils.seededRandom(3);
  refit = vi.spyOn(AabbTree.prototype, 'refit');
});
afterEach(() => refit.mockRestore());

/** The steps of an edit, on an object whose positions have already changed once. */
function editing(object) {
  const { position } = accelerateRaycasts(object).geometry.attributes;
  const buffer = position.data ?? position;
  const stride = buffer.stride ?? 3;
  const steps = {
    move: (vertex) => position.setXYZ(vertex, 0.9, -0.9, 0.9 - vertex / 200),
    range: (vertex) => buffer.addUpdateRange(stride * vertex + 1, 1),
    flag: () => (position.needsUpdate = true),
    // The renderer clears the ranges only if there are any.
    render: () => buffer.updateRanges.length > 0 && buffer.clearUpdateRanges(),
    query: () => boundsTreeOf(object).tree,
  };
  steps.flag();
  steps.query();
  refit.mockClear();
  return (script) => {
    for (const [name, vertex] of script.split(', ').map((step) => step.split(' '))) {
      steps[name](Number(vertex));
    }
    const tree = steps.query();
    expect(tree.validate()).toEqual([]);
    expectStockHits(object);
    return refit.mock.calls.map(([ids]) => (ids ? 'part' : 'whole'));
  };
}

test.each([
  'a front-sided mesh',
  'a mesh without an index',
  'a draw range',
  'interleaved attributes',
  'quantised attributes',
  'points',
  'a line',
  'indexed, interleaved segments',
])('%s is refitted in part, whether or not it is rendered first', (name) => {
  const run = editing(OBJECTS[name]());
  const edit = (vertex) => `move ${vertex}, range ${vertex}`;
  const script = `${edit(70)}, ${edit(9)}, flag, render, query, ${edit(80)}, flag`;
  expect(run(script)).toEqual(['part', 'part']);
});

test('exactly the triangles that use a moved vertex are refitted', () => {
  const mesh = new Mesh(knot(), material());
  editing(mesh)('move 50, range 50, flag');
  const users = [...mesh.geometry.index.array].flatMap((vertex, corner) =>
    vertex === 50 ? Math.floor(corner / 3) : [],
  );
  expect(refit.mock.calls[0][0].toSorted()).toEqual(users.toSorted());
});

test.each([
  ['no ranges', 'move 9, flag', ['whole']],
  ['a missed version', 'move 9, flag, render, move 70, range 70, flag', ['whole']],
  ['the ranges of a later edit', 'move 9, flag, render, move 70, range 70', ['whole']],
  ['ranges that were left over', 'move 9, range 9, flag, query, move 70, flag', ['part', 'whole']],
  ['a range after its flag', 'move 9, flag, range 9, query, move 70, flag', ['whole', 'whole']],
  ['a rendered range', 'range 9, render, move 70, flag', ['whole']],
  ['a query in mid-edit', 'range 9, query, move 9, move 70, range 70, flag', ['part']],
])('no hit is stale after %s', (_, script, refits) => {
  expect(editing(new Mesh(knot(), material()))(script)).toEqual(refits);
});

test('a pose and a range that covers most vertices are refitted whole', () => {
  expect(editing(OBJECTS['a skin']())('move 9, range 9, flag')).toEqual(['whole']);
  const mesh = new Mesh(knot(), material());
  const run = editing(mesh);
  mesh.geometry.attributes.position.addUpdateRange(0, Infinity);
  expect(run('move 9, flag')).toEqual(['whole']);
});

test('the attribute keeps its ranges, and shows no new property', () => {
  const mesh = new Mesh(knot(), material());
  const { position } = mesh.geometry.attributes;
  const keys = Object.keys(position);
  editing(mesh)('move 9, range 9, flag');
  expect(position.updateRanges).toEqual([{ start: 28, count: 1 }]);
  expect(Object.keys(position)).toEqual(keys);
});
