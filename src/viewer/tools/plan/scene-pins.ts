import { ANNOTATION_COLOURS } from 'boxwood-bvh/plan';
import { Dot } from '../../stage/marks.js';
import type { Viewer } from '../../viewer.js';
import { SceneLabels } from '../../stage/scene-labels.js';
import type { Notebook } from './notebook.js';

/** Each label is an element of the page. Where there would be more, the pins show without them. */
const MOST_LABELS = 200;

/** Shows the plan's pins and their text in the 3D view, in every tool. */
export function showPinsInScene({ stage }: Viewer, notebook: Notebook): void {
  const forEver = new AbortController().signal;
  const colour = ANNOTATION_COLOURS.pin;
  const dots = stage.addOverlay(new Dot(colour, 14), forEver);
  const labels = new SceneLabels(stage, forEver);

  notebook.on(['open', 'change'], () => {
    const pins = notebook.annotations.all().filter(({ type }) => type === 'pin');
    const labelled = pins.filter(({ text }) => text.trim() !== '');
    const shown = labelled.length > MOST_LABELS ? [] : labelled;
    dots.show(pins.map(({ points }) => points[0]));
    labels.show(shown.map(({ text, points }) => ({ text, point: points[0], colour })));
    stage.requestDraw();
  });
}
