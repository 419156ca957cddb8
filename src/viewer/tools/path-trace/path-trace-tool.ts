import type { PathTracer } from 'boxwood-bvh/webgl';
import { Vector3 } from 'three';
import type { Viewer } from '../../viewer.js';
import { formatCount } from '../../../text/format-number.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout, type ReadoutRow } from '../../widgets/readout.js';
import { pickAt } from '../../workspace/pick-at.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { TracedView } from '../traced-view.js';
import markup from './panel.html?raw';
import { RenderSetup } from './render-setup.js';
import { pictureControls } from './picture-controls.js';
import { PictureSaver } from './picture-saver.js';
import { ENVIRONMENT_EXTENSIONS, readEnvironment } from './read-environment.js';
import { setupControls } from './setup-controls.js';

/** A progressive, physically based picture of the models. */
export function pathTraceTool(viewer: Viewer): ToolBehaviour {
  const saver = new PictureSaver(viewer);
  const setup = RenderSetup.of(viewer);
  return {
    files: {
      extensions: ENVIRONMENT_EXTENSIONS,
      open: async (file) => setup.setEnvironment(await readEnvironment(file)),
    },
    activate: (signal) => activate(viewer, setup, saver, signal),
  };
}

function activate(
  viewer: Viewer,
  setup: RenderSetup,
  saver: PictureSaver,
  signal: AbortSignal,
): ActiveTool {
  const { stage, workspace, units } = viewer;
  const panel = fromMarkup(markup);
  const readout = new Readout(find(panel, '.progress'));
  const [pause, studio] = [find(panel, '.pause'), find(panel, '.studio')];
  let reported = '';

  function report({ samples, progress, settings }: PathTracer): void {
    const rows: ReadoutRow[] = [
      ['Samples', `${formatCount(samples)} of ${formatCount(settings.targetSamples)}`],
      ['Environment', setup.environmentName ?? 'Studio'],
      settings.aperture > 0 && ['Focus distance', units.length(settings.focusDistance)],
    ];
    // Repainting the page in every frame would take GPU time from the tracer.
    const state = JSON.stringify([rows, progress.toFixed(2), setup.paused]);
    if (state === reported) return;
    reported = state;
    readout.show(rows);
    find<HTMLProgressElement>(panel, 'progress').value = progress;
    pause.textContent = setup.paused ? 'Resume' : 'Pause';
    studio.hidden = setup.environmentName === undefined;
  }

  async function meter(tracer: PathTracer): Promise<void> {
    if ((await setup.meter(tracer)) && !signal.aborted) showExposure();
  }

  function focusOn(focus: RenderSetup['focus']): void {
    setup.focus = focus;
    stage.requestDraw();
  }

  const showExposure = setupControls(viewer, panel, signal);
  setup.paused = false;
  const view = new TracedView(
    viewer,
    {
      create: () => setup.createTracer(),
      configure: (tracer) => setup.configure(tracer),
      present: (tracer) => tracer.present(),
      report(tracer) {
        if (!tracer.isCompiling) void meter(tracer);
        report(tracer);
      },
    },
    signal,
  );
  workspace.on('layout', () => view.tracer?.update(), signal);
  pictureControls(viewer, panel, saver, signal);
  studio.onclick = () => setup.setEnvironment(null);
  pause.onclick = () => {
    setup.paused = !setup.paused;
    stage.requestDraw();
  };

  return {
    panel,
    click(pointer) {
      const hit = pickAt(viewer, pointer);
      if (!hit) return;
      const { instance, primitive } = workspace.tree.locate(hit.id);
      const { model } = workspace.describe(instance, primitive);
      const before = setup.focus;
      focusOn({ point: new Vector3(...hit.point), model });
      return () => focusOn(before);
    },
  };
}
