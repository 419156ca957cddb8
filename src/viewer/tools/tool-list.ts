import { heatmapTool } from './heatmap/heatmap-tool.js';
import { moveTool } from './move/move-tool.js';
import { overviewTool } from './overview/overview-tool.js';
import { pathTraceTool } from './path-trace/path-trace-tool.js';
import { pickTool } from './pick/pick-tool.js';
import { probeTool } from './probe/probe-tool.js';
import type { ToolFactory } from './tool.js';

/** Tabs and tool bars follow this order. The first tool is active at the start. */
export const TOOLS: ToolFactory[] = [
  overviewTool,
  pickTool,
  probeTool,
  moveTool,
  heatmapTool,
  pathTraceTool,
];
