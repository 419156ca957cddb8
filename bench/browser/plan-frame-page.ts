import {
  AnnotationLayer,
  AnnotationSet,
  paintFigures,
  PlanCamera,
  Projection,
  rectCorners,
  textMeasurer,
  type Annotation,
} from 'boxwood-bvh/plan';
import { leastTimes } from '../timing.js';
import { scatter, VIEW } from '../plan/scatter.js';

export interface FrameCost {
  /** Annotations that a frame draws, on average. */
  drawn: number;
  /** Milliseconds to cull and lay out, and for the whole frame with its pixels. */
  layout: number;
  whole: number;
}

const PIXELS_PER_UNIT = 8;
const FRAMES = 20;
const ROUNDS = 7;
const CORNERS = { pin: [0], dimension: [0, 2], rectangle: [0, 1, 2, 3] };
const TYPES = ['pin', 'pin', 'dimension', 'rectangle'] as const;

function annotationsOf(count: number): Annotation[] {
  return scatter(count).map((rect, id) => {
    const type = TYPES[id % TYPES.length];
    const points = CORNERS[type].map((at): Annotation['points'][0] => [
      ...rectCorners(rect)[at],
      0,
    ]);
    return { id: String(id), type, axis: 'z', points, text: `Note ${id % 1000}` };
  });
}

/** The cost of a frame of the vector layer while it pans, among each count of annotations. */
export function timeFrames(counts: number[]): FrameCost[] {
  const camera = new PlanCamera(VIEW.width * PIXELS_PER_UNIT, VIEW.height * PIXELS_PER_UNIT);
  camera.scale = PIXELS_PER_UNIT;
  const context = new OffscreenCanvas(camera.width, camera.height).getContext('2d', {
    willReadFrequently: true,
  })!;
  const options = {
    measureText: textMeasurer(context),
    formatLength: (length: number) => length.toFixed(1),
  };
  const layers = counts.map((count) => {
    const annotations = new AnnotationSet();
    annotations.put(annotationsOf(count));
    return new AnnotationLayer(annotations, new Projection('top', 'z'), options);
  });

  const pan = (draw: () => unknown) => (): void => {
    for (let frame = 0; frame < FRAMES; frame++) {
      camera.center = [2 * frame - FRAMES, frame];
      draw();
    }
  };
  const paint = (layer: AnnotationLayer): void => {
    context.clearRect(0, 0, camera.width, camera.height);
    paintFigures(context, layer.figures(camera));
    // Drawing is deferred until a pixel is needed.
    context.getImageData(0, 0, 1, 1);
  };
  const layout = leastTimes(
    layers.map((layer) => pan(() => layer.figures(camera))),
    ROUNDS,
  );
  const whole = leastTimes(
    layers.map((layer) => pan(() => paint(layer))),
    ROUNDS,
  );
  return layers.map((layer, at) => {
    let drawn = 0;
    pan(() => (drawn += layer.visible(camera).length))();
    return { drawn: drawn / FRAMES, layout: layout[at] / FRAMES, whole: whole[at] / FRAMES };
  });
}
