import { PositionTable } from '../../geometry/position-table.js';
import type { PolygonSoup } from '../mesh/polygon-soup.js';

/** STL repeats a vertex for every triangle around it. This adds each position to the soup once. */
export class VertexWelder {
  private readonly table: PositionTable;

  constructor(
    private readonly soup: PolygonSoup,
    expectedVertices?: number,
  ) {
    this.table = new PositionTable(expectedVertices);
  }

  addCorner(x: number, y: number, z: number): void {
    // NaN never equals itself, so each one would be a new entry. Infinity is left out just the
    // same.
    if (Number.isNaN(x + y + z)) x = y = z = Infinity;
    const vertex = this.table.indexOf(x, y, z);
    if (vertex === this.soup.vertexCount) this.soup.addVertex(x, y, z);
    this.soup.corners.push(vertex);
  }
}
