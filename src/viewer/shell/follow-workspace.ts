import { edgesOf } from '../../report/box-edges.js';
import { diagonalOf } from '../stage/boxes.js';
import { ACCENT, Stroke } from '../stage/marks.js';
import type { Viewer } from '../viewer.js';
import { keptSide } from '../workspace/cut.js';
import { capsOf, sectionOf } from '../workspace/section-of.js';

/** Keeps the stage showing what the workspace holds: its models, its cut and its selection. */
export function followWorkspace({ stage, workspace, units }: Viewer): void {
  const selectionBox = new Stroke(ACCENT, 1.25);
  selectionBox.material.opacity = 0.7;
  stage.scene.add(workspace.root);
  stage.overlay.add(selectionBox);

  workspace.on(['models', 'trees', 'layout'], () => stage.setContent(workspace.tree));
  workspace.on('models', () => {
    units.setModelSize(Math.min(...workspace.models.map(({ summary }) => diagonalOf(summary))));
  });
  workspace.on('cut', () => {
    stage.clippingPlanes = workspace.cut ? [keptSide(workspace.cut)] : [];
    stage.requestDraw();
  });
  workspace.on(['cut', 'models', 'layout'], () => {
    if (workspace.cut) stage.cutFaces.show(sectionOf(workspace)!, capsOf(workspace));
  });
  workspace.on(['selection', 'layout'], () => {
    const box = workspace.selection && workspace.boundsOf(workspace.selection);
    selectionBox.show(box ? edgesOf(box) : []);
    stage.requestDraw();
  });
}
