import type { Viewer } from '../../viewer.js';
import { isWithin } from '../../workspace/lineage.js';
import type { ToolBehaviour } from '../tool.js';
import { MeasureSession, type MeasureLog } from './measure-session.js';

/** Distances, angles, radii and clearances. They follow parts that are moved. */
export function measureTool(viewer: Viewer): ToolBehaviour {
  const { workspace } = viewer;
  const log: MeasureLog = { kind: 'Distance', history: [[]] };
  // Measurements go when their model is closed, and stay when another is added.
  workspace.on('models', () => {
    const { history } = log;
    const kept = history[history.length - 1].filter(({ anchors }) =>
      anchors.every(({ part }) => isWithin(part, workspace.root)),
    );
    log.history = [kept];
  });
  return { activate: (signal) => new MeasureSession(viewer, log, signal) };
}
