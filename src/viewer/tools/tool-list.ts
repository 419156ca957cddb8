import type { Viewer } from '../viewer.js';
import { clashesTool } from './clashes/clashes-tool.js';
import { deviationTool } from './deviation/deviation-tool.js';
import { healthTool } from './health/health-tool.js';
import { heatmapTool } from './heatmap/heatmap-tool.js';
import { measureTool } from './measure/measure-tool.js';
import { activateMove } from './move/move-tool.js';
import { overviewTool } from './overview/overview-tool.js';
import { pathTraceTool } from './path-trace/path-trace-tool.js';
import { pickTool } from './pick/pick-tool.js';
import { planTool } from './plan/plan-tool.js';
import { probeTool } from './probe/probe-tool.js';
import { activateSection } from './section/section-tool.js';
import { thicknessTool } from './thickness/thickness-tool.js';
import type { Tool } from './tool.js';

/**
 * Tabs and tool bars follow this order, and the first tool is active at the start. A tool that
 * keeps something while it is inactive is made by a function, and keeps it in that closure.
 */
export function createTools(viewer: Viewer): Tool[] {
  return [
    { name: 'Overview', mode: 'Inspect', key: 'I', ...overviewTool(viewer) },
    { name: 'Pick', mode: 'Inspect', key: 'P', ...pickTool(viewer) },
    { name: 'Probe', mode: 'Inspect', key: 'B', ...probeTool(viewer) },
    { name: 'Move', mode: 'Inspect', key: 'V', activate: activateMove },
    { name: 'Section', mode: 'Inspect', key: 'S', activate: activateSection },
    { name: 'Measure', mode: 'Inspect', key: 'M', ...measureTool(viewer) },
    { name: 'Thickness', mode: 'Inspect', key: 'W', ...thicknessTool(viewer) },
    { name: 'Deviation', mode: 'Inspect', key: 'D', ...deviationTool(viewer) },
    { name: 'Health', mode: 'Inspect', key: 'E', ...healthTool(viewer) },
    { name: 'Clashes', mode: 'Inspect', key: 'Q', ...clashesTool(viewer) },
    { name: 'Heatmap', mode: 'Heatmap', key: 'H', ...heatmapTool(viewer) },
    { name: 'Path trace', mode: 'Path trace', key: 'T', ...pathTraceTool(viewer) },
    { name: 'Plan', mode: 'Plan', key: 'N', ...planTool(viewer) },
  ];
}
