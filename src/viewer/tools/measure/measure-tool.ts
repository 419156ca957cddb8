import type { Viewer } from '../../viewer.js';
import { isWithin } from '../../workspace/ancestors.js';
import type { ToolBehaviour } from '../tool.js';
import type { Anchor } from './anchor.js';
import { keepInHistory, type MeasureLog } from './measure-log.js';
import { MeasureSession } from './measure-session.js';

/** Distances, angles, radii and clearances. They follow parts that are moved. */
export function measureTool(viewer: Viewer): ToolBehaviour {
  const { workspace } = viewer;
  const log: MeasureLog = { kind: 'Distance', history: [[]], picked: [] };
  const isOpen = ({ part }: Anchor): boolean => isWithin(part, workspace.root);
  workspace.on('close', () => {
    if (!log.picked.every(isOpen)) log.picked = [];
    keepInHistory(log, ({ anchors }) => anchors.every(isOpen));
  });
  return { activate: (signal) => new MeasureSession(viewer, log, signal) };
}
