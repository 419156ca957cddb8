import {
  AnnotationLayer,
  AnnotationSet,
  figuresToSvg,
  PlanCamera,
  Projection,
  rectAround,
  rectsMeet,
} from 'boxwood-bvh/plan';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const SEED = 11;
const measureText = (text) => 7 * text.length;

function layerOf(annotations) {
  const set = new AnnotationSet();
  const layer = new AnnotationLayer(set, new Projection('top', 'z'), {
    measureText,
    formatLength: String,
  });
  set.put(annotations.map((fields, id) => ({ id: String(id), axis: 'z', text: '', ...fields })));
  return { set, layer };
}

function shapeOf(type, x, y, size = 0, degrees = 0) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => size * part((degrees * Math.PI) / 180));
  const offsets = {
    pin: [[0, 0]],
    dimension: [
      [0, 0],
      [1, 0],
    ],
    rectangle: [
      [0, 0],
      [1, 0],
      [1, 0.3],
      [0, 0.3],
    ],
  };
  return {
    type,
    points: offsets[type].map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos, 0]),
  };
}

/** Whether a figure's ink may fall in a window: points along its lines, with the pen's width. */
function inks(figure, [left, top, right, bottom]) {
  const isIn = ([x, y], reach) =>
    x > left - reach && x < right + reach && y > top - reach && y < bottom + reach;
  const pen = (figure.width ?? 1) / 2;
  if (figure.type === 'text') return false;
  if (figure.type === 'disc') return isIn(figure.center, figure.radius + pen);
  const along = (a, b) =>
    Array.from({ length: 17 }, (_, step) => a.map((at, axis) => at + ((b[axis] - at) * step) / 16));
  return figure.lines.some((line) =>
    line.some((to, at) => along(line.at(at - 1), to).some((point) => isIn(point, pen))),
  );
}

test(`culling keeps all that a linear scan finds ink of, and nothing far away (seed ${SEED})`, () => {
  const coordinate = fc.integer({ min: -900, max: 900 });
  const annotation = fc
    .tuple(
      fc.constantFrom('pin', 'dimension', 'rectangle'),
      coordinate,
      coordinate,
      fc.constantFrom(2, 60, 900),
      fc.nat(359),
      fc.nat(60),
    )
    .map(([type, x, y, size, angle, words]) => ({
      ...shapeOf(type, x, y, size, angle),
      text: 'a note '.repeat(words),
    }));
  const views = fc.record({
    center: fc.tuple(coordinate, coordinate),
    scale: fc.constantFrom(0.3, 1, 2.5),
  });
  let [inked, culled] = [0, 0];
  const holds = (annotations, view) => {
    const { set, layer } = layerOf(annotations);
    const kept = new Set(layer.visible(Object.assign(new PlanCamera(400, 300), view)));
    // A screen so large that it culls nothing, with the small one in its middle.
    const wide = Object.assign(new PlanCamera(40400, 40300), view);
    for (const each of set.all()) {
      const figures = layerOf([each]).layer.figures(wide);
      if (figures.some((figure) => inks(figure, [20000, 20000, 20400, 20300]))) {
        inked++;
        expect(kept.has(each)).toBe(true);
      }
      const gaps = [0, 1].flatMap((axis) =>
        [1, -1].map((sign) =>
          Math.min(...each.points.map((point) => sign * (point[axis] - view.center[axis]))),
        ),
      );
      if (Math.max(...gaps) * view.scale > 450) {
        culled++;
        expect(kept.has(each)).toBe(false);
      }
    }
  };
  fc.assert(fc.property(fc.array(annotation, { minLength: 30, maxLength: 60 }), views, holds), {
    seed: SEED,
    numRuns: 60,
  });
  expect(Math.min(inked, culled)).toBeGreaterThan(200);
});

test('a turned rectangle is picked by its own edges, not by the box around it', () => {
  const { set, layer } = layerOf([
    shapeOf('rectangle', 0, 0, 100, 45),
    { ...shapeOf('pin', -80, 0), text: 'Drain' },
  ]);
  const [rectangle, pin] = set.all();
  const camera = new PlanCamera(400, 400);
  const at = (x, y) => camera.toScreen([x, y]);
  expect(
    [at(30, 31), at(60, 10), at(20, 40), at(-50, 0)].map((pixel) => layer.at(camera, pixel, 4)),
  ).toEqual([rectangle, undefined, undefined, pin]);
  expect([at(20, 40), at(60, 10)].map((pixel) => layer.around(camera, pixel))).toEqual([
    [rectangle],
    [],
  ]);
  expect(layer.within(camera, { minX: 250, minY: 180, maxX: 300, maxY: 200 })).toEqual([]);
  expect(layer.within(camera, { minX: 100, minY: 180, maxX: 300, maxY: 200 })).toEqual([
    rectangle,
    pin,
  ]);
});

test('the layer follows edits, and shows only pins from other views', () => {
  const { set, layer } = layerOf([
    { ...shapeOf('pin', 0, 0), axis: 'x' },
    { ...shapeOf('dimension', 0, 0, 5, 0), axis: 'x' },
  ]);
  const camera = new PlanCamera(400, 400);
  const [pin] = set.all();
  expect(layer.visible(camera)).toEqual([pin]);
  set.put([{ ...pin, points: [[-5000, 0, 0]] }]);
  expect(layer.visible(camera)).toEqual([]);
  set.undo();
  expect(layer.visible(camera)).toEqual([pin]);
});

test('text stays text in SVG', () => {
  const { layer } = layerOf([{ ...shapeOf('pin', 0, 0), text: '</text><a b="&">\u0000\ud800🚧' }]);
  const svg = figuresToSvg(layer.figures(new PlanCamera(400, 400)), { width: 400, height: 400 });
  expect(svg).toContain('>&#60;/text&#62;&#60;a b=&#34;&#38;&#34;&#62;\ufffd\ufffd🚧</text>');
});

test('labels keep clear of each other and of pins, and are picked where they are drawn', () => {
  const places = Array.from({ length: 12 }, (_, at) => [70 * (at % 4) - 100, 45 * (at >> 2)]);
  const { set, layer } = layerOf(
    places.map(([x, y], at) => ({ ...shapeOf('pin', x, y), text: `N${at} ${'long '.repeat(14)}` })),
  );
  const camera = new PlanCamera(900, 600);
  const labelsIn = (figures) =>
    figures.flatMap(({ fill, type, lines }, at) =>
      type === 'path' && fill === '#ffffff'
        ? [{ rect: rectAround(lines[0]), id: figures[at + 1].text.match(/\d+/)[0] }]
        : [],
    );

  const labels = labelsIn(layer.figures(camera));
  const pins = places.map((place) => rectAround([camera.toScreen(place)]));
  expect(labels.length).toBeGreaterThan(4);
  for (const { rect, id } of labels) {
    const met = [...labels.map((label) => label.rect), ...pins].filter((it) => rectsMeet(it, rect));
    expect(met).toEqual([rect]);
    expect(layer.at(camera, [rect.minX + 2, rect.minY + 2], 0)).toBe(set.get(id));
  }

  // A label that had no room shows when its pin is selected, and all do in a closer view.
  const { id } = set.all().find((pin) => labels.every((label) => label.id !== pin.id));
  const selected = labelsIn(layer.figures(camera, { selected: new Set([id]) }));
  expect(selected.map((label) => label.id)).toContain(id);
  const closer = Object.assign(new PlanCamera(2000, 1400), { scale: 4 });
  expect(labelsIn(layer.figures(closer))).toHaveLength(12);
});
