import { emptyBox } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { transformBox } from '../../geometry/matrix.js';
import { RESIDUE } from '../../geometry/rounding.js';
import { maxNorm, type Vec3 } from '../../geometry/vector.js';
import { rootBox } from '../data/tree-data.js';
import { closeSeams, type JoinedMesh } from './close-seams.js';
import { crossingsFrom, type RayTarget } from './crossings.js';
import { nestShells } from './nesting.js';
import { findShells } from './shells.js';
import { areaNormal, readFace } from './welded-mesh.js';
import type { ShellMesh } from './windings.js';
import { faceOfId, placeParts, type Part } from './world-mesh.js';

/** A tree's triangles, together with their adjacency and their outward orientation. */
export interface Surface extends ShellMesh {
  /** For each shell, those that lie around it, from the outermost in. */
  containers: number[][];
}

/** The surface of some or all of a tree's instances. Only seams as narrow as float64 rounding are closed. */
export function buildSurface(tree: RayTarget, parts: Part[]): Surface {
  const mesh = closeSeams(placeParts(parts), parts.map(residueOf));
  return surfaceOver(mesh, crossingsThrough(tree, mesh));
}

export function surfaceOver(joined: JoinedMesh, crossings: ShellMesh['crossingsFrom']): Surface {
  const mesh = { ...joined, ...findShells(joined), crossingsFrom: crossings };
  return { ...mesh, containers: nestShells(mesh) };
}

/** Casts rays at the tree that a mesh was made from. */
export function crossingsThrough(tree: RayTarget, mesh: JoinedMesh): ShellMesh['crossingsFrom'] {
  return (point) =>
    crossingsFrom(tree, point)?.map(({ id, sign }) => ({ id: faceOfId(mesh, id), sign })) ?? null;
}

/** The width of the seam that float64 leaves in a generated sphere or cylinder. */
export function residueOf({ tree, matrix }: Part): number {
  const { min, max } = transformBox(matrix, rootBox(tree.data), emptyBox());
  return RESIDUE * Math.max(maxNorm(min), maxNorm(max));
}

const corners = blankCorners();

/** The unit normal that points out of the solid, or zero for a face without area. */
export function outwardNormal(surface: Surface, face: number, target: Vec3): Vec3 {
  const area = areaNormal(readFace(surface, face, corners), target);
  const scale = area > 0 ? surface.facing[face] / area : 0;
  for (let axis = 0; axis < 3; axis++) target[axis] *= scale;
  return target;
}
