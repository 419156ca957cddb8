import { vectorAt } from '../../geometry/position-table.js';
import { AabbTree } from '../../tree/aabb-tree.js';
import { triangles } from '../../tree/mesh-primitives.js';
import type { Shells } from './shells.js';
import type { WeldedMesh } from './welded-mesh.js';

/** The faces of each shell. */
export function facesOfShells({ shells, shellOf }: Shells): number[][] {
  const faces = shells.map((): number[] => []);
  shellOf.forEach((shell, face) => faces[shell]?.push(face));
  return faces;
}

/** A tree over a copy of one shell's faces, all wound alike so that it can tell its inside. */
export function shellTree(mesh: WeldedMesh, { facing }: Shells, faces: number[]): AabbTree {
  const positions = new Float64Array(9 * faces.length);
  faces.forEach((face, place) => {
    for (let corner = 0; corner < 3; corner++) {
      const vertex = mesh.faces[3 * face + (facing[face] > 0 ? corner : 2 - corner)];
      positions.set(vectorAt(mesh.positions, vertex), 9 * place + 3 * corner);
    }
  });
  return AabbTree.build(triangles({ positions }));
}
