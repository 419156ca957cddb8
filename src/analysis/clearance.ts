import { boxHolds } from '../geometry/box.js';
import { DisjointSets } from '../geometry/disjoint-sets.js';
import { transformPoint } from '../geometry/matrix.js';
import { vectorAt } from '../geometry/position-table.js';
import { blankVector, type Vec3 } from '../geometry/vector.js';
import type { AabbTree } from '../tree/aabb-tree.js';
import type { MeshPrimitives } from '../tree/primitives/mesh-primitives.js';
import { closestPair, type ClosestPair } from '../tree/search/closest-pair.js';
import { weld } from '../tree/surface/welded-mesh.js';
import { faceOfId } from '../tree/surface/world-mesh.js';
import { partsOf, perRevision, type AnyTree } from './any-tree.js';
import { resolutionOf } from './resolution.js';
import { facesOfShells, shellTree } from './shell-tree.js';
import { surfaceOf } from './surface-of.js';

/** The least distance between two surfaces, and a point on each that shows it. */
export interface Clearance extends ClosestPair {
  /**
   * `'contact'` is for surfaces that cross or that touch, to the resolution. One part is inside the
   * other if any of its bodies is. A part in a cavity is `'apart'`.
   */
  relation: 'apart' | 'contact' | 'first-inside' | 'second-inside';
}

/**
 * How near two parts come. Null if either is empty.
 *
 * @example
 * const { distance, points, relation } = clearance(piston, cylinder)!;
 */
export function clearance(first: AnyTree, second: AnyTree): Clearance | null {
  return clearanceAt(first, second, Math.max(resolutionOf(first), resolutionOf(second)));
}

function clearanceAt(first: AnyTree, second: AnyTree, resolution: number): Clearance | null {
  const nearest = closestPair(first, second);
  if (!nearest) return null;
  if (nearest.distance <= resolution) return { ...nearest, relation: 'contact' };
  if (hasBodyIn(first, second)) return { ...nearest, relation: 'first-inside' };
  return { ...nearest, relation: hasBodyIn(second, first) ? 'second-inside' : 'apart' };
}

/**
 * How near two bodies of one mesh come, as in an STL file of an assembly. Each is the shell that a
 * triangle lies on. Null unless the ids are those of triangles of two different shells.
 *
 * @example
 * const gap = shellClearance(tree, [firstHit.id, secondHit.id]);
 */
export function shellClearance(tree: AnyTree, ids: [number, number]): Clearance | null {
  const surface = surfaceOf(tree);
  const all = facesOfShells(surface);
  const faces = ids.map((id) => all[surface.shellOf[faceOfId(surface, id)]]);
  if (!faces[0] || !faces[1] || faces[0] === faces[1]) return null;
  const trees = faces.map((own) => shellTree(surface, own));
  const found = clearanceAt(trees[0], trees[1], resolutionOf(tree))!;
  for (const own of trees) own.dispose();
  const [first, second] = found.ids.map((id, side) => surface.ids[faces[side][id]]);
  return { ...found, ids: [first, second] };
}

/**
 * The surfaces are known not to intersect, so one point of each connected body decides for that
 * body.
 */
function hasBodyIn(inner: AnyTree, outer: AnyTree): boolean {
  const bounds = outer.source.roughBounds();
  return partsOf(inner).some(({ tree, matrix }) =>
    pointOfEachBody(tree).some((own) => {
      const point = transformPoint(matrix, own, blankVector());
      return boxHolds(bounds, point) && outer.contains(point);
    }),
  );
}

const pointOfEachBody = perRevision((tree: AabbTree): Vec3[] => {
  const mesh = tree.primitives as MeshPrimitives;
  if (mesh.kind !== 'triangles') {
    return Array.from({ length: tree.size }, (_, id) => tree.corners(id)[0]);
  }
  const { positions, faces } = weld(mesh);
  const bodies = new DisjointSets(positions.length / 3);
  faces.forEach((vertex, corner) => bodies.join(vertex, faces[corner - (corner % 3)]));
  return bodies.groups().map(([vertex]) => vectorAt(positions, vertex));
});
