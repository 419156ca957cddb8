import { readFileSync } from 'node:fs';
import { AabbTree, SceneTree, triangles } from 'boxwood-bvh';
import { partPrimitives, readMesh } from 'boxwood-bvh/formats';
import {
  BoxGeometry,
  ExtrudeGeometry,
  IcosahedronGeometry,
  Matrix4,
  Shape,
  TorusGeometry,
  Vector2,
} from 'three';
import { corpusPath } from '../support/corpus.js';
import { cornersOf } from '../support/oracle.js';
import { primitivesOf } from '../support/shapes.js';

// A solid here is a list of triangles, each three corners: unwelded, as STL stores it.

export const facesOf = (geometry) => cornersOf(primitivesOf(geometry));
export const mapCorners = (faces, move) => faces.map((face) => face.map(move));
export const turned = (faces) => faces.map((face) => face.toReversed());
export const ball = (radius, detail = 8) => facesOf(new IcosahedronGeometry(radius, detail));
export const torus = (around = 64, along = 128) =>
  facesOf(new TorusGeometry(2, 0.5, around, along));

export const block = (min = [0, 0, 0], max = [1, 1, 1], cells = 1) =>
  mapCorners(facesOf(new BoxGeometry(1, 1, 1, cells, cells, cells)), (corner) =>
    corner.map((at, axis) => min[axis] + (at + 0.5) * (max[axis] - min[axis])),
  );

export const polygon = (sides, radius, [x, y] = [0, 0]) =>
  Array.from({ length: sides }, (_, at) => {
    const angle = (2 * Math.PI * at) / sides;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

/** An outline with holes, drawn out from z = 0. */
export function prism(outline, height, holes = []) {
  const shapeOf = (points) => new Shape(points.map((point) => new Vector2(...point)));
  const shape = Object.assign(shapeOf(outline), { holes: holes.map(shapeOf) });
  return facesOf(new ExtrudeGeometry(shape, { depth: height, bevelEnabled: false }));
}

/** A pyramid over a convex outline at a height, wound outward whichever side its tip is on. */
export function pyramid(outline, z, tip) {
  const base = outline.map((point) => [...point, z]);
  const sides = base.map((corner, at) => [corner, base[(at + 1) % base.length], tip]);
  const floor = base.slice(2).map((corner, at) => [base[0], corner, base[at + 1]]);
  return tip[2] > z ? [...sides, ...floor] : turned([...sides, ...floor]);
}

/** The skin of unit cubes at whole places: the faces that no two of them share. */
export function voxels(places) {
  const isFilled = new Set(places.map(String));
  return places.flatMap((place) =>
    block(
      place,
      place.map((at) => at + 1),
    ).filter(([a, b, c]) => {
      const isFlat = (axis) => a[axis] === b[axis] && b[axis] === c[axis];
      const step = (at, axis) => (isFlat(axis) ? at + (a[axis] > at ? 1 : -1) : at);
      return !isFilled.has(String(place.map(step)));
    }),
  );
}

/** One shell that comes back to touch itself along an edge. */
export const HINGED = voxels([
  [0, 0, 0],
  [1, 1, 0],
  [0, 0, 1],
  [1, 0, 1],
  [1, 1, 1],
]);

export const treeOf = (faces) =>
  AabbTree.build(triangles({ positions: Float64Array.from(faces.flat(2)) }));

export const sceneOf = (...solids) =>
  new SceneTree(solids.map((faces) => ({ tree: treeOf(faces) })));

export async function corpusTree(name) {
  const file = await readMesh(readFileSync(corpusPath(`meshes/bench/${name}`)), { name });
  const matrix = new Matrix4().setPosition(...file.parts[0].origin).elements;
  return new SceneTree(
    file.parts.map((part) => ({ tree: AabbTree.build(partPrimitives(part)), matrix })),
  );
}
