import { determinant, transformPoint } from '../../geometry/matrix.js';
import { PositionTable, vectorAt } from '../../geometry/position-table.js';
import { blankVector } from '../../geometry/vector.js';
import type { AabbTree } from '../../tree/aabb-tree.js';
import type { MeshPrimitives } from '../../tree/mesh-primitives.js';
import { perRevision, trianglePartsOf, type AnyTree } from '../any-tree.js';
import { traitsOf } from './mesh-traits.js';
import { weld, type WeldedMesh } from './welded-mesh.js';

/** Each instance is written out, at about 100 bytes a triangle. */
const MAX_FACES = 2 ** 25;

/** All the visible triangles of a tree, in world coordinates and by ascending id. */
export interface WorldMesh extends WeldedMesh {
  /** The tree's id for each face. */
  ids: Uint32Array;
}

/**
 * One solid is often several meshes, one for each material, so open parts are welded to each
 * other. A closed part stands alone, whatever it touches.
 */
export const worldMeshOf = perRevision((tree: AnyTree): WorldMesh => {
  const parts = trianglePartsOf(tree);
  const faceCount = parts.reduce((sum, part) => sum + part.tree.size, 0);
  if (faceCount > MAX_FACES) {
    throw new RangeError(`An analysis takes ${MAX_FACES} triangles at most, not ${faceCount}`);
  }
  const meshes = new Map<AabbTree, WeldedMesh>();
  for (const { tree } of parts) {
    if (!meshes.has(tree)) meshes.set(tree, weld(tree.primitives as MeshPrimitives));
  }

  const vertices = new WorldVertices(
    parts.reduce((sum, part) => sum + meshes.get(part.tree)!.positions.length, 0),
  );
  const faces = new Uint32Array(3 * faceCount);
  const ids = new Uint32Array(faceCount);
  let face = 0;
  for (const { tree, matrix, firstId } of parts) {
    const own = meshes.get(tree)!;
    const isShared = parts.length > 1 && !traitsOf(tree).isClosed;
    const vertexOf = vertices.add(own.positions, matrix, isShared);
    // A mirror would turn the faces over.
    const second = determinant(matrix) < 0 ? 2 : 1;
    for (let primitive = 0; primitive < tree.size; primitive++, face++) {
      ids[face] = firstId + primitive;
      faces[3 * face] = vertexOf[own.faces[3 * primitive]];
      faces[3 * face + 1] = vertexOf[own.faces[3 * primitive + second]];
      faces[3 * face + 2] = vertexOf[own.faces[3 * primitive + 3 - second]];
    }
  }
  return { positions: vertices.positions.subarray(0, 3 * vertices.count), faces, ids };
});

class WorldVertices {
  readonly positions: Float64Array;
  count = 0;
  private readonly shared = new PositionTable();
  private readonly vertexOfShared: number[] = [];

  constructor(room: number) {
    this.positions = new Float64Array(room);
  }

  /** Returns the vertex that each of the part's own has become. */
  add(own: Float64Array, matrix: Float64Array, isShared: boolean): Uint32Array {
    const vertexOf = new Uint32Array(own.length / 3);
    const point = blankVector();
    for (let at = 0; at < vertexOf.length; at++) {
      transformPoint(matrix, vectorAt(own, at, point), point);
      vertexOf[at] = isShared
        ? (this.vertexOfShared[this.shared.indexOf(...point)] ??= this.count)
        : this.count;
      if (vertexOf[at] < this.count) continue;
      for (let axis = 0; axis < 3; axis++) this.positions[3 * this.count + axis] = point[axis];
      this.count++;
    }
    return vertexOf;
  }
}

/** The face that has an id, or -1 if that is no visible triangle. */
export function faceOfId({ ids }: WorldMesh, id: number): number {
  if (ids[id] === id) return id;
  let low = 0;
  for (let high = ids.length - 1; low < high;) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : -1;
}
