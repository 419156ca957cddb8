import { PlanCamera, TileWorkers, type Vec2 } from 'boxwood-bvh/plan';
import type { Viewer } from '../../viewer.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import type { ActiveTool, Tool } from '../tool.js';
import { mountEditControls } from './edit-controls.js';
import { EditGestures } from './edit-gestures.js';
import { Editor } from './editor.js';
import { mountFileControls } from './file-controls.js';
import { watchGestures } from './gestures.js';
import { Notebook } from './notebook.js';
import markup from './panel.html?raw';
import { PlanCanvas } from './plan-canvas.js';
import { planKeys } from './plan-keys.js';
import { PlanSettings } from './plan-settings.js';
import './plan.css';
import { pointerRows } from './pointer-readout.js';
import { showPinsInScene } from './scene-pins.js';
import { Sheet, type Plan } from './sheet.js';
import { mountViewControls } from './view-controls.js';

/** The model as a map: from above, cut at a height, to scale, with notes on it. */
export function planTool(viewer: Viewer): Tool {
  const plan: Plan = {
    viewer,
    notebook: new Notebook(viewer),
    settings: new PlanSettings(viewer),
    camera: new PlanCamera(),
    workers: new TileWorkers(),
  };
  // Without an extent, the camera is framed anew.
  plan.settings.on('view', () => (plan.camera.extent = null));
  showPinsInScene(viewer, plan.notebook);
  return {
    name: 'Plan',
    mode: 'Plan',
    key: 'n',
    hint: 'Drag to pan. Scroll or pinch to zoom.',
    files: { extensions: ['.json'], open: (file) => plan.notebook.import(file) },
    activate: (signal) => activate(plan, signal),
  };
}

function activate(plan: Plan, signal: AbortSignal): ActiveTool {
  // The 3D view is hidden, and must not be drawn again for each edit.
  plan.viewer.stage.paintWith(() => {}, signal);
  const sheet = new Sheet(plan, signal);
  const editor = new Editor(plan, sheet, signal);
  const canvas = new PlanCanvas(plan, sheet, editor, signal);
  const edits = new EditGestures(plan, sheet, editor);
  const view = canvas.element;
  const panel = fromMarkup(markup);
  mountViewControls(panel, plan, sheet, signal);
  mountEditControls(panel, editor, sheet, view);
  mountFileControls(panel, plan, sheet, signal);

  const readout = new Readout(find(panel, '.pointer'));
  let pointer: Vec2 | null = null;
  const showPointer = (): void => readout.show(pointerRows(plan, sheet, pointer));
  canvas.on('drawn', showPointer);

  watchGestures(view, {
    hover(touch) {
      pointer = touch && touch.pixel;
      view.style.cursor = touch ? edits.hover(touch) : '';
      showPointer();
    },
    click: (touch) => edits.click(touch),
    drag: (touch) => edits.drag(touch),
    pan: (right, down) => canvas.pan(right, down),
    zoom: (factor, pixel) => canvas.zoom(factor, pixel),
  });
  view.ondblclick = ({ offsetX, offsetY }) => {
    if (editor.only) find(panel, '.text').focus();
    else if (editor.mode === 'select') canvas.zoom(2, [offsetX, offsetY]);
  };
  view.onkeydown = (event) => {
    if (event.key !== 'Enter') return;
    const { width, height } = plan.camera;
    edits.click({ pixel: [width / 2, height / 2], shift: event.shiftKey, reach: 5 });
  };
  return {
    panel,
    view,
    keyDown: planKeys(plan, canvas, editor),
    dispose: () => (plan.viewer.workspace.proposedCut = plan.settings.cut),
  };
}
