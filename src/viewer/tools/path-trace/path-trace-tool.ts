import type { PathTracer } from 'boxwood-bvh/webgl';
import { NeutralToneMapping, Vector3 } from 'three';
import type { Viewer } from '../../viewer.js';
import { formatCount } from '../../widgets/format-number.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout, type ReadoutRow } from '../../widgets/readout.js';
import { pickAt } from '../../workspace/pick-at.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { TracedView } from '../traced-view.js';
import { meterExposure } from './meter-exposure.js';
import markup from './panel.html?raw';
import { PhotoSetup } from './photo-setup.js';
import { pictureControls } from './picture-controls.js';
import { ENVIRONMENT_EXTENSIONS, readEnvironment } from './read-environment.js';
import { setupControls, type Grading } from './setup-controls.js';

/** A progressive, physically based picture of the models. */
export function pathTraceTool(viewer: Viewer): ToolBehaviour {
  const grading: Grading = { exposure: 0, toneMapping: NeutralToneMapping };
  const setup = PhotoSetup.of(viewer);
  return {
    files: {
      extensions: ENVIRONMENT_EXTENSIONS,
      open: async (file) => setup.setEnvironment(await readEnvironment(file)),
    },
    activate: (signal) => activate(viewer, setup, grading, signal),
  };
}

function activate(
  viewer: Viewer,
  setup: PhotoSetup,
  grading: Grading,
  signal: AbortSignal,
): ActiveTool {
  const { stage, workspace, units } = viewer;
  const panel = fromMarkup(markup);
  const readout = new Readout(find(panel, '.progress'));
  const [pause, studio] = [find(panel, '.pause'), find(panel, '.studio')];
  let reported = '';

  function report({ samples, progress, settings }: PathTracer): void {
    const rows: (ReadoutRow | false)[] = [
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
    const before = grading.exposure;
    setup.isMetered = true;
    // It fails only when the tracer is replaced, and the next one then meters again.
    const exposure = await meterExposure(tracer).catch(() => null);
    if (exposure === null) setup.isMetered = false;
    else if (exposure !== before && grading.exposure === before) regrade({ exposure });
  }

  const regrade = setupControls(viewer, panel, grading, signal);
  setup.paused = false;
  const view = new TracedView(
    viewer,
    {
      create: () => setup.createTracer(),
      configure: (tracer) => setup.configure(tracer),
      present: (tracer) => tracer.present(),
      report(tracer) {
        if (!setup.isMetered) void meter(tracer);
        report(tracer);
      },
    },
    signal,
  );
  workspace.on('layout', () => view.tracer?.update(), signal);
  pictureControls(viewer, panel, view, signal);
  studio.onclick = () => setup.setEnvironment(null);
  pause.onclick = () => {
    setup.paused = !setup.paused;
    stage.requestDraw();
  };

  return {
    panel,
    click(pointer) {
      const hit = pickAt(viewer, pointer);
      if (hit) setup.focus = new Vector3(...hit.point);
      stage.requestDraw();
    },
  };
}
