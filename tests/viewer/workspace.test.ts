import { Group, Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { drawingAxes } from '../../src/viewer/tools/section/cut-position.js';
import { CarriedPoint } from '../../src/viewer/workspace/carried-point.js';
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

  for (const step of [1e6 + 0.1, 0.7, -3.3])
    workspace.setMotion(part, new Matrix4().makeTranslation(step, step, 1));
  workspace.setMotion(root, new Matrix4().makeTranslation(10, 0, 0));
  expect(matrix()[12]).toBeCloseTo(before[12] + 6.7, 12);
  workspace.putBack(root);
  expect([matrix(), workspace.movedUnder(root)]).toEqual([before, []]);
});

test('a part turns rigidly within a turned model and a stretched parent, and carries its points', () => {
  const part = meshOfFaces(block());
  part.rotateZ(0.4).position.set(1, 2, 3);
  const holder = new Group().add(part).rotateX(0.7);
  holder.scale.set(1, 2, 5);
  const { workspace } = viewerOf(holder);
  const [{ root }] = workspace.models;
  const before = workspace.tree.corners(0);
  const carried = new CarriedPoint(workspace, before[1], part);

  const first = new Matrix4().makeRotationY(1).setPosition(4, 5, 6);
  const second = new Matrix4().makeRotationX(2).setPosition(-1, 0, 2);
  workspace.moveBy(root, first);
  workspace.moveBy(part, second);
  const expected = before.map((corner) =>
    new Vector3(...corner)
      .applyMatrix4(first)
      .applyMatrix4(second)
      .toArray()
      .map((value) => expect.closeTo(value, 10)),
  );
  expect([workspace.tree.corners(0), carried.point]).toEqual([expected, expected[1]]);
  workspace.putBack(root);
  expect([workspace.tree.corners(0), carried.point]).toEqual([before, before[1]]);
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
