import { CORNERS_OF, type PartKind } from '../mesh-file.js';
import type { PolygonSoup, Run } from './polygon-soup.js';
import { triangulate } from './triangulate.js';

/** How many triangles, segments or points the elements of these runs make. */
export function countPrimitives(soup: PolygonSoup, runs: Run[]): number {
  const starts = soup.starts.items;
  let count = 0;
  for (const { kind, start, end } of runs) {
    const spare = CORNERS_OF[kind] - 1;
    for (let element = start; element < end; element++) {
      count += Math.max(0, starts[element + 1] - starts[element] - spare);
    }
  }
  return count;
}

/** Cuts elements into primitives of one kind, each given by corners of the soup. */
export class PrimitiveList {
  count = 0;
  readonly corners: Uint32Array;
  readonly faces: Uint32Array;
  private readonly size: number;

  constructor(
    private readonly soup: PolygonSoup,
    kind: PartKind,
    capacity: number,
  ) {
    this.size = CORNERS_OF[kind];
    this.corners = new Uint32Array(capacity * this.size);
    this.faces = new Uint32Array(capacity);
  }

  addRun(run: Run): void {
    const starts = this.soup.starts.items;
    for (let element = run.start, face = run.firstFace; element < run.end; element++, face++) {
      const start = starts[element];
      const end = starts[element + 1];
      if (this.size === 3 && end - start > 3) this.addPolygon(start, end, face);
      else this.addConsecutive(start, end, face);
    }
  }

  /** Adds a primitive for every `size` consecutive corners, as a polyline has a segment for two. */
  private addConsecutive(start: number, end: number, face: number): void {
    const { size, corners } = this;
    for (let first = start; first + size <= end; first++) {
      if (!this.areFinite(first, first + size)) continue;
      const at = this.count * size;
      for (let corner = 0; corner < size; corner++) corners[at + corner] = first + corner;
      this.faces[this.count++] = face;
    }
  }

  private addPolygon(start: number, end: number, face: number): void {
    if (!this.areFinite(start, end)) return;
    const triangles = triangulate(this.soup, start, end);
    const at = 3 * this.count;
    for (let place = 0; place < triangles.length; place++) {
      this.corners[at + place] = start + triangles[place];
    }
    for (let left = end - start - 2; left > 0; left--) this.faces[this.count++] = face;
  }

  private areFinite(start: number, end: number): boolean {
    for (let corner = start; corner < end; corner++) {
      if (!this.soup.isFinite(this.soup.corners.items[corner])) return false;
    }
    return true;
  }
}
