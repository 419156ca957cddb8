import { blankVector, type Vec3 } from './vector.js';

const EMPTY = -1;

const coordinates = new Float64Array(3);
const coordinateWords = new Int32Array(coordinates.buffer);

function hashPosition(x: number, y: number, z: number): number {
  // Adding zero turns -0 into 0, which it equals.
  coordinates[0] = x + 0;
  coordinates[1] = y + 0;
  coordinates[2] = z + 0;
  let mixed = 0;
  for (let word = 0; word < coordinateWords.length; word++) {
    mixed = Math.imul(mixed ^ coordinateWords[word], 0x9e3779b1);
    mixed ^= mixed >>> 15;
  }
  return mixed;
}

/** Reads the vector at an index of a flat list, three numbers to each. */
export function vectorAt(list: ArrayLike<number>, index: number, target = blankVector()): Vec3 {
  target[0] = list[3 * index];
  target[1] = list[3 * index + 1];
  target[2] = list[3 * index + 2];
  return target;
}

/** Gives each distinct position an index. A hash table with linear probing, at most half full. */
export class PositionTable {
  count = 0;
  /** Has spare capacity beyond `count`. */
  positions: Float64Array;
  private slots: Int32Array;

  constructor(expected = 16) {
    const capacity = 2 ** Math.ceil(Math.log2(expected + 1));
    this.positions = new Float64Array(3 * capacity);
    this.slots = new Int32Array(2 * capacity).fill(EMPTY);
  }

  /** The index of a position. A new position is added, and gets the next index. */
  indexOf(x: number, y: number, z: number): number {
    if (3 * this.count === this.positions.length) this.grow();
    const slot = this.slotOf(x, y, z);
    if (this.slots[slot] !== EMPTY) return this.slots[slot];
    this.positions[3 * this.count] = x;
    this.positions[3 * this.count + 1] = y;
    this.positions[3 * this.count + 2] = z;
    return (this.slots[slot] = this.count++);
  }

  /** The index of a position, or -1 if it has not been added. */
  find(x: number, y: number, z: number): number {
    return this.slots[this.slotOf(x, y, z)];
  }

  private slotOf(x: number, y: number, z: number): number {
    const { slots, positions } = this;
    let slot = hashPosition(x, y, z);
    for (; slots[(slot &= slots.length - 1)] !== EMPTY; slot++) {
      const at = 3 * slots[slot];
      if (positions[at] === x && positions[at + 1] === y && positions[at + 2] === z) break;
    }
    return slot;
  }

  private grow(): void {
    const { positions, count } = this;
    this.positions = new Float64Array(2 * positions.length);
    this.slots = new Int32Array(2 * this.slots.length).fill(EMPTY);
    this.count = 0;
    for (let at = 0; at < 3 * count; at += 3) {
      this.indexOf(positions[at], positions[at + 1], positions[at + 2]);
    }
  }
}
