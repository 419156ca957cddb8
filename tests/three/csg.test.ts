import * as ours from 'boxwood-bvh/three';
import * as THREE from 'three';
import * as csg from 'three-bvh-csg/src/index.js';
import { MeshBVH } from 'three-mesh-bvh';
import { describe, expect, test, vi } from 'vitest';

// The same package, as a bundler builds it with three-mesh-bvh aliased to ours.
vi.resetModules();
vi.doMock('three-mesh-bvh', () => ours);
const aliased = await import('three-bvh-csg/src/index.js');

const SHAPES = {
  'a box and a sphere': () => [
    new THREE.BoxGeometry(),
    new THREE.SphereGeometry(0.6, 12, 8).translate(0.3, 0.2, 0.1),
  ],
  'a knot and a cylinder': () => [
    new THREE.TorusKnotGeometry(0.6, 0.2, 40, 6),
    new THREE.CylinderGeometry(0.5, 0.5, 3, 9).rotateX(1),
  ],
  'a box and a flush cylinder': () => [
    new THREE.BoxGeometry(),
    new THREE.CylinderGeometry(0.3, 0.3, 1, 12).translate(0.4, 0, 0),
  ],
  'boxes with faces in one plane': () => [
    new THREE.BoxGeometry(),
    new THREE.BoxGeometry(1, 1, 0.5).translate(0.25, 0, 0.25),
  ],
};

function volumeOf({ geometry: { index, attributes, drawRange } }) {
  const triangle = new THREE.Triangle();
  let volume = 0;
  for (let at = 0; at < Math.min(drawRange.count, (index ?? attributes.position).count); at += 3) {
    const vertices = [at, at + 1, at + 2].map((place) => index?.getX(place) ?? place);
    const { a, b, c } = triangle.setFromAttributeAndIndices(attributes.position, ...vertices);
    volume += a.dot(b.cross(c)) / 6;
  }
  return volume;
}

/** The volumes of a union, a difference and an intersection. `treeOf` gives each brush's tree. */
function volumes(library, name, useCDTClipping, treeOf) {
  const brushes = SHAPES[name]().map((geometry, at) => {
    const tree = treeOf(geometry, at);
    const brush = new library.Brush(geometry);
    brush.rotation.set(0.3, 0.2, 0.1);
    brush.updateMatrixWorld();
    brush.prepareGeometry();
    geometry.boundsTree = tree ?? geometry.boundsTree;
    return brush;
  });
  const trees = brushes.map(({ geometry }) => geometry.boundsTree);
  const evaluator = Object.assign(new library.Evaluator(), { useCDTClipping });
  const found = [library.ADDITION, library.SUBTRACTION, library.INTERSECTION].map((operation) =>
    volumeOf(evaluator.evaluate(...brushes, operation)),
  );
  brushes.forEach(({ geometry }, at) => expect(geometry.boundsTree).toBe(trees[at]));
  return found;
}

const closeTo = (values) => values.map((value) => expect.closeTo(value, 6));
const ourTree = (geometry) => ours.computeBoundsTree.call(geometry);
// A brush's own tree is indirect. three-mesh-bvh 0.10 resolves such a tree's offsets in `bvhcast`, and
// three-bvh-csg resolves them again, so the reference must be a tree that is not indirect.
const peerTree = (geometry) => new MeshBVH(geometry);
const brushTree = () => null;

describe.each([false, true])('with useCDTClipping %s', (useCDT) => {
  test.each(Object.keys(SHAPES))('three-bvh-csg gives the same solids for %s', (name) => {
    const expected = closeTo(volumes(csg, name, useCDT, peerTree));
    if (name.startsWith('boxes')) expect([1.125, 0.625, 0.375]).toEqual(expected);
    for (const pair of [
      [ourTree, ourTree],
      [ourTree, brushTree],
    ]) {
      expect(volumes(csg, name, useCDT, (geometry, at) => pair[at](geometry))).toEqual(expected);
    }
    expect(volumes(aliased, name, useCDT, brushTree)).toEqual(expected);
  });
});

test('with the alias, a brush builds our tree', () => {
  const brush = new aliased.Brush(new THREE.BoxGeometry());
  brush.prepareGeometry();
  expect(brush.geometry.boundsTree).toBeInstanceOf(ours.MeshBVH);
});
