import { shaderError } from 'boxwood-bvh/webgl';
import { QueryPool } from 'boxwood-bvh/worker';
import { ModelLoader } from './model/index.js';
import { mountOutliner } from './outliner/outliner.js';
import { UnitAndUpAxis } from './shell/unit-and-up-axis.js';
import { mountFileSettings } from './shell/file-settings.js';
import { followWorkspace } from './shell/follow-workspace.js';
import { keepFocus } from './shell/keep-focus.js';
import { mountKeyboard } from './shell/keyboard.js';
import { mountOpenControls } from './shell/open-controls.js';
import { Opener } from './shell/opener.js';
import { unavailableScripting, scripting } from './shell/scripting.js';
import { Toolbox } from './shell/toolbox.js';
import { mountViewControls } from './shell/view-controls.js';
import { Stage } from './stage/stage.js';
import { createTools } from './tools/tool-list.js';
import type { Viewer } from './viewer.js';
import { Jobs } from './widgets/jobs.js';
import { Legend } from './widgets/legend.js';
import { find } from './widgets/markup.js';
import { Messages } from './widgets/messages.js';
import { Units } from './widgets/units.js';
import { Workspace } from './workspace/workspace.js';

const NO_WEBGL2 =
  'Boxwood needs WebGL2, which this browser does not offer. ' +
  'Turn on hardware acceleration, or use a current Chrome, Edge, Firefox or Safari.';
const DEVICE_RESET =
  'The graphics device was reset. The view returns when the browser restores it.';

function start(stage: Stage, messages: Messages): void {
  const viewer: Viewer = {
    stage,
    messages,
    workspace: new Workspace(new ModelLoader(stage.renderer)),
    jobs: new Jobs(messages),
    pool: new QueryPool(),
    legend: new Legend(find(document, '#legend')),
    units: new Units(),
  };
  followWorkspace(viewer);
  const unitAndUpAxis = new UnitAndUpAxis(viewer);
  mountOutliner(viewer);
  mountViewControls(viewer, unitAndUpAxis);
  const toolbox = new Toolbox(viewer, createTools(viewer));
  const opener = new Opener(viewer, unitAndUpAxis);
  mountFileSettings(viewer, opener);
  keepFocus(toolbox);
  mountKeyboard(viewer, toolbox);
  mountOpenControls(viewer, opener, toolbox);
  window.boxwood = scripting(viewer, opener);

  new ResizeObserver(() => stage.refitAroundPanels()).observe(viewer.legend.element);
  stage.renderer.debug.onShaderError = (...failure) =>
    messages.error(shaderError(...failure), stage.renderer);
  stage.canvas.addEventListener('webglcontextlost', () => messages.notice(DEVICE_RESET, stage));
  stage.canvas.addEventListener('webglcontextrestored', () => messages.withdraw(stage));
}

const messages = new Messages();
const canvas = find<HTMLCanvasElement>(document, '#view');
const context = canvas.getContext('webgl2', { antialias: true, stencil: true });
if (context) {
  start(new Stage(canvas, context), messages);
} else {
  document.body.classList.add('unsupported');
  messages.error(NO_WEBGL2);
  window.boxwood = unavailableScripting(NO_WEBGL2);
}
