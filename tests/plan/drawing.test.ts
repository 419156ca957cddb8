import { AabbTree, points, SceneTree, segments, triangles } from 'boxwood-bvh';
import { section } from 'boxwood-bvh/analysis';
import {
  Outlines,
  PlanCamera,
  Projection,
  renderTile,
  surfaceHeight,
  waistHeight,
} from 'boxwood-bvh/plan';
import { SceneIndex } from 'boxwood-bvh/three';
import { Group, Mesh, SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { house } from '../../scripts/samples/house.js';
import { TILE_SIZE } from '../../src/plan/tiles/tile-address.js';

const TOP = new Projection('top', 'y');
const STYLE = { view: 'top', up: 'y', shading: 'relief', ceiling: 1, range: [-0.25, 1] };
const index = SceneIndex.build(house());
const red = (pixels, column, row) => pixels[4 * (row * TILE_SIZE + column)];

describe('the sample house', () => {
  const cut = section(index.tree, { point: [0, 1, 0], normal: [0, 1, 0] });
  const outlines = new Outlines(index.tree, cut, TOP, (part) => index.materialOf(part, 0));

  test('is cut at waist height in any unit, and a round thing is not cut', () => {
    const inMillimetres = new Group().add(house());
    inMillimetres.scale.setScalar(1000);
    expect(waistHeight(index.tree, TOP)).toBe(1);
    expect(waistHeight(SceneIndex.build(inMillimetres).tree, TOP)).toBe(1000);
    expect(waistHeight(SceneIndex.build(new Mesh(new SphereGeometry())).tree, TOP)).toBeNull();
  });

  test('has walls, and doorways and rooms between them', () => {
    const [wall, doorway, room, outside] = [
      [5.7, -2],
      [5.7, -5.4],
      [3, -4],
      [-0.3, -0.5],
    ];
    expect([wall, doorway, room, outside].map((place) => outlines.covers(place))).toEqual([
      true,
      false,
      false,
      false,
    ]);
    expect(outlines.snap([0.33, -4], 0.1)[0]).toBeCloseTo(0.3, 6);
    expect(outlines.snap([0.03, -0.02], 0.1).map(Math.abs)).toEqual([0, 0]);
    expect(outlines.snap([3, -4], 0.1)).toBeNull();
    expect(surfaceHeight(index.tree, TOP, [2.9, -2.7], 1)).toBeCloseTo(0.76, 6);
    expect(surfaceHeight(index.tree, TOP, [20, 0], 1)).toBeNull();
  });

  test('gives figures that stay on the screen at any zoom', () => {
    const camera = Object.assign(new PlanCamera(800, 600), { center: [0, -4], scale: 1e7 });
    const [fill, stroke] = outlines.figures(camera);
    const xs = fill.lines.flat().map(([x]) => Math.round(x));
    expect([Math.min(...xs), Math.max(...xs)]).toEqual([400, 801]);
    expect(stroke.lines.flat().map(([x]) => x)).toEqual([400, 400]);
  });

  test('gives the same tile with z up on a site far from zero', () => {
    const site = new Group().add(house().rotateX(Math.PI / 2));
    site.position.set(500000, 5000000, 100);
    const far = renderTile(
      SceneIndex.build(site).tree,
      { level: 6, x: 500000 / 4, y: 5000000 / 4 - 1 },
      { ...STYLE, up: 'z', ceiling: 101, range: [99.75, 101] },
    );
    const near = renderTile(index.tree, { level: 6, x: 0, y: -1 }, STYLE);
    expect(new Set(near).size).toBeGreaterThan(20);
    expect(near.filter((value, at) => Math.abs(value - far[at]) > 1)).toHaveLength(0);
  });
});

test('the cut fills a hill and a ball, but not a pit', () => {
  const dome = () => new SphereGeometry(1, 16, 8, 0, 2 * Math.PI, 0, Math.PI / 2);
  const isFilled = (geometry, height) => {
    const { tree } = SceneIndex.build(new Mesh(geometry));
    const cut = section(tree, { point: [0, height, 0], normal: [0, 1, 0] });
    expect(cut.loops).toMatchObject([{ closed: true }]);
    return new Outlines(tree, cut, TOP).covers([0.1, 0.2]);
  };
  const found = [
    isFilled(dome(), 0.5),
    isFilled(new SphereGeometry(), -0.5),
    isFilled(dome().scale(1, -1, 1), -0.5),
  ];
  expect(found).toEqual([true, true, false]);
});

describe('a tile of one unit a pixel', () => {
  const style = { ...STYLE, up: 'z', ceiling: 50, range: [0, 50] };
  const treeOf = (kind, positions) => ({ tree: AabbTree.build(kind({ positions })) });
  const floor = treeOf(triangles, [-999, -999, 0, 1999, -999, 0, 0, 1999, 0]);
  const render = (...parts) => renderTile(new SceneTree(parts), { level: 0, x: 0, y: 0 }, style);

  test('outlines a small thing on a floor, and nothing above the cut', () => {
    const speck = (x, z) => treeOf(triangles, [x, 223, z, x + 3, 223, z, x, 226, z]);
    const pixels = render(floor, speck(30, 20), speck(130, 60));
    const plain = red(pixels, 200, 200);
    expect(red(pixels, 30, 32)).toBeLessThan(plain - 50);
    expect(red(pixels, 130, 32)).toBe(plain);
  });

  test('lights a slope from the top left, and draws no line on it', () => {
    const ramp = (rise) => treeOf(triangles, [0, -999, 0, 0, 999, 0, 300, 0, rise]);
    const [lit, shaded] = [render(ramp(300)), render(ramp(-300))];
    expect(red(lit, 5, 128)).toBeGreaterThan(red(shaded, 5, 128) + 40);
    expect(red(shaded, 100, 128)).toBe(red(shaded, 5, 128));
  });

  test('shows the points and lines that are below the cut and above the floor', () => {
    const cloud = treeOf(points, [40.5, 215.5, 5, 60.5, 215.5, 70, 80.5, 215.5, -5]);
    const line = treeOf(segments, [0, 100.5, 0, 200, 100.5, 100]);
    const pixels = render(floor, cloud, line);
    const isInked = ([column, row]) => red(pixels, column, row) < 180;
    expect(
      [
        [40, 40],
        [60, 40],
        [80, 40],
        [90, 155],
        [110, 155],
      ].map(isInked),
    ).toEqual([true, false, false, true, false]);
    const scene = new SceneTree([floor, cloud]);
    expect(surfaceHeight(scene, new Projection('top', 'z'), [41, 215], 50, 2)).toBe(5);
  });
});
