// The side of a surface that a point is on, from the angle-weighted normal at its closest point
// (Bærentzen and Aanæs 2005). On a solid that is the sign of `signedDistance` at a fraction of the
// cost, and it also tells above from below on an open sheet, which has no inside.

import { boxHolds } from '../../geometry/box.js';
import { ClosestPoint } from '../../geometry/closest-point.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import { vectorAt } from '../../geometry/position-table.js';
import { blankVector, dot, maxNorm, type Vec3 } from '../../geometry/vector.js';
import { EdgeKind, NO_RING, kindOfEdge } from '../../tree/surface/edge-rings.js';
import { outwardNormal, type Surface } from '../../tree/surface/surface.js';
import { areaNormal, faceOfEdge, readFace } from '../../tree/surface/welded-mesh.js';
import { isInMaterial } from '../../tree/surface/windings.js';
import { faceOfId } from '../../tree/surface/world-mesh.js';
import { perRevision, type AnyTree } from '../any-tree.js';
import { fastestQueriesOf } from '../fastest-queries.js';
import { surfaceOf } from '../surface-of.js';

const corners = blankCorners();
const closest = new ClosestPoint();
const [normal, otherNormal] = blankCorners();

/** With more solids than this, a ray is quicker than looking at the box of each. */
const MAX_BOXES = 256;

/** The distance from each point to the tree, negative behind its surface. */
export function signedOffsets(tree: AnyTree, points: Float64Array): Float64Array {
  const isBehind = sideTestOf(tree);
  const { ids, distances } = fastestQueriesOf(tree).closestPoints(points);
  const point = blankVector();
  for (let at = 0; at < ids.length; at++) {
    if (distances[at] > 0 && isBehind(vectorAt(points, at, point), ids[at])) distances[at] *= -1;
  }
  return distances;
}

/** Tells whether a point is behind the surface, given the id of a primitive that is closest to it. */
export const sideTestOf = perRevision((tree: AnyTree) => {
  const surface = surfaceOf(tree);
  const { shells, shellOf } = surface;
  const isClosed = shells.every((shell) => shell.isClosed || shell.isSheet);
  const isEnclosed = (point: Vec3): boolean =>
    isClosed ? isInMaterial(surface, point) : tree.contains(point);
  // Where solids touch or overlap, a point in front of a face of one may be within another.
  const solids = shells.filter(({ isSheet, volume }) => !isSheet && volume > 0);
  const mayBeInAnother = (point: Vec3, face: number): boolean =>
    solids.length > MAX_BOXES ||
    solids.some((solid) => solid !== shells[shellOf[face]] && boxHolds(solid.bounds, point));

  return (point: Vec3, id: number): boolean => {
    const face = faceOfId(surface, id);
    if (face < 0) return false;
    closest.measure(point, readFace(surface, face, corners));
    if (!findNormal(tree, surface, face)) return isEnclosed(point);
    return heightOverClosest(point) < 0 || (mayBeInAnother(point, face) && isEnclosed(point));
  };
});

const heightOverClosest = (point: Vec3): number =>
  (point[0] - closest.point[0]) * normal[0] +
  (point[1] - closest.point[1]) * normal[1] +
  (point[2] - closest.point[2]) * normal[2];

/** Sets `normal` for the face, edge or vertex that `closest` is on. False if it has none. */
function findNormal(tree: AnyTree, surface: Surface, face: number): boolean {
  const { faces, rings } = surface;
  const corner = closest.barycentric.indexOf(1);
  if (corner >= 0) {
    return maxNorm(vectorAt(vertexNormalsOf(tree), faces[3 * face + corner], normal)) > 0;
  }
  if (maxNorm(outwardNormal(surface, face, normal)) === 0) return false;
  const opposite = closest.barycentric.indexOf(0);
  if (opposite < 0) return true;

  const edge = 3 * face + ((opposite + 1) % 3);
  if (!hasNormal(surface, edge)) return false;
  outwardNormal(surface, faceOfEdge(rings[edge]), otherNormal);
  for (let axis = 0; axis < 3; axis++) normal[axis] += otherNormal[axis];
  return maxNorm(otherNormal) > 0 && dot(normal, normal) > 0;
}

/**
 * At a non-manifold edge or the border of a hole, the adjacent faces do not determine the inside.
 */
function hasNormal({ faces, rings, shells, shellOf }: Surface, edge: number): boolean {
  const kind = kindOfEdge(faces, rings, edge);
  if (kind === EdgeKind.Open) return shells[shellOf[faceOfEdge(edge)]].isSheet;
  return kind !== EdgeKind.NonManifold;
}

/** NaN at a vertex of a face without area, or of an edge that has no normal. */
const vertexNormalsOf = perRevision((tree: AnyTree): Float32Array => {
  const surface = surfaceOf(tree);
  const { faces, facing, rings } = surface;
  const normals = new Float32Array(surface.positions.length);
  const own = blankCorners();
  const faceNormal: Vec3 = blankVector();
  for (let face = 0; face < facing.length; face++) {
    if (rings[3 * face] === NO_RING) continue;
    const area = areaNormal(readFace(surface, face, own), faceNormal);
    for (let corner = 0; corner < 3; corner++) {
      const angle = Math.atan2(2 * area, sidesDot(own, corner));
      const weight = hasNormal(surface, 3 * face + corner) ? (facing[face] * angle) / area : NaN;
      const at = 3 * faces[3 * face + corner];
      for (let axis = 0; axis < 3; axis++) normals[at + axis] += weight * faceNormal[axis];
    }
  }
  return normals;
});

/** The dot product of the two sides that leave a corner. */
function sidesDot(own: Corners, corner: number): number {
  const a = own[corner];
  const b = own[(corner + 1) % 3];
  const c = own[(corner + 2) % 3];
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += (b[axis] - a[axis]) * (c[axis] - a[axis]);
  return sum;
}
