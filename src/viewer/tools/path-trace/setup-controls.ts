import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  LinearToneMapping,
  NeutralToneMapping,
  type ToneMapping,
} from 'three';
import type { Viewer } from '../../viewer.js';
import { createControls } from '../../widgets/controls.js';
import { find } from '../../widgets/markup.js';
import { RenderSetup } from './render-setup.js';

const TONE_MAPPINGS: Record<string, ToneMapping> = {
  Neutral: NeutralToneMapping,
  AgX: AgXToneMapping,
  ACES: ACESFilmicToneMapping,
  None: LinearToneMapping,
};

/**
 * The sliders and switches of the panel. The renderer has the grading until `signal` aborts.
 * @returns A function to call when the exposure has been metered.
 */
export function setupControls(viewer: Viewer, panel: HTMLElement, signal: AbortSignal): () => void {
  const { renderer } = viewer.stage;
  const setup = RenderSetup.of(viewer);
  const { tracing, choices, grading } = setup;
  const automatic = find(panel, '.automatic');
  const { toneMapping, toneMappingExposure } = renderer;
  signal.addEventListener('abort', () =>
    Object.assign(renderer, { toneMapping, toneMappingExposure }),
  );

  function apply(): void {
    renderer.toneMapping = grading.toneMapping;
    renderer.toneMappingExposure = 2 ** grading.exposure;
    automatic.hidden = !setup.isExposureManual;
    viewer.stage.requestDraw();
  }

  const [quality, light, camera] = ['.quality', '.light', '.camera'].map((group) =>
    createControls(find(panel, group), signal).onChange(apply),
  );
  quality.add(tracing, 'targetSamples', 1, 4096, 1).name('Target samples');
  quality.add(tracing, 'bounces', 1, 32, 1).name('Bounces');
  quality.add(tracing, 'denoise').name('Denoise');
  light.add(choices, 'intensity', 0, 4, 0.01).name('Intensity');
  light.add(choices, 'rotation', -180, 180, 1).name('Rotation');
  light.add(tracing, 'showEnvironment').name('Backdrop');
  light.add(tracing, 'ground').name('Ground');
  const exposure = camera.add(grading, 'exposure', -20, 8, 0.1).name('Exposure');
  camera.add(grading, 'toneMapping', TONE_MAPPINGS).name('Tone mapping');
  camera.add(choices, 'blur', 0, 10, 0.1).name('Lens blur');
  exposure.onChange(() => {
    setup.isExposureManual = true;
    apply();
  });
  find(panel, '.camera').append(automatic);
  automatic.onclick = () => {
    setup.isExposureManual = false;
    setup.resetMetering();
    apply();
  };
  apply();
  return () => {
    exposure.updateDisplay();
    apply();
  };
}
