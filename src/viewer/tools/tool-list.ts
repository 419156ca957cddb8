import { deviationTool } from './deviation/deviation-tool.js';
import { healthTool } from './health/health-tool.js';
import { heatmapTool } from './heatmap/heatmap-tool.js';
import { measureTool } from './measure/measure-tool.js';
import { moveTool } from './move/move-tool.js';
import { overviewTool } from './overview/overview-tool.js';
import { pathTraceTool } from './path-trace/path-trace-tool.js';
import { pickTool } from './pick/pick-tool.js';
import { planTool } from './plan/plan-tool.js';
import { probeTool } from './probe/probe-tool.js';
import { sectionTool } from './section/section-tool.js';
import { thicknessTool } from './thickness/thickness-tool.js';
import type { ToolFactory } from './tool.js';

/** Tabs and tool bars follow this order. The first tool is active at the start. */
export const TOOLS: ToolFactory[] = [
  overviewTool,
  pickTool,
  probeTool,
  moveTool,
  sectionTool,
  measureTool,
  thicknessTool,
  deviationTool,
  healthTool,
  heatmapTool,
  pathTraceTool,
  planTool,
];
