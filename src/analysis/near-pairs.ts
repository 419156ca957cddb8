import { PositionTable, vectorAt } from '../geometry/position-table.js';
import { buildTreeData } from '../tree/build/build-tree-data.js';
import { triangles } from '../tree/primitives/mesh-primitives.js';
import { BoxHierarchy } from '../tree/search/box-hierarchy.js';
import { PairWalk } from '../tree/search/pair-walk.js';
import { fanTest, type FanMesh } from './fans.js';

const FACES_PER_REPORT = 2 ** 14;

/**
 * Visits each two faces of a mesh that come within `margin` of each other on every axis, and perhaps
 * some more. It may leave out faces of one shell that have nothing in common but a vertex. `visit`
 * returns true to stop the walk.
 */
export function walkNearPairs(
  mesh: FanMesh,
  margin: number,
  visit: (first: number, second: number) => boolean,
  onProgress?: (fraction: number) => void,
): void {
  const primitives = triangles({ positions: mesh.positions, indices: mesh.faces });
  const hierarchy = new BoxHierarchy({ data: buildTreeData(primitives), primitives });
  const visitor = {
    limit: Math.sqrt(3) * margin,
    excludes: fanTest(mesh, hierarchy),
    visit(first: number, second: number): void {
      if (visit(hierarchy.idOf(first), hierarchy.idOf(second))) visitor.limit = -1;
    },
  };
  let facesDone = 0;
  new PairWalk(hierarchy, hierarchy, visitor).within(() => {
    if (++facesDone % FACES_PER_REPORT === 0) onProgress?.(facesDone / primitives.count);
  });
}

/** `walkNearPairs` for some of a mesh's faces. It costs no more than a mesh of only those would. */
export function walkNearPairsAmong(
  mesh: Required<FanMesh>,
  faces: number[],
  margin: number,
  visit: (first: number, second: number) => boolean,
): void {
  const table = new PositionTable(faces.length);
  const vertices = new Uint32Array(3 * faces.length).map((_, corner) => {
    const vertex = mesh.faces[3 * faces[Math.floor(corner / 3)] + (corner % 3)];
    return table.indexOf(...vectorAt(mesh.positions, vertex));
  });
  const shellOf = Int32Array.from(faces, (face) => mesh.shellOf[face]);
  const own = { positions: table.positions.subarray(0, 3 * table.count), faces: vertices, shellOf };
  walkNearPairs(own, margin, (first, second) => visit(faces[first], faces[second]));
}
