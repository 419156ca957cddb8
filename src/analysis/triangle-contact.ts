// How two triangles meet, to a tolerance. The exact test says only that they have a point in
// common; a verdict must tell a surface that passes through another from one that rests on it.

import { blankCorners, type Corners } from '../geometry/corners.js';
import { centreOf, clipToTriangle, planeOf, widthOf } from '../geometry/polygon.js';
import { blankVector, cross, dot, type Vec3 } from '../geometry/vector.js';
import { leastHeightOf } from '../tree/surface/welded-mesh.js';

// The corners of both triangles relative to the first, then their six edges and their two normals.
const offsets = [...blankCorners(), ...blankCorners()];
const edges = [...blankCorners(), ...blankCorners()];
const normals = [blankVector(), blankVector()];
const axis = blankVector();

/**
 * How far one triangle must move to come clear of the other, by the separating axis theorem. It is
 * negative if they are apart, and the search ends as soon as it is under `floor`.
 */
export function penetrationDepth(a: Corners, b: Corners, floor: number): number {
  for (let at = 0; at < 6; at++) {
    const corners = at < 3 ? a : b;
    const corner = corners[at % 3];
    const next = corners[(at + 1) % 3];
    for (let part = 0; part < 3; part++) {
      offsets[at][part] = corner[part] - a[0][part];
      edges[at][part] = next[part] - corner[part];
    }
  }

  let depth = Infinity;
  for (let at = 0; at < 2 && depth >= floor; at++) {
    depth = Math.min(depth, depthAcross(edges[3 * at], edges[3 * at + 1], normals[at]));
  }
  // Triangles in one plane are separated along the normal of an edge.
  for (let at = 0; at < 6 && depth >= floor; at++) {
    depth = Math.min(depth, depthAcross(normals[at < 3 ? 0 : 1], edges[at], axis));
  }
  for (let at = 0; at < 9 && depth >= floor; at++) {
    depth = Math.min(depth, depthAcross(edges[(at / 3) | 0], edges[3 + (at % 3)], axis));
  }
  return depth;
}

/** The overlap along the cross product of two vectors, which is written to `product`. */
function depthAcross(u: Vec3, v: Vec3, product: Vec3): number {
  const x = (product[0] = u[1] * v[2] - u[2] * v[1]);
  const y = (product[1] = u[2] * v[0] - u[0] * v[2]);
  const z = (product[2] = u[0] * v[1] - u[1] * v[0]);
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length === 0) return Infinity;
  const b = dot(offsets[1], product);
  const c = dot(offsets[2], product);
  const p = dot(offsets[3], product);
  const q = dot(offsets[4], product);
  const r = dot(offsets[5], product);
  const forward = Math.max(0, b, c) - Math.min(p, q, r);
  return Math.min(forward, Math.max(p, q, r) - Math.min(0, b, c)) / length;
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
