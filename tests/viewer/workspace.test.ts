import { Group, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { drawingAxes } from '../../src/viewer/tools/section/cut-position.js';
import { block } from '../analysis/solids.js';
import { meshOfFaces, modelOf, viewerOf } from './stand-in-viewer.js';

test('putting a model back returns every part of it to the same bits', () => {
  const part = meshOfFaces(block());
  part.position.set(0.1, 0.2, 0.3);
  const holder = new Group().add(part).rotateX(0.7);
  holder.scale.setScalar(0.3);
  const { workspace } = viewerOf(holder);
  const [{ root }] = workspace.models;
  const matrix = () => [...workspace.tree.instances[0].matrix];
  const before = matrix();

  for (const step of [1e6 + 0.1, 0.7, -3.3]) workspace.setOffset(part, new Vector3(step, step, 1));
  workspace.setOffset(root, new Vector3(10, 0, 0));
  expect(matrix()[12]).toBeCloseTo(before[12] + 6.7, 12);
  workspace.putBack(root);
  expect([matrix(), workspace.movedUnder(root)]).toEqual([before, []]);
});

test('tools hear that a model was closed, or all were replaced, before they hear of the new ones', () => {
  const { workspace } = viewerOf(meshOfFaces(block()));
  const heard = [];
  for (const name of ['models', 'replace', 'close']) workspace.on(name, () => heard.push(name));
  const change = (...models) => {
    workspace.setModels(models);
    return heard.splice(0);
  };
  const [second, third] = [1, 2].map(() => modelOf(meshOfFaces(block())));
  expect(change(...workspace.models, second)).toEqual(['models']);
  expect(change(second)).toEqual(['close', 'models']);
  expect(change(third)).toEqual(['close', 'replace', 'models']);
});

test.each([
  ['z', [0, 0, 1], [1, 0, 0], [0, 1, 0]],
  ['z', [0, 1, 0], [1, 0, 0], [0, 0, 1]],
  ['z', [1, 0, 0], [0, 1, 0], [0, 0, 1]],
  ['y', [0, 0, 1], [1, 0, 0], [0, 1, 0]],
  ['y', [1, 0, 0], [0, 0, 1], [0, 1, 0]],
  ['y', [0, 1, 0], [1, 0, 0], [0, 0, -1]],
])(
  'with %s up, a drawing of a cut along %j is the same for both sides',
  (up, axis, ...expected) => {
    const upward = up === 'z' ? [0, 0, 1] : [0, 1, 0];
    for (const side of [1, -1]) {
      const axes = drawingAxes({ point: [0, 0, 0], normal: axis.map((at) => side * at) }, upward);
      expect([axes.right, axes.up]).toEqual(expected);
    }
  },
);
