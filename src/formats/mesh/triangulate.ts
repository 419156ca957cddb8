import earcut from 'earcut';
import { checkLimit } from '../limits.js';
import { polygonNormal } from './polygon-normal.js';
import type { PolygonSoup } from './polygon-soup.js';

const QUAD_ON_FIRST_DIAGONAL = [0, 1, 2, 0, 2, 3];
const QUAD_ON_SECOND_DIAGONAL = [1, 2, 3, 1, 3, 0];

/**
 * Cuts a polygon of n corners, concave or not, into exactly n - 2 triangles that keep its
 * winding. Returns their corners, counted from `start`.
 */
export function triangulate(soup: PolygonSoup, start: number, end: number): readonly number[] {
  if (end - start === 4) return splitQuad(soup, start);
  checkLimit(soup.file, 'polygonCorners', end - start);
  const outline = flatten(soup, start, end);
  const triangles = earcut(outline);
  if (signedArea(outline, triangles) < 0) triangles.reverse();
  restoreDroppedCorners(triangles, end - start);
  return triangles;
}

/** The first diagonal lies outside the quad exactly when its two triangles face opposite ways. */
function splitQuad(soup: PolygonSoup, start: number): readonly number[] {
  const whole = polygonNormal(soup, start, start + 4);
  const half = polygonNormal(soup, start, start + 3);
  let agreement = 0;
  for (let axis = 0; axis < 3; axis++) agreement += half[axis] * (whole[axis] - half[axis]);
  return agreement >= 0 ? QUAD_ON_FIRST_DIAGONAL : QUAD_ON_SECOND_DIAGONAL;
}

/** The polygon seen along the axis nearest to its normal, so that it winds anticlockwise. */
function flatten(soup: PolygonSoup, start: number, end: number): number[] {
  const normal = polygonNormal(soup, start, end);
  const sizes = normal.map(Math.abs);
  const depth = sizes.indexOf(Math.max(...sizes));
  const axes = [(depth + 1) % 3, (depth + 2) % 3];
  if (normal[depth] < 0) axes.reverse();

  const positions = soup.positions.items;
  const corners = soup.corners.items;
  const outline: number[] = [];
  for (let corner = start; corner < end; corner++) {
    for (const axis of axes) {
      outline.push(positions[3 * corners[corner] + axis] - positions[3 * corners[start] + axis]);
    }
  }
  return outline;
}

function signedArea(outline: number[], triangles: number[]): number {
  let area = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    const a = 2 * triangles[at];
    const b = 2 * triangles[at + 1];
    const c = 2 * triangles[at + 2];
    area += (outline[b] - outline[a]) * (outline[c + 1] - outline[a + 1]);
    area -= (outline[b + 1] - outline[a + 1]) * (outline[c] - outline[a]);
  }
  return area / 2;
}

/**
 * Earcut leaves out corners that repeat or lie on a straight edge. A neighbouring face may use
 * them, so each comes back in a triangle of no area, which keeps a closed mesh closed.
 */
function restoreDroppedCorners(triangles: number[], count: number): void {
  const wanted = 3 * (count - 2);
  if (triangles.length === wanted) return;
  const used = new Set(triangles);
  const first = triangles[0] ?? 0;
  let lastUsed = first;
  for (let step = 1; step < count && triangles.length < wanted; step++) {
    const corner = (first + step) % count;
    if (used.has(corner)) lastUsed = corner;
    else triangles.push(lastUsed, corner, (corner + 1) % count);
  }
  while (triangles.length < wanted) triangles.push(first, first, first);
  triangles.length = wanted;
}
