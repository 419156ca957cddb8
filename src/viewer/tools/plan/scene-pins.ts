import { PLAN_COLOURS } from 'boxwood-bvh/plan';
import { Dot } from '../../stage/marks.js';
import type { Viewer } from '../../viewer.js';
import { SceneLabels } from '../../stage/scene-labels.js';
import { find } from '../../widgets/markup.js';
import type { Notebook } from './notebook.js';

/** Each label is an element of the page. Where there would be more, the pins show without them. */
const MOST_LABELS = 200;

/** Shows the plan's pins and their text in the 3D view, in every tool, with a switch in its bar. */
export function showPinsInScene({ stage }: Viewer, notebook: Notebook): void {
  const forEver = new AbortController().signal;
  const colour = PLAN_COLOURS.annotations.pin;
  const dots = stage.addOverlay(new Dot(colour, 14), forEver);
  const labels = new SceneLabels(stage, forEver);

  const toggle = find(document, '#pins');

  function refresh(): void {
    const all = notebook.annotations.all().filter(({ type }) => type === 'pin');
    const pins = toggle.ariaPressed === 'true' ? all : [];
    toggle.hidden = all.length === 0;
    const labelled = pins.filter(({ text }) => text.trim() !== '');
    const shown = labelled.length > MOST_LABELS ? [] : labelled;
    dots.show(pins.map(({ points }) => points[0]));
    labels.show(shown.map(({ text, points }) => ({ text, point: points[0], colour })));
    stage.requestDraw();
  }

  notebook.on(['open', 'change'], refresh);
  toggle.onclick = () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== 'true');
    refresh();
  };
}
