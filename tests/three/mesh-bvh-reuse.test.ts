// Trees, node sets and saved data that outlive the state that they were made for.

import {
  CONTAINED,
  MeshBVH,
  acceleratedRaycast,
  computeBoundsTree,
  validateBounds,
} from 'boxwood-bvh/three';
import { Box3, DoubleSide, Mesh, PlaneGeometry, Ray, Raycaster, Sphere, Vector3 } from 'three';
import { expect, test } from 'vitest';

const grid = (cells) => new PlaneGeometry(cells, cells, cells, cells);
const down = (x, y) => new Ray(new Vector3(x, y, 50), new Vector3(0, 0, -1));

test('a set of nodes serves many refits, whatever is searched between them', () => {
  const geometry = grid(128);
  const { position } = geometry.attributes;
  const bvh = new MeshBVH(geometry);
  const selection = new Box3(new Vector3(-12, -12, -9), new Vector3(12, 12, 9));
  const nodes = new Set();
  bvh.shapecast({
    intersectsBounds(box, _isLeaf, _score, _depth, node) {
      if (!selection.intersectsBox(box)) return false;
      nodes.add(node);
      return selection.containsBox(box) ? CONTAINED : true;
    },
    intersectsTriangle: () => false,
  });
  for (let height = 1; height < 5; height++) {
    for (let vertex = 0; vertex < position.count; vertex++) {
      if (Math.max(Math.abs(position.getX(vertex)), Math.abs(position.getY(vertex))) < 10)
        position.setZ(vertex, height);
    }
    bvh.refit(nodes);
    expect(validateBounds(bvh)).toBe(true);
    // Each of these searches enters one of the nodes, and none of its children.
    for (const last of nodes) {
      let lastDepth = Infinity;
      const intersectsBounds = (box, _isLeaf, _score, depth, node) => {
        if (node === last) lastDepth = depth;
        return nodes.has(node) && depth <= lastDepth;
      };
      bvh.shapecast({ intersectsBounds, intersectsTriangle: () => false });
    }
  }
});

test('groups that are added after a query are followed', () => {
  const geometry = grid(4);
  const bvh = new MeshBVH(geometry);
  const isHit = () => bvh.intersectsSphere(new Sphere(new Vector3(0.3, -1.6, 0), 0.1));
  geometry.addGroup(0, 12, 0);
  expect(isHit()).toBe(false);
  geometry.addGroup(12, 84, 1);
  expect(isHit()).toBe(true);
});

test('the type may be MeshBVH or a subclass of it', () => {
  class Own extends MeshBVH {}
  expect(computeBoundsTree.call(grid(2), { type: MeshBVH }).tree.size).toBe(8);
  expect(computeBoundsTree.call(grid(2), { type: Own })).toBeInstanceOf(Own);
});

test("another geometry's tree stands in for a mesh's own", () => {
  const mesh = new Mesh(grid(4));
  mesh.raycast = acceleratedRaycast;
  mesh.geometry.boundsTree = new MeshBVH(grid(2).translate(0, 0, 1));
  const { origin, direction } = down(0.3, 0.1);
  expect(new Raycaster(origin, direction).intersectObject(mesh)).toMatchObject([{ distance: 49 }]);
});

test('a saved tree brings its draw range and its index', () => {
  const source = grid(4);
  source.index.array.reverse();
  source.setDrawRange(12, 24);
  const original = new MeshBVH(source);
  const opened = MeshBVH.deserialize(MeshBVH.serialize(original), grid(4));
  const facesOf = (bvh) =>
    [-1.7, -0.7, 0.3, 1.3].map((y) => bvh.raycastFirst(down(0.4, y), DoubleSide)?.faceIndex);
  expect(facesOf(opened)).toEqual(facesOf(original));
  expect(facesOf(opened).filter(Boolean)).toHaveLength(1);
});

test('a range that is pushed to updateRanges directly is not missed', () => {
  const geometry = grid(32);
  const { position } = geometry.attributes;
  const bvh = new MeshBVH(geometry);
  const distance = () => bvh.closestPointToPoint(new Vector3(0, 0, 5)).distance;
  position.needsUpdate = true;
  expect(distance()).toBe(5);
  for (let vertex = 0; vertex < position.count; vertex++) position.setZ(vertex, 2);
  position.updateRanges.push({ start: 0, count: position.array.length });
  position.addUpdateRange(0, 3);
  position.needsUpdate = true;
  expect(distance()).toBe(3);
});
