import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { advance, blankVector, type Vec3 } from '../../geometry/vector.js';
import { MOST_OPENING } from '../../tree/surface/shells.js';
import type { Surface } from '../../tree/surface/surface.js';
import { areaNormal, readFace } from '../../tree/surface/welded-mesh.js';
import { instanceOf, type AnyTree } from '../any-tree.js';
import { facesOfShells } from '../shell-tree.js';

/** What can clash: a closed shell with its cavities, or the open shells of an instance. */
export interface Body {
  /** The instances that its triangles are in, ascending. There are several if it has a mesh for each material. */
  instances: number[];
  /** Its triangles, ascending. */
  ids: Uint32Array;
  bounds: Box;
  /** An `open` body has holes or cracks, but still an inside. A `sheet` has no inside. */
  kind: 'closed' | 'open' | 'sheet';
}

/** A body, and its faces in the surface. */
export interface BodyFaces {
  body: Body;
  faces: number[];
}

/** In the order of their first triangles. */
export function findBodies(tree: AnyTree, surface: Surface): BodyFaces[] {
  const facesOfShell = facesOfShells(surface);
  const bodies = groupShells(surface, facesOfShell).map((group) => {
    const faces = group.flatMap((shell) => facesOfShell[shell]).sort((a, b) => a - b);
    const shells = group.map((shell) => surface.shells[shell]);
    const bounds = emptyBox();
    for (const shell of shells) growBox(bounds, shell.bounds.min, shell.bounds.max);
    const parts = new Set(faces.map((face) => surface.partOf[face]));
    const isClosed = shells.every((shell) => shell.isClosed);
    const body: Body = {
      instances: [...parts].map((part) => instanceOf(tree, surface.parts[part].firstId)),
      ids: Uint32Array.from(faces, (face) => surface.ids[face]),
      bounds,
      kind: isClosed ? 'closed' : hasInside(surface, faces) ? 'open' : 'sheet',
    };
    return { body, faces };
  });
  return bodies.sort((a, b) => a.faces[0] - b.faces[0]);
}

function groupShells(surface: Surface, facesOfShell: number[][]): number[][] {
  const { shells, containers, partOf, partOfShell, parts } = surface;
  const sets = new DisjointSets(shells.length);
  const openShellOfPart = new Map<number, number>();
  shells.forEach(({ isClosed, isSheet, volume }, shell) => {
    if (!isSheet && volume < 0) {
      const own = partOfShell[shell];
      const solids = containers[shell].filter(
        (outer) =>
          (shells[outer].volume > 0 || shells[outer].isSheet) &&
          parts[partOfShell[outer]].model === parts[own].model,
      );
      // Where two hollow parts overlap, a cavity lies in both, and belongs to its own instance.
      const outer = solids.findLast((at) => partOfShell[at] === own) ?? solids.at(-1);
      if (outer !== undefined) sets.join(shell, outer);
    }
    if (isClosed) return;
    // The open shells of one instance may be the pieces of a cracked solid.
    for (const part of new Set(facesOfShell[shell].map((face) => partOf[face]))) {
      sets.join(shell, openShellOfPart.get(part) ?? shell);
      openShellOfPart.set(part, shell);
    }
  });
  return sets.groups();
}

/** The rule for one shell, applied to several together. */
function hasInside(surface: Surface, faces: number[]): boolean {
  const [corners, normal] = [blankCorners(), blankVector()];
  let opening: Vec3 = [0, 0, 0];
  let area = 0;
  for (const face of faces) {
    area += areaNormal(readFace(surface, face, corners), normal);
    opening = advance(opening, normal, surface.facing[face]);
  }
  return Math.hypot(...opening) <= MOST_OPENING * area;
}
