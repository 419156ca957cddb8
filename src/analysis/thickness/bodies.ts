import { DisjointSets } from '../../geometry/disjoint-sets.js';
import type { Vec3 } from '../../geometry/vector.js';
import type { Surface } from '../../tree/surface/surface.js';
import { windingsAt } from '../../tree/surface/windings.js';

/**
 * Numbers the shells by the body of material that they bound. A wall begins and ends on one body.
 * The solids of one part are one body, with their cavities. Separate parts are measured apart,
 * since a thin washer is thin whatever it lies on.
 */
export function bodyOfShells(surface: Surface): Int32Array {
  const { shells, shellOf, partOf, parts, partOfShell, containers } = surface;
  const sets = new DisjointSets(shells.length);
  const firstWith = new Map<string, number>();
  const joinBy = (key: string, shell: number): void => {
    if (!firstWith.has(key)) firstWith.set(key, shell);
    sets.join(shell, firstWith.get(key)!);
  };
  const modelOf = (shell: number): number => parts[partOfShell[shell]].model;

  shellOf.forEach((shell, face) => {
    if (shell < 0 || (shell === shellOf[face - 1] && partOf[face] === partOf[face - 1])) return;
    const { isSheet, isClosed } = shells[shell];
    // Cracks may split a solid into sheets. A sheet that lies in a closed solid does not end it.
    if (!isSheet) joinBy(`solids of ${partOf[face]}`, shell);
    if (!isClosed) joinBy(`open shells of ${partOf[face]}`, shell);
    if (isSheet) joinBy(`sheets of ${modelOf(shell)}`, shell);
  });
  shells.forEach(({ volume }, shell) => {
    const around =
      volume < 0 ? containers[shell].filter((at) => modelOf(at) === modelOf(shell)) : [];
    const isInOwnPart = around.some((outer) => partOfShell[outer] === partOfShell[shell]);
    if (around.length > 0 && !isInOwnPart) sets.join(shell, around.at(-1)!);
  });
  return Int32Array.from(shells, (_, shell) => sets.leaderOf(shell));
}

/** How many layers of material the body of a shell has at a point. */
export function layersAt(surface: Surface, bodyOf: Int32Array, shell: number, point: Vec3): number {
  const own = [...windingsAt(surface, point)].filter(([other]) => bodyOf[other] === bodyOf[shell]);
  return own.reduce((sum, [, winding]) => sum + winding, 0);
}
