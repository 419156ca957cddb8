import { section } from 'boxwood-bvh/analysis';
import { outlineCorners, Outlines, Projection } from 'boxwood-bvh/plan';
import { SceneIndex } from 'boxwood-bvh/three';
import { BufferGeometry, Line, Points, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { house } from '../../scripts/samples/house.js';
import { snapAt } from '../../src/viewer/tools/measure/snap.js';
import { block } from '../analysis/solids.js';
import { fixtureMesh, meshOfFaces, pointerAt, viewerOf } from './stand-in-viewer.js';

const near = (point, decimals = 5) => point.map((at) => expect.closeTo(at, decimals));
const MISSES = [
  [0, 0],
  [2, 2],
  [-2, -2],
];

/** Where clicks all round a circle about the z axis land, as radius and height. */
function clicksAround(viewer, radius, z, options) {
  return Array.from({ length: 52 }, (_, step) => (7 * step * Math.PI) / 180).flatMap((angle) =>
    MISSES.map((miss) => {
      const aim = [radius * Math.cos(angle), radius * Math.sin(angle), z];
      const { point } = snapAt(viewer, pointerAt(viewer, aim, miss), options);
      return [Math.hypot(point[0], point[1]), point[2]];
    }),
  );
}

describe('Measure', () => {
  test.each([20, 35, 60, 90])('keeps to the top rim of a hole, from %i° above', (elevation) => {
    const viewer = viewerOf(fixtureMesh('plate.stl'));
    viewer.stage.rig.lookFrom({ azimuth: 28, elevation });
    if (elevation === 90) viewer.stage.rig.setOrthographic(true);
    const clicks = clicksAround(viewer, 6, 5, { isOnArc: true });
    expect(clicks).toEqual(clicks.map(() => near([6, 5])));
  });

  test('takes points of a cut bore that lie on its true circle', () => {
    const viewer = viewerOf(fixtureMesh('pipe.stl'));
    viewer.workspace.setCut({ point: [0, 0, 12], normal: [0, 0, 1] });
    viewer.stage.rig.lookFrom({ azimuth: 0, elevation: 89 });
    viewer.stage.frame({ min: [-10, -10, 12], max: [10, 10, 12] });
    const clicks = clicksAround(viewer, 8, 12, { isOnArc: true });
    expect(clicks).toEqual(clicks.map(() => near([8, 12])));
  });

  test('passes over vertices within a flat face or a straight edge, even on a turned part', () => {
    const mesh = meshOfFaces(block([0, 0, 0], [4, 4, 4], 4));
    mesh.geometry.rotateZ(0.3);
    const viewer = viewerOf(mesh);
    const turned = (point) => new Vector3(...point).applyAxisAngle(new Vector3(0, 0, 1), 0.3);
    const kindAt = (...point) => snapAt(viewer, pointerAt(viewer, turned(point), [2, 1])).kind;
    expect([kindAt(2, 0, 2), kindAt(1.5, 0, 2), kindAt(2, 0, 4), kindAt(4, 0, 4)]).toEqual([
      'Face',
      'Face',
      'Edge',
      'Vertex',
    ]);
  });

  test('passes over a seam between triangles that do not share their vertices', () => {
    const coarse = [
      [0, 0, 0],
      [4, 0, 0],
      [0, 0, 4],
    ];
    const fine = [1, 3].map((side) => [[2, 0, 2], [4, 0, 4], side === 1 ? [4, 0, 0] : [0, 0, 4]]);
    const viewer = viewerOf(meshOfFaces([coarse, ...fine]));
    const kindAt = (...point) => snapAt(viewer, pointerAt(viewer, point)).kind;
    expect([kindAt(2, 0, 2), kindAt(1, 0, 3), kindAt(2, 0, 0)]).toEqual(['Face', 'Face', 'Edge']);
  });

  test('takes no corner behind a thin sheet or a cut face, and none that is cut away', () => {
    const sheet = meshOfFaces(block([-5, -0.02, -5], [9, -0.01, 9]));
    const viewer = viewerOf(meshOfFaces(block([0, 0, 0], [4, 4, 4])), sheet);
    const kindAt = (...point) => snapAt(viewer, pointerAt(viewer, point))?.kind;
    expect(kindAt(4, 0, 4)).toBe('Face');
    sheet.visible = false;
    viewer.workspace.updateLayout();
    expect(kindAt(4, 0, 4)).toBe('Vertex');
    viewer.workspace.setCut({ point: [0, 0, 1], normal: [0, 0, 1] });
    expect([kindAt(4, 0, 4), kindAt(0, 4, 0), kindAt(0, 4, 1)]).toEqual([
      undefined,
      'Face',
      'Vertex',
    ]);
  });

  test('measures straight across to an edge', () => {
    const viewer = viewerOf(meshOfFaces(block([0, 0, 0], [4, 4, 4])));
    const snap = snapAt(viewer, pointerAt(viewer, [1.3, 0, 4], [4, 0]), { from: [1.3, 0, 0] });
    expect(snap).toMatchObject({ kind: 'Edge, straight across', point: near([1.3, 0, 4], 12) });
  });

  test('takes a lone point, and the bends and ends of a line', () => {
    const geometryOf = (...points) =>
      new BufferGeometry().setFromPoints(points.map((point) => new Vector3(...point)));
    const line = new Line(geometryOf([0, 0, 0], [2, 0, 0], [4, 0, 0], [4, 0, 4]));
    const viewer = viewerOf(line, new Points(geometryOf([1, 0, 3])));
    const kindAt = (...point) => snapAt(viewer, pointerAt(viewer, point, [2, 2])).kind;
    expect([kindAt(0, 0, 0), kindAt(2, 0, 0), kindAt(4, 0, 0), kindAt(1, 0, 3)]).toEqual([
      'Vertex',
      'Edge',
      'Vertex',
      'Vertex',
    ]);
  });
});

describe('Plan', () => {
  test('a wall of the house is 0.15 thick wherever it is measured', () => {
    const { tree } = SceneIndex.build(house());
    const cut = section(tree, { point: [0, 1, 0], normal: [0, 1, 0] });
    const outlines = new Outlines(tree, cut, new Projection('top', 'y'));
    const stretchFrom = (z) => Array.from({ length: 24 }, (_, step) => z + step / 20);
    const places = [1.6, 3.4, 6.1].flatMap(stretchFrom);
    const thicknesses = places.map((z) => {
      const from = outlines.snap([5.59, -z], 0.2);
      const to = outlines.snap([5.76, -z - 0.03], 0.2, from);
      return Math.hypot(to[0] - from[0], to[1] - from[1]);
    });
    expect(thicknesses).toEqual(near(places.map(() => 0.15)));
  });

  test('an outline keeps each corner once, wherever it starts', () => {
    const outline = [
      [0, 0, 0],
      [1, 0, 0],
      [2 - 1e-9, 0, 0],
      [2, 0, 0],
      [2, 2, 0],
      [1, 1, 0],
    ];
    for (const start of outline.keys()) {
      const points = [...outline.slice(start), ...outline.slice(0, start)];
      const corners = outlineCorners(points, true, 1e-7).sort((a, b) => a[0] + a[1] - b[0] - b[1]);
      expect(corners).toEqual([outline[0], outline[3], outline[4]].map((at) => near(at, 8)));
    }
    expect(outlineCorners(outline.slice(1), false, 1e-7)).toHaveLength(4);
  });
});
