import { closeSeams, type JoinedMesh } from '../tree/surface/close-seams.js';
import { buildSurface, type Surface } from '../tree/surface/surface.js';
import { placeParts } from '../tree/surface/world-mesh.js';
import { perRevision, trianglePartsOf, type AnyTree } from './any-tree.js';
import { resolutionOfPart } from './resolution.js';

export interface WeldOptions {
  /**
   * Corners along open edges that are this near are one vertex, and faces that cross by less only
   * touch. With 0 the mesh is judged exactly as it is stored.
   * @defaultValue Each part's resolution.
   */
  weld?: number;
}

const atResolution = perRevision((tree: AnyTree): Surface => {
  const parts = trianglePartsOf(tree);
  return buildSurface(tree, parts, parts.map(resolutionOfPart));
});

/** The surface that verdicts are about. The default one is kept until the tree changes. */
export function surfaceOf(tree: AnyTree, { weld }: WeldOptions = {}): Surface {
  if (weld === undefined) return atResolution(tree);
  if (!(weld >= 0 && weld < Infinity)) throw new RangeError(`weld is ${weld}: it must be a length`);
  const parts = trianglePartsOf(tree);
  return buildSurface(
    tree,
    parts,
    parts.map(() => weld),
  );
}

/** Only which faces are neighbours, at the resolution. It is not kept. */
export function joinedMeshOf(tree: AnyTree): JoinedMesh {
  const parts = trianglePartsOf(tree);
  return closeSeams(placeParts(parts), parts.map(resolutionOfPart));
}

/** The distance within which two faces are at the same place. */
export const toleranceBetween = (surface: Surface, first: number, second = first): number =>
  Math.max(
    surface.weldDistances[surface.partOf[first]],
    surface.weldDistances[surface.partOf[second]],
  );

export const largestToleranceOf = ({ weldDistances }: Surface): number =>
  weldDistances.reduce((largest, own) => Math.max(largest, own), 0);
