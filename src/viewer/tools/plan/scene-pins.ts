import { PLAN_COLOURS } from 'boxwood-bvh/plan';
import { Dot } from '../../stage/marks.js';
import type { Viewer } from '../../viewer.js';
import { SceneLabels } from '../../stage/scene-labels.js';
import { find } from '../../widgets/markup.js';
import type { ModelAnnotations } from './model-annotations.js';

/** Each label is an element of the page. Where there would be more, the pins show without them. */
const MAX_LABELS = 200;

/** Shows the plan's pins and their text in the 3D view, in every tool, with a switch in its bar. */
export function showPinsInScene({ stage }: Viewer, modelAnnotations: ModelAnnotations): void {
  const forEver = new AbortController().signal;
  const colour = PLAN_COLOURS.annotations.pin;
  const dots = stage.addOverlay(new Dot(colour, 14), forEver);
  const labels = new SceneLabels(stage, forEver);

  const toggle = find(document, '#pins');

  function refresh(): void {
    const all = modelAnnotations.annotations.all().filter(({ type }) => type === 'pin');
    const pins = toggle.ariaPressed === 'true' ? all : [];
    toggle.hidden = all.length === 0;
    const labelled = pins.filter(({ text }) => text.trim() !== '');
    const shown = labelled.length > MAX_LABELS ? [] : labelled;
    dots.show(pins.map(({ points }) => points[0]));
    labels.show(shown.map(({ text, points }) => ({ text, point: points[0], colour })));
    stage.requestDraw();
  }

  modelAnnotations.on(['open', 'change'], refresh);
  toggle.onclick = () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== 'true');
    refresh();
  };
}
