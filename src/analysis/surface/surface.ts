import { blankCorners } from '../../geometry/corners.js';
import type { Vec3 } from '../../geometry/vector.js';
import { perRevision, type AnyTree } from '../any-tree.js';
import { edgeRings } from './edge-rings.js';
import { findShells, type Shells } from './shells.js';
import { areaNormal, readFace } from './welded-mesh.js';
import { worldMeshOf, type WorldMesh } from './world-mesh.js';

/** A tree's triangles, with which are neighbours and which way is out. */
export interface Surface extends WorldMesh, Shells {
  rings: Int32Array;
}

export const surfaceOf = perRevision((tree: AnyTree): Surface => {
  const mesh = worldMeshOf(tree);
  const rings = edgeRings(mesh);
  return { ...mesh, rings, ...findShells(mesh, rings) };
});

const corners = blankCorners();

/** The unit normal that points out of the solid, or zero for a face without area. */
export function outwardNormal(surface: Surface, face: number, target: Vec3): Vec3 {
  const area = areaNormal(readFace(surface, face, corners), target);
  const scale = area > 0 ? surface.facing[face] / area : 0;
  for (let axis = 0; axis < 3; axis++) target[axis] *= scale;
  return target;
}
