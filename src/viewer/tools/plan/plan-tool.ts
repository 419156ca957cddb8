import { PlanCamera, TileWorkers, type Vec2 } from 'boxwood-bvh/plan';
import type { Viewer } from '../../viewer.js';
import { watchCrosshair } from '../../widgets/crosshair.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { mountEditControls } from './edit-controls.js';
import { companionsOf } from './annotation-files.js';
import { EditGestures } from './edit-gestures.js';
import { Editor } from './editor.js';
import { mountFileControls } from './file-controls.js';
import { MOUSE_REACH, watchGestures, type PlanPointer } from './gestures.js';
import { ModelAnnotations } from './model-annotations.js';
import markup from './panel.html?raw';
import { PlanCanvas } from './plan-canvas.js';
import { PlanSettings } from './plan-settings.js';
import { planShortcuts } from './plan-shortcuts.js';
import './plan.css';
import { pointerRows } from './pointer-readout.js';
import { remindAfterReload } from './reload-reminder.js';
import { showPinsInScene } from './scene-pins.js';
import { PlanLayers, type Plan } from './plan-layers.js';
import { mountPlanViewControls } from './view-controls.js';

/** The model as a map: from above, cut at a height, to scale, with notes on it. */
export function planTool(viewer: Viewer): ToolBehaviour {
  const plan: Plan = {
    viewer,
    modelAnnotations: new ModelAnnotations(viewer),
    settings: new PlanSettings(viewer),
    camera: new PlanCamera(),
    workers: new TileWorkers(),
  };
  // Without an extent, the camera is framed anew.
  plan.settings.on('view', () => (plan.camera.extent = null));
  showPinsInScene(viewer, plan.modelAnnotations);
  remindAfterReload(viewer, plan.modelAnnotations);
  return {
    files: {
      extensions: ['.json'],
      open: (file) => plan.modelAnnotations.import(file),
      companions: (files) => companionsOf(viewer, files),
    },
    activate: (signal) => activate(plan, signal),
  };
}

function activate(plan: Plan, signal: AbortSignal): ActiveTool {
  // The 3D view is hidden, and must not be drawn again for each edit.
  plan.viewer.stage.paintWith(() => {}, signal);
  const layers = new PlanLayers(plan, signal);
  const editor = new Editor(layers);
  const canvas = new PlanCanvas(plan, layers, editor, signal);
  const view = canvas.element;
  const panel = fromMarkup(markup);
  mountPlanViewControls(panel, layers);
  mountEditControls(panel, editor, view);
  mountFileControls(panel, layers);

  const readout = new Readout(find(panel, '.pointer'));
  let pointer: Vec2 | null = null;
  const showPointer = (): void => readout.show(pointerRows(layers, pointer));
  canvas.on('drawn', showPointer);

  passInput(plan, canvas, editor, new EditGestures(plan, layers, editor), (pixel) => {
    pointer = pixel;
    showPointer();
  });
  return {
    panel,
    view,
    shortcuts: planShortcuts(plan, canvas, editor),
    dispose: () => (plan.viewer.workspace.proposedCut = plan.settings.cut),
  };
}

/** Passes on input from the pointer, or from the keyboard's crosshair. */
function passInput(
  { camera }: Plan,
  canvas: PlanCanvas,
  editor: Editor,
  edits: EditGestures,
  onHover: (pixel: Vec2 | null) => void,
): void {
  const view = canvas.element;
  const hover = (pointer: PlanPointer | null): void => {
    view.style.cursor = pointer ? edits.hover(pointer) : '';
    onHover(pointer && pointer.pixel);
  };
  watchGestures(view, {
    hover,
    click: (pointer) => edits.click(pointer),
    drag: (pointer) => edits.drag(pointer),
    pan: (right, down) => canvas.pan(right, down),
    zoom: (factor, pixel) => canvas.zoom(factor, pixel),
  });
  view.ondblclick = ({ offsetX, offsetY }) => {
    if (editor.only) editor.askForText();
    else if (editor.mode === 'select') canvas.zoom(2, [offsetX, offsetY]);
  };

  const middle = (shift: boolean): PlanPointer => {
    return { pixel: [camera.width / 2, camera.height / 2], shift, reach: MOUSE_REACH };
  };
  const followView = watchCrosshair(view, {
    move: () => hover(middle(false)),
    leave: () => hover(null),
    click: (shift) => edits.click(middle(shift)),
  });
  canvas.on('moved', followView);
}
