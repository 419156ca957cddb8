import type { ViewName } from 'boxwood-bvh/plan';
import { arrowDrag, arrowStep, type Shortcut } from '../../shortcut.js';
import type { Editor } from './editor.js';
import type { PlanCanvas } from './plan-canvas.js';
import { ANGLE_STEP } from './shapes.js';
import type { Plan } from './plan-layers.js';

const NUDGE_PIXELS = 4;
const ZOOM_STEP = Math.SQRT2;
/** As in the 3D view. */
const VIEWS: Record<string, ViewName> = { 1: 'front', 2: 'side', 3: 'top' };

export function planShortcuts(plan: Plan, canvas: PlanCanvas, editor: Editor): Shortcut[] {
  const { settings, camera } = plan;

  function arrow(event: KeyboardEvent): void {
    const ids = [...editor.selected];
    if (!event.shiftKey || ids.length === 0) return canvas.pan(...arrowDrag(event));
    const step = arrowStep(event, NUDGE_PIXELS / camera.scale);
    editor.move(step, `nudge ${editor.editId} ${ids.join()}`);
  }

  function visitNext({ key }: KeyboardEvent): void {
    editor.selectNext(key === ',' ? -1 : 1);
    if (editor.only) canvas.centreOn(settings.projection.toPlan(editor.only.points[0]));
  }

  return [
    { keys: ['Arrows'], description: 'Pan; with Shift, move the selection', run: arrow },
    {
      keys: ['+', '−'],
      description: 'Zoom',
      run: ({ key }) => canvas.zoom(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP),
    },
    {
      keys: Object.keys(VIEWS),
      description: 'Front, side, top',
      run: ({ key }) => settings.setView(VIEWS[key]),
    },
    { keys: [',', '.'], description: 'Previous or next annotation', run: visitNext },
    ...editShortcuts(editor),
  ];
}

function editShortcuts(editor: Editor): Shortcut[] {
  const redo = (): void => editor.annotations.redo();

  function escape(): void {
    if (editor.mode === 'select' && editor.drafts.size === 0) editor.select([]);
    editor.setMode('select');
  }

  return [
    { keys: ['Ctrl+A'], description: 'Select all', run: () => editor.selectAll() },
    { keys: ['F2'], description: 'Edit the text', run: () => editor.askForText() },
    {
      keys: ['[', ']'],
      description: 'Turn a rectangle',
      run: ({ key }) => editor.rotate((angle) => angle + (key === '[' ? ANGLE_STEP : -ANGLE_STEP)),
    },
    { keys: ['Delete'], description: 'Delete the selection', run: () => editor.deleteSelection() },
    {
      keys: ['Ctrl+Z'],
      description: 'Undo',
      run: ({ shiftKey }) => (shiftKey ? redo() : editor.annotations.undo()),
    },
    { keys: ['Ctrl+Y'], description: 'Redo', run: redo },
    { keys: ['Esc'], description: 'Give up an edit, or deselect', run: escape },
  ];
}
