import { TraversalHeatmap, type HeatMetric, type HeatScale } from 'boxwood-bvh/webgl';
import type { Viewer } from '../../viewer.js';
import { createControls } from '../../widgets/controls.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { TracedView } from '../traced-view.js';
import { fitScale, METRIC_TITLES } from './heat-scale.js';
import { MeanCounts } from './mean-counts.js';
import markup from './panel.html?raw';
import { CountsBySplit } from './counts-by-split.js';
import { treeControls } from './tree-controls.js';

/** The user's choices, which are kept while another tool is active. */
interface Choice {
  metric: HeatMetric;
  level: number;
}

/** Colours each pixel by the work that the shader does for its ray. */
export function heatmapTool(viewer: Viewer): ToolBehaviour {
  const choice: Choice = { metric: 'nodes', level: 0 };
  return { activate: (signal) => activate(viewer, choice, signal) };
}

function activate(viewer: Viewer, choice: Choice, signal: AbortSignal): ActiveTool {
  const { stage, workspace, legend } = viewer;
  const panel = fromMarkup(markup);
  const viewCounts = new CountsBySplit(viewer, signal);
  const means = new MeanCounts(viewer, viewCounts, find(panel, '.means'), signal);
  // The scale is kept when the view changes. After a change of split it covers both splits, so that
  // their colours can be compared.
  const scales = new Map<HeatMetric, HeatScale>();

  function scaleFor(heatmap: TraversalHeatmap): HeatScale {
    const { metric } = choice;
    const scale =
      scales.get(metric) ??
      fitScale(metric, [viewCounts.of(heatmap), ...viewCounts.others.values()]);
    scales.set(metric, scale);
    // No count is below 0, and no leaf is shallower than 1.
    const clamps = { min: scale.min > 1, max: true };
    legend.show({ title: METRIC_TITLES[metric], ...scale, clamps });
    return scale;
  }

  function refit(): void {
    scales.clear();
    legend.hide();
    stage.requestDraw();
  }

  const gui = createControls(find(panel, '.colours'), signal);
  const metrics = Object.entries(METRIC_TITLES).map(([metric, title]) => [title, metric] as const);
  gui.add(choice, 'metric', Object.fromEntries(metrics) as Record<string, HeatMetric>).name('Show');
  gui.add({ refit }, 'refit').name('Fit the scale to this view');
  gui.onChange(() => stage.requestDraw());
  treeControls(viewer, find(panel, '.tree'), choice, signal);
  workspace.on(['models', 'trees'], refit, signal);

  new TracedView(
    viewer,
    {
      create() {
        viewCounts.start();
        return new TraversalHeatmap(stage.renderer, workspace.tree, stage.camera);
      },
      configure: (heatmap) => (heatmap.cut = workspace.cut),
      present: (heatmap) => !heatmap.isCompiling && heatmap.present(scaleFor(heatmap)),
      report: (heatmap) => means.follow(heatmap),
      retire: (heatmap) => viewCounts.keep(heatmap),
    },
    signal,
  );
  return { panel };
}
