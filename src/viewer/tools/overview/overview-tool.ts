import { crossCheckPanel } from '../../cross-check/cross-check-panel.js';
import type { Shading } from '../../stage/shading.js';
import type { Viewer } from '../../viewer.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import { selectAt } from '../../workspace/pick-at.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { modelRows, treeRows } from './overview-rows.js';
import markup from './panel.html?raw';

/** The figures of the open models and their trees, and how the models are shaded. */
export function overviewTool(viewer: Viewer): ToolBehaviour {
  const crossCheck = crossCheckPanel(viewer);
  return { activate: (signal) => activate(viewer, crossCheck, signal) };
}

function activate(viewer: Viewer, crossCheck: HTMLElement, signal: AbortSignal): ActiveTool {
  const { stage, workspace, units } = viewer;
  const panel = fromMarkup(markup);
  panel.append(crossCheck);

  for (const option of panel.querySelectorAll<HTMLInputElement>('[name=shading]')) {
    option.checked = option.value === stage.shading;
    option.onchange = () => {
      stage.shading = option.value as Shading;
      stage.requestDraw();
    };
  }

  const model = new Readout(find(panel, '.model'));
  const tree = new Readout(find(panel, '.tree'));
  const refresh = (): void => {
    model.show(modelRows(workspace, units));
    tree.show(treeRows(workspace.models));
  };
  workspace.on(['models', 'trees', 'layout'], refresh, signal);
  units.on('change', refresh, signal);
  refresh();

  return { panel, click: (pointer) => selectAt(viewer, pointer) };
}
