import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { closeUp, faceSurfaceAt } from '../../src/viewer/tools/close-up.js';
import { pickAt } from '../../src/viewer/workspace/pick-at.js';
import { ball, block, turned } from '../analysis/solids.js';
import { meshOfFaces, modelOf, pointerAt, viewerOf } from './stand-in-viewer.js';

const near = (point) => point.map((at) => expect.closeTo(at, 5));
const seenAt = (viewer, point) => pickAt(viewer, pointerAt(viewer, point))?.point;

test('turns to a hole on the far side, and looks into it', () => {
  const faces = ball(10, 6);
  const farthest = faces.reduce((best, face) => (face[0][1] > best[0][1] ? face : best));
  const viewer = viewerOf(meshOfFaces(faces.filter((face) => face !== farthest)));
  closeUp(viewer, farthest);
  const middle = farthest.reduce((sum, at) => sum.add(new Vector3(...at)), new Vector3());
  middle.divideScalar(3);
  // Through the hole, the first thing in sight is the inside of the opposite wall.
  expect(middle.distanceTo(new Vector3(...seenAt(viewer, middle)))).toBeGreaterThan(10);
  expect(viewer.stage.rig.backwards().dot(middle.normalize())).toBeGreaterThan(0.5);
});

test('does not turn for a place that is in plain sight', () => {
  const viewer = viewerOf(meshOfFaces(block([0, 0, 0], [4, 4, 4])));
  const before = viewer.stage.rig.backwards().toArray();
  closeUp(viewer, [[3.9, 0, 3.9]]);
  expect(viewer.stage.rig.backwards().toArray()).toEqual(near(before));
});

test('looks past a wall that stands before the place', () => {
  const walls = [...block([0, 0, 0], [20, 1, 10]), ...block([0, -3, 0], [20, -2, 10])];
  const viewer = viewerOf(meshOfFaces(walls));
  const place = [10, 0, 8];
  faceSurfaceAt(viewer, place);
  closeUp(viewer, [place]);
  expect(seenAt(viewer, place)).toEqual(near(place));
});

test('backs away from the middle of a large face until its edge is in view', () => {
  const viewer = viewerOf(meshOfFaces(block([0, 0, 0], [100, 100, 1])));
  const place = [50, 50, 1];
  faceSurfaceAt(viewer, place);
  closeUp(viewer, [place]);
  expect(seenAt(viewer, place)).toEqual(near(place));
  const corners = [-0.8, 0.8].flatMap((x) => [-0.8, 0.8].map((y) => pickAt(viewer, { x, y })));
  expect(corners).toContain(null);
});

test('goes into a cavity to show its wall', () => {
  const hollow = [...block([0, 0, 0], [20, 20, 20]), ...turned(block([1, 1, 1], [19, 19, 19]))];
  const viewer = viewerOf(meshOfFaces(hollow));
  closeUp(viewer, [[10, 10, 1]]);
  expect(seenAt(viewer, [10, 10, 1])).toEqual(near([10, 10, 1]));
});

test('turns to a place that another model encloses, as a reference does', () => {
  const viewer = viewerOf(meshOfFaces(block([0, 0, 0], [4, 4, 4])));
  const { workspace, stage } = viewer;
  workspace.setModels([...workspace.models, modelOf(meshOfFaces(block([1, 1, 1], [3, 3, 3])))]);
  closeUp(viewer, [[2, 3, 2]]);
  expect(stage.rig.backwards().y).toBeGreaterThan(0.5);
});
