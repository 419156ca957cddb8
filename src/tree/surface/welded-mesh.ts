import type { Corners } from '../../geometry/corners.js';
import { PositionTable, vectorAt } from '../../geometry/position-table.js';
import { blankVector, type Vec3 } from '../../geometry/vector.js';
import { vertexAt, type MeshPrimitives } from '../primitives/mesh-primitives.js';

/** Triangles in which corners at one position are one vertex. */
export interface WeldedMesh {
  positions: Float64Array;
  /** Three vertices for each face. Half-edge `h` runs from `faces[h]` to the face's next. */
  faces: Uint32Array;
}

export function weld(mesh: MeshPrimitives): WeldedMesh {
  const { positions, count } = mesh;
  const table = new PositionTable(Math.min(positions.length / 3, count));
  const vertexOf = new Int32Array(positions.length / 3).fill(-1);
  const faces = new Uint32Array(3 * count);
  const point = blankVector();
  for (let corner = 0; corner < faces.length; corner++) {
    const own = vertexAt(mesh, corner);
    if (vertexOf[own] < 0) {
      vectorAt(positions, own, point);
      vertexOf[own] = table.indexOf(point[0], point[1], point[2]);
    }
    faces[corner] = vertexOf[own];
  }
  return { positions: table.positions.slice(0, 3 * table.count), faces };
}

export const faceOfEdge = (halfEdge: number): number => (halfEdge / 3) | 0;

export const nextEdge = (halfEdge: number): number =>
  halfEdge % 3 === 2 ? halfEdge - 2 : halfEdge + 1;

export const previousEdge = (halfEdge: number): number =>
  halfEdge % 3 === 0 ? halfEdge + 2 : halfEdge - 1;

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

export function squaredEdge(corners: Corners, edge: number): number {
  const from = corners[edge];
  const to = corners[(edge + 1) % 3];
  return (to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2 + (to[2] - from[2]) ** 2;
}

export const longestEdgeOf = (corners: Corners): number =>
  Math.sqrt(Math.max(squaredEdge(corners, 0), squaredEdge(corners, 1), squaredEdge(corners, 2)));

const normal = blankVector();

/** The height over the longest edge. Rounding by e can tilt a triangle by e divided by this. */
export const leastHeightOf = (corners: Corners): number =>
  (2 * areaNormal(corners, normal)) / longestEdgeOf(corners) || 0;
