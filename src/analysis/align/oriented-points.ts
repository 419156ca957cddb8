import { vectorAt } from '../../geometry/position-table.js';
import { blankVector, dot, type Vec3 } from '../../geometry/vector.js';
import { principalAxesOf } from './principal-axes.js';

export interface OrientedPoint {
  point: Vec3;
  /** Right-handed. The first is the normal, which may point to either side. */
  axes: Vec3[];
}

const [LEAST_NEIGHBOURS, MOST_NEIGHBOURS] = [6, 60];
/** Around a point of a surface, the variance along the normal is at most this share of the next. */
const FLATNESS = 0.5;
/** Cells that are this far apart share a key. The test of distance tells their points apart. */
const WRAP = 1024;

/** The indices of the points in each occupied cell of a grid. */
function cellsOf(points: Float64Array, step: number): Map<number, number[]> {
  const cells = new Map<number, number[]>();
  for (let at = 0; at < points.length / 3; at++) {
    const key = keyOf(points[3 * at] / step, points[3 * at + 1] / step, points[3 * at + 2] / step);
    const cell = cells.get(key);
    if (cell) cell.push(at);
    else cells.set(key, [at]);
  }
  return cells;
}

const wrap = (coordinate: number): number => Math.floor(coordinate) & (WRAP - 1);
const keyOf = (x: number, y: number, z: number): number =>
  (wrap(x) * WRAP + wrap(y)) * WRAP + wrap(z);

/** The side of the cells of which a surface occupies about `count`. */
export function stepFor(points: Float64Array, size: number, count: number): number {
  const trial = size / 10;
  return trial * Math.max(Math.sqrt(cellsOf(points, trial).size / count), 0.25);
}

/**
 * One point for each cell of a grid, with the normal of the plane through its neighbours. This
 * evens out a scan's density, and drops stray points, whose neighbours lie on no plane.
 */
export function orientedPoints(points: Float64Array, step: number, limit: number): OrientedPoint[] {
  const cells = cellsOf(points, step);
  const found: OrientedPoint[] = [];
  for (const [first] of cells.values()) {
    const point = vectorAt(points, first, blankVector());
    const [x, y, z] = point;
    const near: number[] = [];
    for (let side = 0; side < 27; side++) {
      const key = keyOf(
        x / step + (side % 3) - 1,
        y / step + (Math.floor(side / 3) % 3) - 1,
        z / step + Math.floor(side / 9) - 1,
      );
      for (const at of cells.get(key)?.slice(0, MOST_NEIGHBOURS) ?? []) {
        const dx = points[3 * at] - x;
        const dy = points[3 * at + 1] - y;
        const dz = points[3 * at + 2] - z;
        if (dx * dx + dy * dy + dz * dz <= step * step) near.push(dx, dy, dz);
      }
    }
    if (near.length < 3 * LEAST_NEIGHBOURS) continue;
    const { centre, axes, variances } = principalAxesOf(near);
    const isOnPlane = Math.abs(dot(centre, axes[0])) < step / 3;
    if (isOnPlane && variances[0] < FLATNESS * variances[1]) found.push({ point, axes });
    if (found.length === limit) break;
  }
  // Dense regions fill their cells first. Shuffled, any leading part covers the whole evenly.
  return found
    .map((entry, at) => ({ entry, rank: (at * 0.6180339887) % 1 }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}
