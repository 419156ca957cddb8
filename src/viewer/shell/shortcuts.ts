import { arrowDrag, arrowStep, type Shortcut } from '../shortcut.js';
import type { ViewAngles } from '../stage/camera-rig.js';
import { MIDDLE } from '../stage/pointer.js';
import type { Viewer } from '../viewer.js';
import { find } from '../widgets/markup.js';
import { orbitAbout } from '../workspace/pick-at.js';
import { isolate, showAll, toggleShown } from '../workspace/visibility.js';
import type { Toolbox } from './toolbox.js';

const ORBIT_STEP = Math.PI / 24;
const ZOOM_STEP = 0.85;

const VIEWS: Record<string, ViewAngles> = {
  1: { azimuth: 0, elevation: 0 },
  2: { azimuth: 90, elevation: 0 },
  3: { azimuth: 0, elevation: 90 },
};

/** The keys that work in every tool, by their place on the help dialog. */
export function shortcutGroups(viewer: Viewer, toolbox: Toolbox): Record<string, Shortcut[]> {
  return {
    tools: toolbox.tools.map((tool) => ({
      keys: [tool.key],
      description: tool.name,
      run() {
        toolbox.choose(tool);
        toolbox.focusView();
      },
    })),
    view: viewShortcuts(viewer),
    scene: sceneShortcuts(viewer, toolbox),
  };
}

function pressing(key: string, selector: string, description: string): Shortcut {
  return { keys: [key], description, run: () => find(document, selector).click() };
}

function viewShortcuts(viewer: Viewer): Shortcut[] {
  const { stage } = viewer;
  return [
    pressing('F', '#frame', 'Frame the selection, or all'),
    {
      keys: Object.keys(VIEWS),
      description: 'Front, side, top',
      run: ({ key }) => stage.rig.lookFrom(VIEWS[key]),
    },
    {
      keys: ['Arrows'],
      description: 'Orbit; with Shift, pan',
      run(event) {
        if (event.shiftKey) return stage.orbit.pan(...arrowDrag(event));
        const [right, up] = arrowStep(event, ORBIT_STEP);
        stage.orbit.rotateLeft(-right);
        stage.orbit.rotateUp(up);
      },
    },
    {
      keys: ['+', '−'],
      description: 'Zoom',
      run: ({ key }) => stage.orbit.dollyIn(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP),
    },
    {
      keys: ['C'],
      description: 'Orbit about what is in the middle',
      needs3d: true,
      run: () => orbitAbout(viewer, MIDDLE),
    },
    { ...pressing('5', '#orthographic', 'Orthographic or perspective'), needs3d: true },
    pressing('U', '#up-axis', 'Switch the up axis'),
  ];
}

function sceneShortcuts({ workspace, messages }: Viewer, toolbox: Toolbox): Shortcut[] {
  return [
    pressing('O', '#open', 'Open a model'),
    pressing('A', '#add', 'Add another model'),
    {
      keys: ['L'],
      description: 'Go to the outliner, or close it from there',
      run() {
        const outliner = find(document, '#outliner');
        const isThere = outliner.contains(document.activeElement);
        if (outliner.hidden || isThere) find(document, '#outliner-toggle').click();
        if (isThere) toolbox.focusView();
        else find(document, '[role=tree]').focus();
      },
    },
    {
      keys: ['X'],
      description: 'Hide or show the selection',
      run: () => workspace.selection && toggleShown(workspace, workspace.selection),
    },
    {
      keys: ['K'],
      description: 'Isolate the selection',
      run: () => workspace.selection && isolate(workspace, workspace.selection),
    },
    { keys: ['0'], description: 'Show all', run: () => showAll(workspace) },
    {
      keys: ['Esc'],
      description: 'Deselect, and dismiss messages',
      run() {
        workspace.select(null);
        messages.clear();
      },
    },
    pressing('?', '#help-button', 'This list'),
  ];
}
