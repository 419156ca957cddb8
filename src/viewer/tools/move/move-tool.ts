import markup from './panel.html?raw';
import { Euler, MathUtils, Matrix3, Matrix4, Object3D, Vector3 } from 'three';
import { formatCount } from '../../../text/format-number.js';
import { centreOf } from '../../stage/boxes.js';
import { dragGizmo } from '../../stage/gizmo.js';
import type { Viewer } from '../../viewer.js';
import { bindChoice } from '../../widgets/choice.js';
import { find, fromMarkup, textElement } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import { VectorField } from '../../widgets/vector-field.js';
import { moveAside } from '../../workspace/move-aside.js';
import { nodeName } from '../../workspace/node-name.js';
import { selectAt } from '../../workspace/pick-at.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { ActiveTool } from '../tool.js';

type Mode = 'translate' | 'rotate';

const HEADINGS = { translate: 'Offset', rotate: 'Angles, degrees' };
const ANGLE_DECIMALS = 3;

/** Shifts and turns the selected part or model. Only the tree over the instances changes. */
export function activateMove(signal: AbortSignal, viewer: Viewer): ActiveTool {
  const { stage, workspace, units } = viewer;
  const panel = fromMarkup(markup);
  const handle = new Object3D();
  /** The middle of the subject before its move. The subject turns about it. */
  const pivot = new Vector3();
  let subject = subjectOf(workspace);

  /** How far a motion's turn alone takes the pivot. It is exactly zero without a turn. */
  const swingOf = (motion: Matrix4): Vector3 =>
    pivot.clone().applyMatrix3(new Matrix3().setFromMatrix4(motion)).sub(pivot);
  const offsetOf = (motion: Matrix4): Vector3 =>
    swingOf(motion).add(new Vector3().setFromMatrixPosition(motion));
  const motionOf = (turn: Matrix4, offset: Vector3): Matrix4 =>
    turn.setPosition(offset.sub(swingOf(turn)));

  const followHandle = (): void => {
    const turn = new Matrix4().makeRotationFromQuaternion(handle.quaternion);
    const total = motionOf(turn, handle.position.clone().sub(pivot));
    workspace.setMotion(subject, workspace.totalMotionOf(subject.parent!).invert().multiply(total));
  };
  const gizmo = dragGizmo(stage, handle, followHandle, signal);
  const readout = new Readout(find(panel, '.subject'));
  const fields = {
    translate: new VectorField('Offset', (offset) =>
      workspace.setMotion(subject, motionOf(workspace.motionOf(subject), new Vector3(...offset))),
    ),
    rotate: new VectorField('Angles', (degrees) => {
      const [x, y, z] = degrees.map((angle) => MathUtils.degToRad(angle));
      const turn = new Matrix4().makeRotationFromEuler(new Euler(x, y, z, 'ZYX'));
      workspace.setMotion(subject, motionOf(turn, offsetOf(workspace.motionOf(subject))));
    }),
  };
  const setMode = (mode: Mode): void => {
    gizmo.setMode(mode);
    showMode(mode);
    find(panel, '.offset').replaceChildren(textElement('h3', HEADINGS[mode]), fields[mode].element);
  };
  const showMode = bindChoice(find(panel, '.modes'), setMode);
  setMode('translate');
  find(panel, '.reset').onclick = () => {
    workspace.putBack(subject);
    followSelection();
  };
  find(panel, '.beside').onclick = () => {
    moveAside(workspace, subject);
    stage.frame();
  };

  const showMotion = (): void => {
    const [own, total] = [workspace.motionOf(subject), workspace.totalMotionOf(subject)];
    handle.position.addVectors(pivot, offsetOf(total));
    handle.quaternion.setFromRotationMatrix(total).normalize();
    fields.translate.show(offsetOf(own).toArray(), units.decimals);
    const { x, y, z } = new Euler().setFromRotationMatrix(own, 'ZYX');
    fields.rotate.show(
      new Vector3(x, y, z).multiplyScalar(MathUtils.RAD2DEG).toArray(),
      ANGLE_DECIMALS,
    );
    const parts = workspace.movedUnder(subject).filter((node) => node !== subject);
    readout.show([
      ['Moving', nodeName(workspace, subject)],
      parts.length > 0 && ['Parts moved within it', formatCount(parts.length)],
    ]);
    stage.requestDraw();
  };
  const followSelection = (): void => {
    subject = subjectOf(workspace);
    const box = workspace.boundsOf(subject, undefined, workspace.totalMotionOf(subject).invert());
    if (box) pivot.copy(centreOf(box));
    showMotion();
  };
  workspace.on(['models', 'selection'], followSelection, signal);
  workspace.on('layout', showMotion, signal);
  followSelection();

  return {
    panel,
    click: (pointer) => (gizmo.dragging ? undefined : selectAt(viewer, pointer)),
  };
}

/** The selection, or else the newest model. A skin follows its bones, so it moves only with them. */
function subjectOf(workspace: Workspace): Object3D {
  const { selection, models } = workspace;
  if (!selection) return models.at(-1)!.root;
  const isRigged = ['isSkinnedMesh', 'isBone'].some((kind) =>
    selection.getObjectByProperty(kind, true),
  );
  return isRigged ? workspace.modelOf(selection).root : selection;
}
