// Long, thin, tilted triangles are culled by oriented boxes, and fans by cones. Neither may lose a pair.

import {
  AabbTree,
  SceneTree,
  closestPair,
  intersectingPairs,
  triangle,
  triangles,
} from 'boxwood-bvh';
import {
  deviation,
  meshHealth,
  selfIntersections,
  signedOffsets,
  thinnestWall,
} from 'boxwood-bvh/analysis';
import { Matrix4 } from 'three';
import { expect, test } from 'vitest';
import { TILTED, cylinder, pipe } from '../../bench/stress/turned-parts.js';
import { randomVectors } from '../support/shapes.js';

const treeOf = (positions) => AabbTree.build(triangles({ positions }));
const idsOf = (tree) => [...Array(tree.size).keys()];
const tiltedAfter = (matrix) => TILTED.clone().multiply(matrix);
const shifted = (x, y, z) => tiltedAfter(new Matrix4().makeTranslation(x, y, z));

test('crossing rods give the pairs that a query for each triangle gives', () => {
  const rod = { sides: 100, radius: 1, length: 50 };
  const first = treeOf(cylinder({ ...rod, matrix: TILTED }, 'rim'));
  for (const angle of [0.01, 1]) {
    const matrix = tiltedAfter(new Matrix4().makeRotationX(angle).setPosition(0.3, 0, 0.1));
    const second = treeOf(cylinder({ ...rod, matrix }));
    const expected = idsOf(second).flatMap((id) =>
      first.intersectedIds(triangle(...second.corners(id))).map((other) => [other, id]),
    );
    expect(expected.length).toBeGreaterThan(200);
    expect(intersectingPairs(first, second).sort()).toEqual(expected.sort());
  }
});

test('the gap of a shaft in a bush is found by work that grows with their size', () => {
  const [small, large] = [100, 1000].map((sides) => {
    // A corner of the shaft points at the middle of a face of the bush.
    const turned = new Matrix4().makeRotationZ(Math.PI / sides);
    const shaft = treeOf(cylinder({ sides, radius: 4.9, length: 60, matrix: shifted(0.05, 0, 0) }));
    const bush = treeOf(pipe({ sides, radius: 8, length: 40, matrix: tiltedAfter(turned) }, 5));
    const counts = { nodes: 0, primitives: 0 };
    const { distance } = closestPair(shaft, bush, { counts });
    expect(distance).toBeCloseTo(5 * Math.cos(Math.PI / sides) - 4.95, 12);
    return counts.nodes + counts.primitives;
  });
  expect(large).toBeLessThan(15 * small);
});

test.each(['centre', 'rim'])(
  'a fan from the %s is sound, and a face through it is found',
  (fanFrom) => {
    const sides = 300;
    const positions = cylinder({ sides, radius: 10, length: 30, matrix: TILTED }, fanFrom);
    expect(meshHealth(treeOf(positions)).selfIntersections).toEqual([]);

    // One more face on the apex of a cap passes through the middle of one of its other faces.
    const crossed = 2 * sides + 200;
    const [apex, b, c] = treeOf(positions).corners(crossed);
    const axis = TILTED.elements.slice(8, 11);
    const [above, below] = [0.01, -0.01].map((height) =>
      apex.map((value, at) => value / 2 + (b[at] + c[at]) / 4 + height * axis[at]),
    );
    const spoilt = treeOf([...positions, ...apex, ...above, ...below]);
    expect(selfIntersections(spoilt)).toEqual([[crossed, spoilt.size - 1]]);
  },
);

test('the fans of two cones that touch at their tips are all in contact', () => {
  const sides = 60;
  const cone = (z) => {
    const rim = (at) => [
      Math.cos((2 * Math.PI * (at % sides)) / sides),
      Math.sin((2 * Math.PI * (at % sides)) / sides),
      z,
    ];
    return [...Array(sides).keys()].flatMap((at) => [0, 0, 0, ...rim(at), ...rim(at + 1)]);
  };
  expect(meshHealth(treeOf([...cone(1), ...cone(-1)])).contacts).toHaveLength(sides * sides);
});

test('offsets from two rods are those of signedDistance, in a scene too, seed 1', () => {
  const rod = treeOf(cylinder({ sides: 400, radius: 2, length: 40, matrix: new Matrix4() }));
  const matrices = [TILTED, tiltedAfter(new Matrix4().makeRotationX(0.2).setPosition(4.5, 0, 0))];
  const scene = new SceneTree(matrices.map(({ elements }) => ({ tree: rod, matrix: elements })));
  const baked = treeOf(idsOf(scene).flatMap((id) => scene.corners(id).flat()));
  const random = randomVectors(1);
  const points = Array.from({ length: 1500 }, (_, at) => random(at % 2 ? 4 : 20));
  const expected = points.map((point) => baked.signedDistance(point));
  expect(expected.filter((value) => value < 0).length).toBeGreaterThan(50);
  for (const tree of [scene, baked]) {
    expect([...signedOffsets(tree, Float64Array.from(points.flat()))]).toEqual(expected);
  }
});

test('deviation and thickness of a tilted pipe have their closed forms', () => {
  const sides = 300;
  const part = { sides, radius: 5, length: 80, matrix: TILTED };
  const tube = treeOf(pipe(part, 4));
  expect(thinnestWall(tube).thickness).toBeCloseTo(Math.cos(Math.PI / sides), 5);
  const { max, error } = deviation(tube, treeOf(pipe({ ...part, radius: 5.1 }, 4)), {
    spacing: 20,
  });
  expect(Math.abs(max - 0.1)).toBeLessThanOrEqual(error);
});
