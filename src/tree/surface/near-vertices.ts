import { PositionTable, vectorAt } from '../../geometry/position-table.js';
import { blankVector, distanceBetween } from '../../geometry/vector.js';

/** A cell is this many times the distance wide, so that few vertices are near a cell's border. */
const CELL_WIDTHS = 16;
/** A vertex that is near so many earlier ones adds nothing to their cluster, and is not kept. */
const CROWD = 16;
const NONE = -1;

/**
 * Calls back with pairs of vertices that are within a distance of each other: enough of the pairs
 * to link up each cluster. The time is linear in the number of vertices.
 */
export function forEachNearPair(
  positions: Float64Array,
  vertices: ArrayLike<number>,
  distance: number,
  visit: (first: number, second: number) => void,
): void {
  const cells = new PositionTable(vertices.length);
  // The vertices of each cell form a list, linked by their places in `vertices`.
  const lastIn: number[] = [];
  const earlier = new Int32Array(vertices.length);
  const [point, other] = [blankVector(), blankVector()];
  // Half a cell is added so that round coordinates, zero above all, lie on no border.
  const cellOf = (value: number): number =>
    distance > 0 ? Math.floor(value / (CELL_WIDTHS * distance) + 0.5) : value;

  const visitCell = (cell: number, vertex: number): number => {
    let found = 0;
    for (let place = cell < 0 ? NONE : lastIn[cell]; place !== NONE; place = earlier[place]) {
      if (distanceBetween(point, vectorAt(positions, vertices[place], other)) > distance) continue;
      visit(vertices[place], vertex);
      found++;
    }
    return found;
  };

  const [low, high] = [blankVector(), blankVector()];
  for (let place = 0; place < vertices.length; place++) {
    vectorAt(positions, vertices[place], point);
    let straddled = 0;
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = cellOf(point[axis] - distance);
      high[axis] = cellOf(point[axis] + distance);
      if (high[axis] > low[axis]) straddled |= 1 << axis;
    }
    let found = 0;
    for (let corner = 0; corner <= straddled; corner++) {
      if (corner & ~straddled) continue;
      const x = (corner & 1 ? high : low)[0];
      const y = (corner & 2 ? high : low)[1];
      const z = (corner & 4 ? high : low)[2];
      found += visitCell(cells.find(x, y, z), vertices[place]);
    }
    if (found >= CROWD) continue;
    const cell = cells.indexOf(cellOf(point[0]), cellOf(point[1]), cellOf(point[2]));
    earlier[place] = lastIn[cell] ?? NONE;
    lastIn[cell] = place;
  }
}
