import { determinant, transformPoint } from '../../geometry/matrix.js';
import { vectorAt } from '../../geometry/position-table.js';
import { blankVector } from '../../geometry/vector.js';
import type { TreeData } from '../data/tree-data.js';
import type { MeshPrimitives } from '../primitives/mesh-primitives.js';
import type { Primitives } from '../primitives/primitives.js';
import { weld, type WeldedMesh } from './welded-mesh.js';

/** Each instance is written out, at about 100 bytes a triangle. */
export const MAX_FACES = 2 ** 25;

/** A tree of triangles and its placement, as in an instance of a scene. */
export interface Part {
  readonly tree: {
    readonly primitives: Primitives;
    readonly data: TreeData;
    readonly size: number;
  };
  readonly matrix: Float64Array;
  readonly model: number;
  readonly firstId: number;
}

/** The triangles of some parts, in world coordinates and by ascending id. Parts share no vertex. */
export interface WorldMesh extends WeldedMesh {
  parts: Part[];
  /** The tree's id for each face. */
  ids: Uint32Array;
  /** For each face, its place in `parts`. */
  partOf: Uint32Array;
}

/** Throws if there are too many to analyse. */
export function countFaces(parts: Part[]): number {
  const faceCount = parts.reduce((sum, part) => sum + part.tree.size, 0);
  if (faceCount > MAX_FACES) {
    throw new RangeError(`An analysis takes ${MAX_FACES} triangles at most, not ${faceCount}`);
  }
  return faceCount;
}

/** Writes the world positions of a mesh's vertices, from the vertex `first` of the target on. */
export function placeVertices(
  own: Float64Array,
  matrix: Float64Array,
  target: Float64Array,
  first = 0,
): void {
  const point = blankVector();
  for (let at = 0; 3 * at < own.length; at++) {
    transformPoint(matrix, vectorAt(own, at, point), point);
    for (let axis = 0; axis < 3; axis++) target[3 * (first + at) + axis] = point[axis];
  }
}

export function placeParts(parts: Part[]): WorldMesh {
  const faceCount = countFaces(parts);
  const meshes = new Map<Part['tree'], WeldedMesh>();
  for (const { tree } of parts) {
    if (!meshes.has(tree)) meshes.set(tree, weld(tree.primitives as MeshPrimitives));
  }

  const positions = new Float64Array(
    parts.reduce((sum, part) => sum + meshes.get(part.tree)!.positions.length, 0),
  );
  const faces = new Uint32Array(3 * faceCount);
  const ids = new Uint32Array(faceCount);
  const partOf = new Uint32Array(faceCount);
  let [face, vertex] = [0, 0];
  parts.forEach(({ tree, matrix, firstId }, part) => {
    const own = meshes.get(tree)!;
    // A mirroring matrix would flip the faces.
    const second = determinant(matrix) < 0 ? 2 : 1;
    for (let primitive = 0; primitive < tree.size; primitive++, face++) {
      ids[face] = firstId + primitive;
      partOf[face] = part;
      faces[3 * face] = vertex + own.faces[3 * primitive];
      faces[3 * face + 1] = vertex + own.faces[3 * primitive + second];
      faces[3 * face + 2] = vertex + own.faces[3 * primitive + 3 - second];
    }
    placeVertices(own.positions, matrix, positions, vertex);
    vertex += own.positions.length / 3;
  });
  return { parts, positions, faces, ids, partOf };
}

/** The face that has an id, or -1 if that is no triangle of the mesh. */
export function faceOfId({ ids }: Pick<WorldMesh, 'ids'>, id: number): number {
  if (ids[id] === id) return id;
  let low = 0;
  for (let high = ids.length - 1; low < high;) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : -1;
}
