// How two triangles meet, to a tolerance. The exact test says only that they have a point in
// common; a verdict must tell a surface that passes through another from one that rests on it.

import type { Corners } from '../geometry/corners.js';
import { centreOf, clipToTriangle, planeOf, widthOf } from '../geometry/polygon.js';
import { cross, dot, subtract, unitOf, type Vec3 } from '../geometry/vector.js';
import { leastHeightOf } from '../tree/surface/welded-mesh.js';

const edgesOf = ([a, b, c]: Corners): Vec3[] => [subtract(b, a), subtract(c, b), subtract(a, c)];

/**
 * How far one triangle must move to come clear of the other, by the separating axis theorem. It is
 * negative if they are apart, and the search ends as soon as it is under `floor`.
 */
export function penetrationDepth(a: Corners, b: Corners, floor: number): number {
  const own = a.map((corner) => subtract(corner, a[0]));
  const other = b.map((corner) => subtract(corner, a[0]));
  let depth = Infinity;
  const isSeparating = (direction: Vec3): boolean => {
    const axis = unitOf(direction);
    if (dot(axis, axis) === 0) return false;
    const [p, q] = [own, other].map((corners) => corners.map((corner) => dot(corner, axis)));
    depth = Math.min(depth, Math.max(...p) - Math.min(...q), Math.max(...q) - Math.min(...p));
    return depth < floor;
  };

  const edges = [edgesOf(a), edgesOf(b)];
  const normals = edges.map(([first, second]) => cross(first, second));
  if (normals.some(isSeparating)) return depth;
  // Triangles in one plane are separated along the normal of an edge.
  if (edges.some((own, at) => own.some((edge) => isSeparating(cross(normals[at], edge))))) {
    return depth;
  }
  edges[0].some((edge) => edges[1].some((otherEdge) => isSeparating(cross(edge, otherEdge))));
  return depth;
}

/** A point in the middle of where two triangles lie flat on each other, if they do. */
export function flatOverlap(a: Corners, b: Corners, tolerance: number): Vec3 | null {
  const [wide, narrow] = leastHeightOf(a) > leastHeightOf(b) ? [a, b] : [b, a];
  // They must be parallel but for rounding. A sharp blade is thin only along its edge.
  const sine = Math.hypot(...cross(planeOf(a).normal, planeOf(b).normal));
  if (sine > (2 * tolerance) / leastHeightOf(narrow)) return null;
  const shared = clipToTriangle(narrow, wide, tolerance);
  // The margin alone gives triangles that lie side by side a strip as wide as the tolerance.
  return widthOf(shared) > 4 * tolerance ? centreOf(shared) : null;
}
