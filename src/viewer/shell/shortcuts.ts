import type { Bearing } from '../stage/camera-rig.js';
import type { Stage } from '../stage/stage.js';
import type { Viewer } from '../viewer.js';
import { find, textElement } from '../widgets/markup.js';
import { isolate, showAll, toggleShown } from '../workspace/visibility.js';
import type { Toolbox } from './toolbox.js';

interface Shortcut {
  /** Values of `KeyboardEvent.key`, in lower case. */
  keys: string[];
  /** How the help sheet shows the keys, where that is not in upper case. */
  caps?: string[];
  description: string;
  run(event: KeyboardEvent): void;
}

const ORBIT_STEP = Math.PI / 24;
const PAN_PIXELS = 24;
const ZOOM_STEP = 0.85;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const VIEWS: Record<string, Bearing> = {
  1: { azimuth: 0, elevation: 0 },
  2: { azimuth: 90, elevation: 0 },
  3: { azimuth: 0, elevation: 90 },
};

/** Binds the keys, and lists them on the help sheet from the same tables. */
export function mountShortcuts(viewer: Viewer, toolbox: Toolbox): void {
  const help = find<HTMLDialogElement>(document, '#help');
  find(document, '#help-button').onclick = () => help.showModal();
  help.onclick = (event) => event.target === help && help.close();

  const groups: Record<string, Shortcut[]> = {
    tools: toolbox.tools.map((tool) => ({
      keys: [tool.key],
      description: tool.name,
      run: () => toolbox.choose(tool),
    })),
    view: viewShortcuts(viewer.stage),
    scene: sceneShortcuts(viewer),
  };
  for (const [name, shortcuts] of Object.entries(groups)) {
    find(help, `dl.${name}`).append(...shortcuts.flatMap(helpEntry));
  }

  const shortcuts = Object.values(groups).flat();
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || help.open || belongsToField(event)) return;
    if (toolbox.active?.keyDown?.(event)) return event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const shortcut = shortcuts.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    shortcut?.run(event);
    // Escape must still close a menu.
    if (shortcut && event.key !== 'Escape') event.preventDefault();
  });
}

/** Radio buttons, check boxes and sliders use the arrow keys; other fields use every key. */
function belongsToField({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || !target.matches('input, select, textarea')) return false;
  return key in ARROWS || !target.matches('[type=radio], [type=checkbox], [type=range]');
}

function helpEntry({ keys, caps, description }: Shortcut): HTMLElement[] {
  const labels = caps ?? keys.map((key) => key.toUpperCase());
  const term = document.createElement('dt');
  term.append(...labels.map((label) => textElement('kbd', label)));
  return [term, textElement('dd', description)];
}

function pressing(key: string, selector: string, description: string): Shortcut {
  return { keys: [key], description, run: () => find(document, selector).click() };
}

function viewShortcuts(stage: Stage): Shortcut[] {
  return [
    pressing('f', '#frame', 'Frame the selection, or all'),
    {
      keys: Object.keys(VIEWS),
      description: 'Front, side, top',
      run: ({ key }) => stage.rig.lookFrom(VIEWS[key]),
    },
    {
      keys: Object.keys(ARROWS).map((key) => key.toLowerCase()),
      caps: ['Arrows'],
      description: 'Orbit; with Shift, pan',
      run({ key, shiftKey }) {
        const [left, up] = ARROWS[key];
        if (shiftKey) return stage.orbit.pan(left * PAN_PIXELS, up * PAN_PIXELS);
        stage.orbit.rotateLeft(left * ORBIT_STEP);
        stage.orbit.rotateUp(up * ORBIT_STEP);
      },
    },
    {
      keys: ['+', '=', '-'],
      caps: ['+', '−'],
      description: 'Zoom',
      run: ({ key }) => stage.orbit.dollyIn(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP),
    },
    pressing('5', '#orthographic', 'Orthographic or perspective'),
    pressing('u', '#up-axis', 'Switch the up axis'),
  ];
}

function sceneShortcuts({ workspace }: Viewer): Shortcut[] {
  return [
    pressing('o', '#open', 'Open a model'),
    pressing('a', '#add', 'Add another model'),
    pressing('l', '#outliner-toggle', 'Show or hide the outliner'),
    {
      keys: ['x'],
      description: 'Hide or show the selection',
      run: () => workspace.selection && toggleShown(workspace, workspace.selection),
    },
    {
      keys: ['k'],
      description: 'Isolate the selection',
      run: () => workspace.selection && isolate(workspace, workspace.selection),
    },
    { keys: ['0'], description: 'Show all', run: () => showAll(workspace) },
    { keys: ['escape'], caps: ['Esc'], description: 'Deselect', run: () => workspace.select(null) },
    pressing('?', '#help-button', 'This sheet'),
  ];
}
