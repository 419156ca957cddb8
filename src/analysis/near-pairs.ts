import { blankCorners } from '../geometry/corners.js';
import { buildTreeData } from '../tree/build/build-tree-data.js';
import { triangles } from '../tree/primitives/mesh-primitives.js';
import { BoxHierarchy } from '../tree/search/box-hierarchy.js';
import { PairWalk } from '../tree/search/pair-walk.js';
import { readFace, type WeldedMesh } from '../tree/surface/welded-mesh.js';

const FACES_PER_REPORT = 2 ** 14;

/**
 * Visits each two faces of a mesh whose boxes are within `margin` of each other on every axis, and
 * perhaps some more. `visit` returns true to stop the walk.
 */
export function walkNearPairs(
  mesh: WeldedMesh,
  margin: number,
  visit: (first: number, second: number) => boolean,
  onProgress?: (fraction: number) => void,
): void {
  const faces = triangles({ positions: mesh.positions, indices: mesh.faces });
  const hierarchy = new BoxHierarchy(buildTreeData(faces), faces);
  const visitor = {
    limit: Math.sqrt(3) * margin,
    visit(first: number, second: number): void {
      if (visit(first, second)) visitor.limit = -1;
    },
  };
  let facesDone = 0;
  new PairWalk(hierarchy, hierarchy, visitor).within(() => {
    if (++facesDone % FACES_PER_REPORT === 0) onProgress?.(facesDone / faces.count);
  });
}

/** `walkNearPairs` for some of a mesh's faces. It costs no more than a mesh of only those would. */
export function walkNearPairsAmong(
  mesh: WeldedMesh,
  faces: number[],
  margin: number,
  visit: (first: number, second: number) => boolean,
): void {
  const positions = new Float64Array(9 * faces.length);
  const corners = blankCorners();
  faces.forEach((face, place) => positions.set(readFace(mesh, face, corners).flat(), 9 * place));
  const own = { positions, faces: new Uint32Array(3 * faces.length).map((_, corner) => corner) };
  walkNearPairs(own, margin, (first, second) => visit(faces[first], faces[second]));
}
