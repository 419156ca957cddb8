import { Object3D, Vector3 } from 'three';
import { centreOf, sidesOf } from '../../stage/boxes.js';
import { dragGizmo } from '../../stage/gizmo.js';
import type { Viewer } from '../../viewer.js';
import { formatCount } from '../../../text/format-number.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import { VectorField } from '../../widgets/vector-field.js';
import { nodeName } from '../../workspace/node-name.js';
import { selectAt } from '../../workspace/pick-at.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { ActiveTool } from '../tool.js';
import markup from './panel.html?raw';

/** The gap that "Set aside" leaves, as a share of the wider of the two sides. */
const GAP_SHARE = 0.1;

/** Shifts the selected part or model. Only the tree over the instances changes. */
export function activateMove(signal: AbortSignal, viewer: Viewer): ActiveTool {
  const { stage, workspace, units } = viewer;
  const panel = fromMarkup(markup);
  const handle = new Object3D();
  /** Where the handle is when the subject has no offset. */
  const rest = new Vector3();
  let subject = subjectOf(workspace);

  const moveTo = (offset: Vector3): void => workspace.setOffset(subject, offset);
  const gizmo = dragGizmo(stage, handle, () => moveTo(handle.position.clone().sub(rest)), signal);
  const readout = new Readout(find(panel, '.subject'));
  const field = new VectorField('Offset', (offset) => moveTo(new Vector3(...offset)));
  find(panel, '.offset').append(field.element);
  find(panel, '.reset').onclick = () => {
    workspace.putBack(subject);
    followSelection();
  };
  find(panel, '.beside').onclick = () => {
    moveTo(offsetAside(workspace, subject));
    stage.frame();
  };

  const showOffset = (): void => {
    const offset = workspace.offsetOf(subject);
    handle.position.addVectors(rest, offset);
    field.show(offset.toArray(), units.decimals);
    const parts = workspace.movedUnder(subject).filter((node) => node !== subject);
    readout.show([
      ['Moving', nodeName(workspace, subject)],
      parts.length > 0 && ['Parts moved within it', formatCount(parts.length)],
    ]);
    stage.requestDraw();
  };
  const followSelection = (): void => {
    subject = subjectOf(workspace);
    const box = workspace.boundsOf(subject);
    if (box) rest.subVectors(centreOf(box), workspace.offsetOf(subject));
    showOffset();
  };
  workspace.on(['models', 'selection'], followSelection, signal);
  workspace.on('layout', showOffset, signal);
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

/** The offset that puts `subject` next to the rest, along x. A whole model is lined up with it. */
function offsetAside(workspace: Workspace, subject: Object3D): Vector3 {
  const offset = workspace.offsetOf(subject);
  const own = workspace.boundsOf(subject);
  const rest = workspace.boundsOf(workspace.root, subject);
  if (!own || !rest) return offset;
  const step =
    subject.parent === workspace.root ? centreOf(rest).sub(centreOf(own)) : new Vector3();
  step.x = rest.max[0] - own.min[0] + GAP_SHARE * Math.max(sidesOf(own)[0], sidesOf(rest)[0]);
  return offset.add(step);
}
