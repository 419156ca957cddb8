import { emptyBox } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { transformBox } from '../../geometry/matrix.js';
import { RESIDUE } from '../../geometry/rounding.js';
import { reach, type Vec3 } from '../../geometry/vector.js';
import { rootBox } from '../tree-data.js';
import { closeSeams } from './close-seams.js';
import type { RayTarget } from './crossings.js';
import { nestShells } from './nesting.js';
import { findShells } from './shells.js';
import { areaNormal, readFace } from './welded-mesh.js';
import type { ShellMesh } from './windings.js';
import { placeParts, type Part } from './world-mesh.js';

/** A tree's triangles, with which are neighbours and which way is out. */
export interface Surface extends ShellMesh {
  /** For each shell, those that lie around it, from the outermost in. */
  containers: number[][];
}

/**
 * @param parts Some or all of the tree's instances of triangles.
 * @param weldDistances For each part. By default only float64 rounding is forgiven.
 */
export function buildSurface(
  tree: RayTarget,
  parts: Part[],
  weldDistances = parts.map(residueOf),
): Surface {
  const joined = closeSeams(placeParts(parts), weldDistances);
  const mesh = { ...joined, ...findShells(joined), tree };
  return { ...mesh, containers: nestShells(mesh) };
}

/** The width of the seam that float64 leaves in a generated sphere or cylinder. */
export function residueOf({ tree, matrix }: Part): number {
  const { min, max } = transformBox(matrix, rootBox(tree.data), emptyBox());
  return RESIDUE * Math.max(reach(min), reach(max));
}

const corners = blankCorners();

/** The unit normal that points out of the solid, or zero for a face without area. */
export function outwardNormal(surface: Surface, face: number, target: Vec3): Vec3 {
  const area = areaNormal(readFace(surface, face, corners), target);
  const scale = area > 0 ? surface.facing[face] / area : 0;
  for (let axis = 0; axis < 3; axis++) target[axis] *= scale;
  return target;
}
