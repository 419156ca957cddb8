import type { Viewer } from '../../viewer.js';
import { isWithin } from '../../workspace/lineage.js';
import type { Tool } from '../tool.js';
import { MeasureSession, type Notebook } from './measure-session.js';

/** Distances, angles, radii and clearances. They follow parts that are moved. */
export function measureTool(viewer: Viewer): Tool {
  const { workspace } = viewer;
  const notebook: Notebook = { kind: 'Distance', history: [[]] };
  // Measurements go when their model is closed, and stay when another is added.
  workspace.on('models', () => {
    const { history } = notebook;
    const kept = history[history.length - 1].filter(({ anchors }) =>
      anchors.every(({ part }) => isWithin(part, workspace.root)),
    );
    notebook.history = [kept];
  });
  return {
    name: 'Measure',
    mode: 'Inspect',
    key: 'm',
    hint: 'Points snap to a vertex, an edge or a face.',
    activate: (signal) => new MeasureSession(viewer, notebook, signal),
  };
}
