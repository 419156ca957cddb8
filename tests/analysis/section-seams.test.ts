// Planes that lie in a seam, or where one mesh or solid ends and the next begins.

import { SceneTree, plane } from 'boxwood-bvh';
import { section } from 'boxwood-bvh/analysis';
import fc from 'fast-check';
import { CapsuleGeometry, CylinderGeometry, Matrix4, SphereGeometry, TorusGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { plus, scaled } from '../support/shapes.js';
import { kinds, level } from './cuts.js';
import { block, facesOf, mapCorners, sceneOf, treeOf, voxels } from './solids.js';

const isAt = (z) => (face) => face.every((corner) => corner[2] === z);

test('the seam of a generated sphere does not open its loops', () => {
  const tree = treeOf(facesOf(new SphereGeometry(1, 48, 24)));
  for (const normal of [
    [0, 1, 0],
    [0, 0, 1],
    [1, 0, 0],
    [1, 2, 3],
  ]) {
    for (const y of [0, 0.37])
      expect(kinds(section(tree, plane([0, y, 0], normal)))).toEqual(['solid']);
  }
});

test('the ends of a generated cylinder are one loop each, despite its seam', () => {
  const tree = treeOf(facesOf(new CylinderGeometry(1, 1, 2, 500)));
  for (const [y, up] of [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ]) {
    const result = section(tree, plane([0, y, 0], [0, up, 0]));
    expect(kinds(result)).toEqual(['solid']);
    expect(result.area).toBeCloseTo(Math.PI, 3);
    expect(result.perimeter).toBeCloseTo(2 * Math.PI, 3);
  }
});

test.each([
  ['sphere', new SphereGeometry(1, 16, 8)],
  ['torus', new TorusGeometry(2, 0.5, 8, 16)],
  ['cylinder', new CylinderGeometry(1, 1, 2, 16)],
  ['capsule', new CapsuleGeometry(1, 1)],
])('no plane slips through the seam of a generated %s that was turned', (_, geometry) => {
  const tree = treeOf(facesOf(geometry));
  const quarter = (axis) => new Matrix4()[`makeRotation${axis}`](Math.PI / 2);
  const trees = [...'XYZ']
    .map(quarter)
    .flatMap((matrix) => [
      treeOf(facesOf(geometry.clone().applyMatrix4(matrix))),
      new SceneTree([{ tree, matrix: matrix.elements }]),
    ]);
  const normals = [0, 1, 2].flatMap((axis) => [1, -1].map((way) => [0, 0, 0].with(axis, way)));
  for (const each of [tree, ...trees]) {
    for (const normal of normals) {
      const result = section(each, plane([0, 0, 0], normal));
      const beside = section(each, plane(scaled(normal, 1e-7), normal));
      expect(kinds(result)).toEqual(kinds(beside));
      expect(result.area).toBeCloseTo(beside.area, 5);
    }
  }
});

test('a slab that a matrix has turned level is whole at its top and its bottom', () => {
  const tree = treeOf(block([-5, -5, 0], [5, 5, 1]));
  for (const y of [0, 0.5, 2]) {
    const matrix = new Matrix4().makeRotationX(-Math.PI / 2).setPosition(0, y, 0).elements;
    const scene = new SceneTree([{ tree, matrix }]);
    for (const height of [y, y + 1]) {
      expect(section(scene, plane([0, height, 0], [0, 1, 0])).area).toBeCloseTo(100, 10);
    }
    expect(section(scene, plane([0, y - 1e-5, 0], [0, 1, 0])).loops).toEqual([]);
  }
});

test('meshes of one solid that meet in the plane give one outline', () => {
  const split = (faces, test) =>
    sceneOf(
      faces.filter(test),
      faces.filter((face) => !test(face)),
    );
  const step = voxels([
    [0, 0, 0],
    [1, 0, 0],
    [1, 0, 1],
  ]);
  const tower = voxels([
    [0, 0, 0],
    [0, 0, 1],
  ]);
  for (const [scene, area, perimeter] of [
    [split(block(), isAt(1)), 1, 4],
    [sceneOf(...block().map((face) => [face])), 1, 4],
    [split(step, isAt(1)), 2, 6],
    [split(tower, (face) => face.some(([, , z]) => z > 1)), 1, 4],
  ]) {
    for (const up of [1, -1]) {
      const result = section(scene, level(1, up));
      expect([kinds(result), result.area, result.perimeter]).toEqual([['solid'], area, perimeter]);
    }
  }
});

describe('faces that were meshed apart give one outline, in one mesh or in several', () => {
  const lid = (faces) => faces.filter(isAt(1));
  const walls = (faces) => faces.filter((face) => !isAt(1)(face));
  const can = (sides, middle = 0) =>
    mapCorners(facesOf(new CylinderGeometry(1, 1, 2, sides)), ([x, y, z]) => [x, -z, y + middle]);
  const storey = (cells) => block([0, 0, 1], [1, 1, 2], cells);
  const base = (length, cells) => block([0, 0, 0], [length, 1, 1], cells);
  const wider = block([-4e-4, -4e-4, 0], [1.0004, 1.0004, 1], 4);
  const tread = block([1, 0, 0], [2, 1, 1], 2);

  test.each([
    ['a coarser lid', [lid(block()), walls(base(1, 3))], 1, 4],
    ['a lid that juts out by a crack', [lid(wider), walls(block())], 1, 4],
    ['a coarser round lid', [lid(can(90)), walls(can(120))], Math.PI, 2 * Math.PI],
    ['a finer round lid', [lid(can(300)), walls(can(64))], Math.PI, 2 * Math.PI],
    ['two storeys', [walls(block()), walls(storey(3))], 1, 4],
    ['two round storeys', [walls(can(90)), walls(can(120, 2))], Math.PI, 2 * Math.PI],
    ['a step', [lid(tread), walls(base(2, 3)), walls(storey(5))], 2, 6],
  ])('%s', (_, meshes, area, perimeter) => {
    for (const tree of [treeOf(meshes.flat()), sceneOf(...meshes)]) {
      for (const up of [1, -1]) {
        const result = section(tree, level(1, up));
        expect(kinds(result)).toEqual(['solid']);
        expect(result.area / area).toBeCloseTo(1, 2);
        expect(result.perimeter / perimeter).toBeCloseTo(1, 2);
      }
    }
  });
});

test('a face in the plane is whole although the walls under it are open or cracked', () => {
  const cracked = [...block().slice(2), ...block([0, 0, 0], [1.0002, 1, 1]).slice(0, 2)];
  for (const faces of [block().slice(2), cracked]) {
    for (const z of [0, 1]) expect(section(treeOf(faces), level(z)).area).toBeCloseTo(1, 3);
  }
});

test('solids that are stacked in one mesh are whole where they meet', () => {
  const bed = block([0, 0, 0], [2, 3, 1]);
  for (const [far, area] of [
    [3, 6],
    [2.5, 6],
    [3.25, 6.5],
  ]) {
    const tree = treeOf([...bed, ...block([0, 1, 1], [2, far, 2])]);
    for (const up of [1, -1]) expect(section(tree, level(1, up)).area).toBeCloseTo(area, 12);
  }
});

test('generated solids are closed on any plane through their vertices', () => {
  const shapes = [
    new CylinderGeometry(1, 0.5, 2, 12, 2),
    new SphereGeometry(1, 12, 8),
    new TorusGeometry(2, 1, 8, 12),
  ];
  const normal = fc
    .tuple(...Array(3).fill(fc.integer({ min: -2, max: 2 })))
    .filter((it) => it.some(Boolean));
  for (const faces of shapes.map(facesOf)) {
    const tree = treeOf(faces);
    // A plane through the far side of a seam could lie within its crack.
    const vertices = faces
      .flat()
      .map((corner) => corner.map((at) => (Math.abs(at) < 1e-12 ? 0 : at)));
    const areaAt = (point, normal, step) =>
      section(tree, plane(plus(point, scaled(normal, step)), normal)).area;
    const property = fc.property(fc.constantFrom(...vertices), normal, (point, normal) => {
      const result = section(tree, plane(point, normal));
      if (result.area > 0) expect(kinds(result)).not.toContain('open');
      // Where a face is all but in the plane, the area leaps within this step.
      const near = [-1e-5, 1e-5].map((step) => areaAt(point, normal, step));
      expect(result.area).toBeGreaterThan(Math.min(...near) - 0.01);
      expect(result.area).toBeLessThan(Math.max(...near) + 0.01);
    });
    fc.assert(property, { seed: 6, numRuns: 400 });
  }
});

test('the overhang of a small lid is no crack, however large its mesh', () => {
  const lid = block([-0.25, -0.25, 0], [1.25, 1.25, 1]).filter(isAt(1));
  const post = block().filter((face) => !isAt(1)(face));
  const tree = treeOf([...lid, ...post, ...block([0, 0, -2], [1000, 1, -1])]);
  expect(section(tree, level(1)).area).toBe(2.25);
});

test('a typed height includes a face that is at that height but for rounding', () => {
  const cup = [...block([0, 0, 0.1], [4, 4, 20.3]), ...block([4, 0, 7.7], [6, 4, 9.9])];
  const tree = treeOf(mapCorners(cup, (corner) => corner.map(Math.fround)));
  for (const up of [1, -1]) {
    const cuts = [0.1, 7.7, 9.9, 20.3, 20.301].map((z) => section(tree, level(z, up)));
    expect(cuts.map(({ area }) => area)).toEqual([16, 24, 24, 16, 0]);
    expect(cuts[3].loops[0].points.every(([, , z]) => z === 20.3)).toBe(true);
  }
});

test('a loop that was closed over a gap says how wide that is, and where', () => {
  const isOnSide = (face) => face.every(([x]) => x === 1);
  const cutWith = (gap) => {
    const faces = block().map((face) =>
      isOnSide(face) ? face.map(([x, y, z]) => [x + gap, y, z]) : face,
    );
    return section(treeOf(faces), level(0.3)).loops;
  };
  const [{ closed, bridged, gaps }] = cutWith(0.0005);
  expect([closed, bridged]).toEqual([true, expect.closeTo(0.001, 12)]);
  expect(gaps.map((ends) => ends.map(([x]) => x).sort())).toEqual([
    [1, 1.0005],
    [1, 1.0005],
  ]);
  for (const gap of [0, 1e-7])
    expect(cutWith(gap)).toMatchObject([{ closed: true, bridged: 0, gaps: [] }]);
});

test('the open meshes of two models do not close each other', () => {
  const halves = [block().slice(0, 2), block().slice(2)].map(treeOf);
  const cutWith = (modelOf) =>
    kinds(
      section(new SceneTree(halves.map((tree, at) => ({ tree, model: modelOf(at) }))), level(0.3)),
    );
  expect([cutWith(() => 0), cutWith((at) => at)]).toEqual([['solid'], ['open', 'open']]);
});
