// The copies of a mesh share one check. The oracle is the same scene with a tree of its own for each
// instance, in which nothing is a copy.

import { AabbTree, SceneTree, triangles } from 'boxwood-bvh';
import { meshHealth } from 'boxwood-bvh/analysis';
import { BoxGeometry, Euler, Matrix4, SphereGeometry, Vector3 } from 'three';
import { TeapotGeometry } from 'three/addons/geometries/TeapotGeometry.js';
import { expect, test } from 'vitest';
import { randomVectors } from '../support/shapes.js';

const soupOf = (geometry) => [...geometry.toNonIndexed().attributes.position.array];
const treeOf = (...soups) =>
  AabbTree.build(triangles({ positions: new Float32Array(soups.flat()) }));
const block = (size = 2) => new BoxGeometry(size, size, size, 3, 3, 3);
const at = (tree, x, y = 0, z = 0) => ({
  tree,
  matrix: new Matrix4().makeTranslation(x, y, z).elements,
});
const inRow = (tree, step, count = 4) =>
  Array.from({ length: count }, (_, index) => at(tree, step * index));

/** Turned, scaled and far apart. Every second one is mirrored, and every third is stretched. */
function scattered(tree, count) {
  const random = randomVectors(1);
  return Array.from({ length: count }, (_, index) => {
    const scale = new Vector3(index % 2 ? -1 : 1, index % 3 ? 1 : 1.7, 1).multiplyScalar(
      1 + index / count,
    );
    const matrix = new Matrix4().makeRotationFromEuler(new Euler(...random(3))).scale(scale);
    return { tree, matrix: matrix.setPosition(20.1234567 * index, 0, 0).elements };
  });
}

/** Puts lists in order, and rounds the sums, whose terms are added in another order. */
function comparable(report) {
  const rounded = (value) => Math.round(value * 1e6) + 0;
  const edges = ({ ids, ends }) =>
    [...ids].map((id, edge) => [id, ...ends.subarray(6 * edge, 6 * edge + 6)].join()).sort();
  const shells = report.shells.map((shell, index) => ({
    ...shell,
    area: rounded(shell.area),
    volume: rounded(shell.volume),
    ids: [report.shellOfId.indexOf(index), report.shellOfId.lastIndexOf(index)],
  }));
  return {
    ...report,
    area: rounded(report.area),
    volume: rounded(report.volume),
    openEdges: edges(report.openEdges),
    nonManifoldEdges: edges(report.nonManifoldEdges),
    inconsistentEdges: edges(report.inconsistentEdges),
    pinchedVertices: report.pinchedVertices.points.toSorted(),
    shells: shells.sort((a, b) => a.ids[0] - b.ids[0]),
    shellOfId: report.shellOfId.map((shell) => Math.min(shell, 0)).join(),
  };
}

function checkedBothWays(instances, options) {
  const report = meshHealth(new SceneTree(instances), options);
  const apart = instances.map((own) => ({ ...own, tree: AabbTree.build(own.tree.primitives) }));
  expect(comparable(report)).toEqual(comparable(meshHealth(new SceneTree(apart), options)));
  return report;
}

test('turned, scaled and mirrored teapots have the faults of each one alone', () => {
  const report = checkedBothWays(scattered(treeOf(soupOf(new TeapotGeometry(1, 3))), 18));
  expect(report.selfIntersections.length).toBeGreaterThan(18);
  expect(report.openEdges.count).toBeGreaterThan(18);
});

test('each kind of fault is listed for each copy, with its own ids and places', () => {
  const faces = soupOf(block());
  const flipped = [...faces.slice(3, 6), ...faces.slice(0, 3), ...faces.slice(6)];
  const repeated = faces.slice(90, 99);
  const flat = [5, 0, 0, 6, 0, 0, 7, 0, 0];
  const tree = treeOf(flipped, repeated, flat, soupOf(block().translate(0, 5, 0)));
  const report = checkedBothWays([...scattered(tree, 18), ...inRow(tree, -30).slice(1)]);
  expect(report.inconsistentEdges.count).toBe(3 * 21);
  expect(report.duplicateFaces).toHaveLength(21);
  expect(report.degenerateFaces.length).toBeGreaterThanOrEqual(3);
});

test('a crack is closed only in the copies whose placement is rounded more coarsely than it', () => {
  const cracked = soupOf(block());
  cracked[0] += 1e-4;
  const tree = treeOf(cracked);
  const instances = Array.from({ length: 30 }, (_, index) => at(tree, 14.1234567 * index));
  const { shells } = checkedBothWays(instances);
  expect([shells[0].isClosed, shells[29].isClosed]).toEqual([false, true]);
  expect(checkedBothWays(instances, { weld: 0.01 }).openEdges.count).toBe(0);
  expect(checkedBothWays(instances, { weld: 0 }).openEdges.count).toBe(4 * 30);
});

test.each([
  ['stand apart', 3, false, false],
  ['touch', 2, true, false],
  ['overlap with their faces flush', 4 / 3, true, true],
  ['cross', 1.1, true, true],
])('solids that %s', (_, step, touch, overlap) => {
  const { contacts, volumeDoubts } = checkedBothWays(inRow(treeOf(soupOf(block())), step));
  expect([contacts.length > 0, volumeDoubts.length > 0]).toEqual([touch, overlap]);
});

test('copies touch a floor, and one is buried in another solid', () => {
  const tree = treeOf(soupOf(block()));
  const floor = treeOf([-9, -9, -1, 99, -9, -1, -9, 99, -1]);
  const hidden = { ...at(tree, 1), visible: false };
  const big = at(treeOf(soupOf(block(4))), 0, 0, 9);
  const report = checkedBothWays([...inRow(tree, 3), at(floor, 0), hidden, at(tree, 0, 0, 9), big]);
  expect(report.contacts.length).toBeGreaterThanOrEqual(4 * 18);
  expect(report.shells.filter(({ isBuried }) => isBuried)).toHaveLength(1);
});

test('half spheres are welded to each other, unless they belong to different models', () => {
  const half = treeOf(soupOf(new SphereGeometry(1, 12, 6, 0, 2 * Math.PI, 0, Math.PI / 2)));
  const lid = { tree: half, matrix: new Matrix4().makeScale(1, -1, 1).elements };
  const closedIn = (instances) =>
    checkedBothWays(instances).shells.filter(({ isClosed }) => isClosed);
  expect(closedIn([...inRow(half, 3, 6), lid])).toHaveLength(1);
  expect(closedIn([...inRow(half, 3, 6), { ...lid, model: 1 }])).toHaveLength(0);
});

test('whether an inward shell is the cavity of an open one follows the pose of each copy', () => {
  const inward = soupOf(block(0.2).scale(-1, 1, 1).translate(1.2, 0, 0));
  const { shells } = checkedBothWays(scattered(treeOf(soupOf(block()).slice(9), inward), 18));
  const cavities = shells.filter(({ volume }) => volume < 0).length;
  expect(cavities).toBeGreaterThan(0);
  expect(cavities).toBeLessThan(18);
});

test('the lists of all copies together end at the limit', () => {
  const scene = new SceneTree(inRow(treeOf(soupOf(new TeapotGeometry(1, 3))), 0.5, 6));
  const { selfIntersections, contacts, isCutShort } = meshHealth(scene, { limit: 100 });
  expect([selfIntersections.length, contacts.length, isCutShort]).toEqual([100, 100, true]);
});
