import { PlanCamera, Projection, scaleBarFigures } from 'boxwood-bvh/plan';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { roundLength } from '../../src/plan/drawing/scale-bar.js';

test('zooming holds the point under the pointer, on a site far from zero and at the limits', () => {
  const camera = new PlanCamera(800, 600);
  camera.extent = { minX: 500000, minY: 5000000, maxX: 500040, maxY: 5000010 };
  camera.fit(camera.extent);
  expect(camera.toScreen([500000, 5000010])).toEqual([0, 200]);
  const held = camera.toPlan([130, 350]);
  for (const factor of [3, 1e30, 1e-60]) {
    camera.zoomAt(factor, [130, 350]);
    const [x, y] = camera.toScreen(held);
    expect(Math.hypot(x - 130, y - 350)).toBeLessThan(0.01);
  }
  expect(camera.scale).toBe(600 / 40 / 64);
});

test('a model without extent can be framed', () => {
  const camera = new PlanCamera(800, 600);
  camera.extent = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  camera.fit(camera.extent);
  expect(camera.toScreen([0, 0])).toEqual([400, 300]);
});

test.each(['y', 'z'])('no view is mirrored or upside down with %s up', (up) => {
  const upward = up === 'y' ? [0, 1, 0] : [0, 0, 1];
  for (const view of ['top', 'front', 'side']) {
    const projection = new Projection(view, up);
    const [right, top] = [
      [1, 0],
      [0, 1],
    ].map((place) => new Vector3(...projection.toWorld(place, 0)));
    expect(right.cross(top).dot(new Vector3(...projection.toward))).toBe(1);
    expect(view === 'top' ? projection.toward : top.toArray()).toEqual(upward);
    const point = [500000.1, -5000000.2, 12.3];
    expect(projection.toWorld(projection.toPlan(point), projection.heightOf(point))).toEqual(point);
  }
});

test('the scale bar is as long as it says', () => {
  expect([0.0999, 0.1, 0.3, 1000, 4999].map(roundLength)).toEqual([0.05, 0.1, 0.2, 1000, 2000]);
  const camera = Object.assign(new PlanCamera(800, 600), { scale: 37 });
  const [, { lines }, { text }] = scaleBarFigures(camera, (length) => `${length} m`);
  expect([text, lines[0].at(-1)[0] - lines[0][0][0]]).toEqual(['2 m', 74]);
});

test('a camera that was framed while it had no size recovers', () => {
  const camera = new PlanCamera(0, 0);
  camera.extent = { minX: 0, minY: 0, maxX: 6, maxY: 4 };
  camera.fit(camera.extent);
  camera.zoomAt(2);
  expect(camera.center).toEqual([3, 2]);
});
