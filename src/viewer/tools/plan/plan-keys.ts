import type { Vec2, ViewName } from 'boxwood-bvh/plan';
import type { Editor } from './editor.js';
import type { PlanCanvas } from './plan-canvas.js';
import { ANGLE_STEP } from './shapes.js';
import type { Plan } from './sheet.js';

const PAN_PIXELS = 60;
const NUDGE_PIXELS = 4;
const ZOOM_STEP = Math.SQRT2;

const ARROWS: Record<string, Vec2> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** As in the 3D view. */
const VIEWS: Record<string, ViewName> = { 1: 'front', 2: 'side', 3: 'top' };

/** Returns a handler that says whether it took the key. */
export function planKeys(
  { settings, camera }: Plan,
  canvas: PlanCanvas,
  editor: Editor,
): (event: KeyboardEvent) => boolean {
  function arrow([right, up]: Vec2, { shiftKey }: KeyboardEvent): void {
    if (!shiftKey) return canvas.pan(-right * PAN_PIXELS, up * PAN_PIXELS);
    const step = NUDGE_PIXELS / camera.scale;
    editor.move(
      [right * step, up * step],
      `nudge ${editor.attempt} ${[...editor.selected].join()}`,
    );
  }

  function escape(): void {
    if (editor.mode === 'select' && editor.drafts.size === 0) editor.select([]);
    editor.setMode('select');
  }

  const plain: Record<string, () => void> = {
    '+': () => canvas.zoom(ZOOM_STEP),
    '=': () => canvas.zoom(ZOOM_STEP),
    '-': () => canvas.zoom(1 / ZOOM_STEP),
    '[': () => editor.turn((angle) => angle + ANGLE_STEP),
    ']': () => editor.turn((angle) => angle - ANGLE_STEP),
    delete: () => editor.deleteSelection(),
    backspace: () => editor.deleteSelection(),
  };
  const withControl: Record<string, (event: KeyboardEvent) => void> = {
    a: () => editor.selectAll(),
    y: () => editor.annotations.redo(),
    z: ({ shiftKey }) => (shiftKey ? editor.annotations.redo() : editor.annotations.undo()),
  };

  return (event) => {
    const { key } = event;
    const isControl = (event.ctrlKey || event.metaKey) && !event.altKey;
    const action = (isControl ? withControl : plain)[key.toLowerCase()];
    // Escape goes on to close a menu.
    if (key === 'Escape') escape();
    if (action) action(event);
    else if (isControl || event.altKey) return false;
    else if (key in ARROWS) arrow(ARROWS[key], event);
    else if (key in VIEWS) settings.setView(VIEWS[key]);
    else return false;
    return true;
  };
}
