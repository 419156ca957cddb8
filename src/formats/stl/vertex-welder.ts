import { hashPosition } from '../../geometry/position-table.js';
import type { PolygonSoup } from '../mesh/polygon-soup.js';

const EMPTY = -1;

/**
 * STL repeats a vertex for every triangle around it, about six times. This adds each position to
 * the soup once, by way of a hash table with linear probing that is at most half full.
 */
export class VertexWelder {
  private slots = new Int32Array(1024).fill(EMPTY);

  constructor(private readonly soup: PolygonSoup) {}

  addCorner(x: number, y: number, z: number): void {
    const { soup } = this;
    if (2 * soup.vertexCount >= this.slots.length) this.grow();
    // NaN equals nothing, so it would lengthen one chain for ever. Infinity is left out as well.
    if (Number.isNaN(x + y + z)) x = y = z = Infinity;
    const slot = this.findSlot(x, y, z);
    if (this.slots[slot] === EMPTY) {
      this.slots[slot] = soup.vertexCount;
      soup.addVertex(x, y, z);
    }
    soup.corners.push(this.slots[slot]);
  }

  private findSlot(x: number, y: number, z: number): number {
    const { slots } = this;
    const positions = this.soup.positions.items;
    const mask = slots.length - 1;
    for (let slot = hashPosition(x, y, z) & mask; ; slot = (slot + 1) & mask) {
      if (slots[slot] === EMPTY) return slot;
      const at = 3 * slots[slot];
      if (positions[at] === x && positions[at + 1] === y && positions[at + 2] === z) return slot;
    }
  }

  private grow(): void {
    const positions = this.soup.positions.items;
    this.slots = new Int32Array(4 * this.slots.length).fill(EMPTY);
    for (let vertex = 0, at = 0; vertex < this.soup.vertexCount; vertex++, at += 3) {
      this.slots[this.findSlot(positions[at], positions[at + 1], positions[at + 2])] = vertex;
    }
  }
}
