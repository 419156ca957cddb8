import type { Vec3 } from '../../index.js';
import type { PolygonSoup } from './polygon-soup.js';

/** Twice the vector area of the polygon whose corners run from `start` up to `end`. */
export function polygonNormal(soup: PolygonSoup, start: number, end: number): Vec3 {
  const positions = soup.positions.items;
  const corners = soup.corners.items;
  const normal: Vec3 = [0, 0, 0];
  // Differences from the first corner, so that data far from zero loses no digits.
  const apex = 3 * corners[start];
  for (let corner = start + 1; corner < end - 1; corner++) {
    const from = 3 * corners[corner];
    const to = 3 * corners[corner + 1];
    const ux = positions[from] - positions[apex];
    const uy = positions[from + 1] - positions[apex + 1];
    const uz = positions[from + 2] - positions[apex + 2];
    const vx = positions[to] - positions[apex];
    const vy = positions[to + 1] - positions[apex + 1];
    const vz = positions[to + 2] - positions[apex + 2];
    normal[0] += uy * vz - uz * vy;
    normal[1] += uz * vx - ux * vz;
    normal[2] += ux * vy - uy * vx;
  }
  return normal;
}
