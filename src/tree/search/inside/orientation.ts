import { IDENTITY, readMatrix } from '../../../geometry/matrix.js';
import { vectorAt } from '../../../geometry/position-table.js';
import type { Vec3 } from '../../../geometry/vector.js';
import type { RayTarget } from '../../surface/crossings.js';
import { buildSurface } from '../../surface/surface.js';
import { MAX_FACES, type Part } from '../../surface/world-mesh.js';

/** What inside queries keep of a mesh's surface. It takes at most one byte per triangle. */
export interface Orientation {
  isClosed: boolean;
  /** For each triangle, -1 if its back is the outside and otherwise 1. Null if none is flipped. */
  facing: Int8Array | null;
  /** A vertex on an open edge, where another mesh would have to continue this one. */
  rimPoint: Vec3 | null;
}

export function orientationOf(tree: RayTarget & Part['tree']): Orientation {
  const { kind, dimensions } = tree.primitives;
  if (kind !== 'triangles' || dimensions !== 3 || tree.size > MAX_FACES) {
    return { isClosed: false, facing: null, rimPoint: null };
  }
  const part = { tree, matrix: readMatrix(IDENTITY), model: 0, firstId: 0 };
  const { shells, facing, rings, positions, faces } = buildSurface(tree, [part]);
  const openEdge = rings.findIndex((other, edge) => other === edge);
  return {
    isClosed: shells.every(({ isClosed }) => isClosed),
    facing: facing.includes(-1) ? facing : null,
    rimPoint: openEdge < 0 ? null : vectorAt(positions, faces[openEdge]),
  };
}
