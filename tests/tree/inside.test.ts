import { AabbTree, SceneTree, segments, triangles } from 'boxwood-bvh';
import fc from 'fast-check';
import { Euler, Matrix4, SphereGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { block, sceneOf, treeOf, turned, voxels } from '../analysis/solids.js';
import { cornersOf } from '../support/oracle.js';
import { cube, primitivesOf, randomVectors } from '../support/shapes.js';

const random = randomVectors(1);
const somePoints = Array.from({ length: 200 }, () => random(2));

test('a hollow ball, with its winding number, whichever way it is wound', () => {
  const { positions, indices } = primitivesOf(new SphereGeometry(1, 64, 32));
  const inner = [...indices].reverse().map((index) => index + positions.length / 3);
  const shell = {
    positions: [...positions, ...positions.map((x) => x / 2)],
    indices: [...indices, ...inner],
  };
  const hollow = AabbTree.build(triangles(shell));
  const reversed = AabbTree.build(triangles({ ...shell, indices: shell.indices.toReversed() }));
  for (const point of somePoints.map((each) => each.map((x) => x / 2.5))) {
    const radius = Math.hypot(...point);
    const expected = Math.abs(radius - 0.75) - 0.25;
    expect(Math.abs(hollow.signedDistance(point) - expected)).toBeLessThan(0.003);
    expect(reversed.signedDistance(point)).toBeCloseTo(hollow.signedDistance(point), 12);
    if (Math.abs(expected) > 0.003)
      expect(Math.abs(hollow.windingNumber(point) - +(expected < 0))).toBeLessThan(0.15);
  }
});

test('a hundred balls in one place have the inside of one', () => {
  const tree = AabbTree.build(primitivesOf(new SphereGeometry(1, 32, 16)));
  const heap = new SceneTree(Array.from({ length: 100 }, () => ({ tree })));
  for (const point of somePoints.slice(0, 40).map((each) => each.map((x) => x / 2))) {
    const radius = Math.hypot(...point);
    if (Math.abs(radius - 1) > 0.01) expect(heap.contains(point)).toBe(radius < 1);
  }
});

test('segments enclose in the plane, and triangles there cover', () => {
  const dart = { positions: [0, 0, 4, 0, 1, 1, 0, 4], dimensions: 2 };
  const outline = AabbTree.build(segments({ ...dart, indices: [0, 1, 1, 2, 2, 3, 3, 0] }));
  const filled = AabbTree.build(triangles({ ...dart, indices: [0, 1, 2, 0, 2, 3] }));
  for (let x = -1; x <= 5; x += 0.25) {
    for (let y = -1; y <= 5; y += 0.25) {
      const expected = x >= 0 && y >= 0 && (x + 3 * y <= 4 || 3 * x + y <= 4);
      expect([outline.contains([x, y]), filled.contains([x, y])]).toEqual([expected, expected]);
    }
  }
  expect(outline.signedDistance([0.25, 1])).toBe(-0.25);
});

test('on a closed surface inside is exact, whichever faces are flipped and however it is split', () => {
  const places = [
    [0, 0, 0],
    [1, 0, 0],
    [2, 0, 0],
    [2, 1, 0],
    [0, 1, 0],
    [0, 0, 1],
    [2, 1, 1],
  ];
  const faces = voxels(places);
  // On faces, edges and corners, and the least step to either side of them.
  const steps = [-0.5, -(2 ** -60), 0, 2 ** -60, 0.5, 1 - 2 ** -53, 1, 1 + 2 ** -52, 1.5, 2, 2.5];
  const probes = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => [x, y, z])));
  const expected = probes.map((probe) =>
    places.some((place) =>
      place.every((low, axis) => low <= probe[axis] && probe[axis] <= low + 1),
    ),
  );
  const flips = fc.array(fc.boolean(), { minLength: faces.length, maxLength: faces.length });
  const property = fc.property(flips, (isFlipped) => {
    const spoilt = faces.map((face, at) => (isFlipped[at] ? face.toReversed() : face));
    for (const tree of [
      treeOf(spoilt),
      sceneOf(spoilt),
      sceneOf(spoilt.slice(0, 21), spoilt.slice(21)),
    ]) {
      expect(probes.map((probe) => tree.contains(probe))).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 13, numRuns: 4 });
});

test('solids of opposite winding do not cancel, in a scene or in one mesh', () => {
  const solids = [block([0, 0, 0], [2, 2, 2]), turned(block([1, 1, 1], [3, 3, 3]))];
  for (const tree of [sceneOf(...solids), treeOf(solids.flat())]) {
    const inside = [0.5, 1.5, 2.5, 3.5].map((at) => tree.signedDistance([at, at, at]) < 0);
    expect(inside).toEqual([true, true, true, false]);
  }
});

test('the pieces of a solid in a scene are followed as they move and hide', () => {
  const scene = sceneOf(block().slice(0, 6), turned(block().slice(6)));
  const centre = [0.5, 0.5, 0.5];
  expect(scene.contains(centre)).toBe(true);
  for (const piece of [0, 1])
    scene.setMatrix(piece, new Matrix4().makeTranslation(5, 0, 0).elements);
  expect([scene.contains(centre), scene.contains([5.5, 0.5, 0.5])]).toEqual([false, true]);
  scene.setVisible(1, false);
  expect(scene.contains([5.5, 0.1, 0.5])).toBe(false);
});

test('a surface with a hole still has an inside, also with flipped faces', () => {
  const holed = block([0, 0, 0], [1, 1, 1], 4).slice(1);
  const tree = treeOf(holed.map((face, at) => (at % 3 ? face : face.toReversed())));
  expect([tree.contains([0.5, 0.4, 0.3]), tree.contains([1.5, 0.4, 0.3])]).toEqual([true, false]);
});

test('a flipped face where two solids touch changes nothing', () => {
  const faces = [...block([0, 0, 0], [2, 2, 2]), ...block([2, 0, 0], [4, 2, 2])];
  const probes = somePoints.map(([x, y, z]) => [2 + 1.5 * x, 1 + y, 1 + z]);
  const expected = probes.map(
    ([x, y, z]) => Math.max(Math.abs(x - 2) / 2, Math.abs(y - 1), Math.abs(z - 1)) < 1,
  );
  faces.forEach((face, at) => {
    const tree = treeOf(faces.with(at, face.toReversed()));
    expect(probes.map((probe) => tree.contains(probe))).toEqual(expected);
  });
});

test('among many open instances, a point is inside where their solid angles say so', () => {
  const { positions, indices } = cube();
  const cup = triangles({ positions, indices: indices.slice(6) });
  const tree = AabbTree.build(cup);
  const instances = Array.from({ length: 600 }, (_, at) => {
    const matrix = new Matrix4().makeRotationFromEuler(new Euler(...random(0.6)));
    matrix.scale(new Vector3(1, at % 3 ? 1 : -1.5, 1)).setPosition(...random(14));
    return { tree, matrix: matrix.elements };
  });
  const faces = instances.flatMap(({ matrix }) => {
    const placed = new Matrix4().fromArray(matrix);
    return cornersOf(cup).map((corners) => {
      const moved = corners.map((corner) => new Vector3(...corner).applyMatrix4(placed));
      return placed.determinant() < 0 ? moved.reverse() : moved;
    });
  });
  // Van Oosterom and Strackee 1983.
  const windingAt = (point) =>
    faces.reduce((sum, corners) => {
      const [a, b, c] = corners.map((corner) => corner.clone().sub(point).normalize());
      const sides = 1 + a.dot(b) + b.dot(c) + c.dot(a);
      return sum + Math.atan2(a.dot(b.cross(c)), sides) / (2 * Math.PI);
    }, 0);

  const scene = new SceneTree(instances);
  const answers = [];
  for (let count = 0; count < 150; count++) {
    const point = random(18);
    const excess = Math.abs(windingAt(new Vector3(...point))) - 0.5;
    if (Math.abs(excess) < 0.02) continue;
    expect(scene.contains(point)).toBe(excess > 0);
    answers.push(excess > 0);
  }
  expect(answers.filter(Boolean).length).toBeGreaterThan(20);
  expect(answers.filter((answer) => !answer).length).toBeGreaterThan(20);
});

test('open instances of many models are followed as they are added, moved and removed', () => {
  const { positions, indices } = cube();
  const tree = AabbTree.build(triangles({ positions, indices: indices.slice(6) }));
  const at = (x) => new Matrix4().makeTranslation(x, 0, 0).elements;
  const scene = new SceneTree(
    Array.from({ length: 40 }, (_, model) => ({ tree, model, matrix: at(10 * model) })),
  );
  const inside = () => [-10, 0, 5, 390].map((x) => scene.contains([x, 0, 0]));
  expect(inside()).toEqual([false, true, false, true]);
  scene.add({ tree, matrix: at(-10) });
  expect(inside()).toEqual([true, true, false, true]);
  scene.setMatrix(0, at(5));
  expect(inside()).toEqual([true, false, true, true]);
  scene.remove(39);
  expect(inside()).toEqual([true, false, true, false]);
});
