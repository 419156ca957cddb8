import { Matrix4, Vector3, type Object3D } from 'three';
import { centreOf, sidesOf } from '../stage/boxes.js';
import type { Workspace } from './workspace.js';

/** The gap that is left, as a share of the wider of the two sides. */
const GAP_SHARE = 0.1;

/** Puts `subject` next to the rest, along x. A whole model is lined up with it. */
export function moveAside(workspace: Workspace, subject: Object3D): void {
  const own = workspace.boundsOf(subject);
  const rest = workspace.boundsOf(workspace.root, subject);
  if (!own || !rest) return;
  const step =
    subject.parent === workspace.root ? centreOf(rest).sub(centreOf(own)) : new Vector3();
  step.x = rest.max[0] - own.min[0] + GAP_SHARE * Math.max(sidesOf(own)[0], sidesOf(rest)[0]);
  workspace.moveBy(subject, new Matrix4().setPosition(step));
}
