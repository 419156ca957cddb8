import type { Corners } from '../../geometry/corners.js';
import { PositionTable, vectorAt } from '../../geometry/position-table.js';
import { blankVector, reach, type Vec3 } from '../../geometry/vector.js';
import { vertexAt, type MeshPrimitives } from '../../tree/mesh-primitives.js';

/** Triangles in which corners at one position are one vertex. */
export interface WeldedMesh {
  positions: Float64Array;
  /** Three vertices for each face. Half-edge `h` runs from `faces[h]` to the face's next. */
  faces: Uint32Array;
}

/**
 * A coordinate that is this small a share of its vertex's largest is what rounding left of zero.
 * Generated spheres and cylinders have sin 2π on one side of their seam, and 0 on the other.
 */
export const RESIDUE = 2 ** -44;

export function weld(mesh: MeshPrimitives): WeldedMesh {
  const { positions, count } = mesh;
  const most = Math.min(positions.length / 3, 3 * count);
  const table = new PositionTable(Math.min(most, count));
  const welded = new Float64Array(3 * most);
  const vertexOf = new Int32Array(positions.length / 3).fill(-1);
  const faces = new Uint32Array(3 * count);
  const point = blankVector();
  for (let corner = 0; corner < faces.length; corner++) {
    const own = vertexAt(mesh, corner);
    if (vertexOf[own] < 0) {
      const next = table.count;
      vertexOf[own] = vertexIn(table, vectorAt(positions, own, point));
      for (let axis = 0; vertexOf[own] === next && axis < 3; axis++) {
        welded[3 * next + axis] = point[axis];
      }
    }
    faces[corner] = vertexOf[own];
  }
  return { positions: welded.slice(0, 3 * table.count), faces };
}

/** The table's number for a point, whatever residue of zero it has. */
export function vertexIn(table: PositionTable, point: Vec3): number {
  const least = RESIDUE * reach(point);
  return table.indexOf(flush(point[0], least), flush(point[1], least), flush(point[2], least));
}

/** Sets what rounding left of zero to zero, in place. */
export function dropResidue(point: Vec3): Vec3 {
  const least = RESIDUE * reach(point);
  for (let axis = 0; axis < 3; axis++) point[axis] = flush(point[axis], least);
  return point;
}

const flush = (value: number, least: number): number => (Math.abs(value) < least ? 0 : value);

export const faceOfEdge = (halfEdge: number): number => (halfEdge / 3) | 0;

export const nextEdge = (halfEdge: number): number =>
  halfEdge % 3 === 2 ? halfEdge - 2 : halfEdge + 1;

export function readFace({ positions, faces }: WeldedMesh, face: number, target: Corners): Corners {
  vectorAt(positions, faces[3 * face], target[0]);
  vectorAt(positions, faces[3 * face + 1], target[1]);
  vectorAt(positions, faces[3 * face + 2], target[2]);
  return target;
}

/** Writes the normal whose length is the triangle's area, and returns that area. */
export function areaNormal(corners: Corners, target: Vec3): number {
  const a = corners[0];
  const b = corners[1];
  const c = corners[2];
  const x = ((b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])) / 2;
  const y = ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
  const z = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  target[0] = x;
  target[1] = y;
  target[2] = z;
  return Math.sqrt(x * x + y * y + z * z);
}
