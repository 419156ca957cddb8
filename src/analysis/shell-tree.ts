import { vectorAt } from '../geometry/position-table.js';
import { AabbTree } from '../tree/aabb-tree.js';
import { triangles } from '../tree/primitives/mesh-primitives.js';
import type { Surface } from '../tree/surface/surface.js';

/** The faces of each shell. */
export function facesOfShells({ shells, shellOf }: Surface): number[][] {
  const faces = shells.map((): number[] => []);
  shellOf.forEach((shell, face) => faces[shell]?.push(face));
  return faces;
}

/** A tree over a copy of some faces, each wound outward. */
export function shellTree(surface: Surface, faces: number[]): AabbTree {
  const positions = new Float64Array(9 * faces.length);
  faces.forEach((face, place) => {
    for (let corner = 0; corner < 3; corner++) {
      const vertex = surface.faces[3 * face + (surface.facing[face] > 0 ? corner : 2 - corner)];
      positions.set(vectorAt(surface.positions, vertex), 9 * place + 3 * corner);
    }
  });
  return AabbTree.build(triangles({ positions }));
}
