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
  checkWeld(weld);
  return weld === undefined ? atResolution(tree) : surfaceOfMesh(tree, joinedMeshOf(tree, weld));
}

export function checkWeld(weld: number | undefined): void {
  if (weld === undefined || (weld >= 0 && weld < Infinity)) return;
  throw new RangeError(`weld is ${weld}: it must be a length`);
}

const atResolution = perRevision((tree: AnyTree) => surfaceOfMesh(tree, joinedMeshOf(tree)));

/** `mesh` is made of some or all of the tree's instances. */
export const surfaceOfMesh = (tree: AnyTree, mesh: JoinedMesh): Surface =>
  surfaceOver(mesh, crossingsOf(tree, mesh));

export function crossingsOf(tree: AnyTree, mesh: JoinedMesh): Surface['crossingsFrom'] {
  if (mesh.joinedCorners === 0) return crossingsThrough(fastestQueriesOf(tree), mesh);
  // The tree itself still has the cracks, and a ray could slip through one.
  let closed: AabbTree | undefined;
  return (point) => {
    closed ??= AabbTree.build(triangles({ positions: mesh.positions, indices: mesh.faces }));
    return crossingsFrom(fastestQueriesOf(closed), point);
  };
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
