import { AabbTree } from '../tree/aabb-tree.js';
import { triangles } from '../tree/primitives/mesh-primitives.js';
import { closeSeams, type JoinedMesh } from '../tree/surface/close-seams.js';
import { crossingsFrom } from '../tree/surface/crossings.js';
import { crossingsThrough, surfaceOver, type Surface } from '../tree/surface/surface.js';
import { placeParts } from '../tree/surface/world-mesh.js';
import { perRevision, trianglePartsOf, type AnyTree } from './any-tree.js';
import { fastestQueriesOf } from './fastest-queries.js';
import { resolutionOfPart } from './resolution.js';

export interface WeldOptions {
  /**
   * Corners along open edges that are this near are one vertex, and faces that cross by less only
   * touch. With 0 the mesh is judged exactly as it is stored.
   * @defaultValue Each part's resolution.
   */
  weld?: number;
}

/**
 * The welded surface that the analyses work on. The default one is cached until the tree changes.
 */
export function surfaceOf(tree: AnyTree, { weld }: WeldOptions = {}): Surface {
  if (weld === undefined) return atResolution(tree);
  if (!(weld >= 0 && weld < Infinity)) throw new RangeError(`weld is ${weld}: it must be a length`);
  return surfaceAt(tree, weld);
}

const atResolution = perRevision((tree: AnyTree) => surfaceAt(tree));

function surfaceAt(tree: AnyTree, weld?: number): Surface {
  const mesh = joinedMeshOf(tree, weld);
  if (mesh.joinedCorners === 0)
    return surfaceOver(mesh, crossingsThrough(fastestQueriesOf(tree), mesh));
  // The tree itself still has the cracks, and a ray could slip through one.
  let closed: AabbTree | undefined;
  return surfaceOver(mesh, (point) => {
    closed ??= AabbTree.build(triangles({ positions: mesh.positions, indices: mesh.faces }));
    return crossingsFrom(fastestQueriesOf(closed), point);
  });
}

/** The welded mesh and its adjacency, without shells. It is not cached. */
export function joinedMeshOf(tree: AnyTree, weld?: number): JoinedMesh {
  const parts = trianglePartsOf(tree);
  const distances = parts.map((part) => weld ?? resolutionOfPart(part));
  return closeSeams(placeParts(parts), distances);
}

/** The distance within which two faces are at the same place. */
export const toleranceBetween = (surface: Surface, first: number, second = first): number =>
  Math.max(
    surface.weldDistances[surface.partOf[first]],
    surface.weldDistances[surface.partOf[second]],
  );

export const largestToleranceOf = ({ weldDistances }: Surface): number =>
  weldDistances.reduce((largest, own) => Math.max(largest, own), 0);
