import { NumberList } from './number-list.js';

export const NO_VALUE = -1;

/** A pool of normals, texture coordinates or colours, and which of them each corner has. */
export class Attribute {
  readonly values = new NumberList(Float32Array);
  /** Whether a corner without a value of its own has that of its vertex. */
  isPerVertex = false;
  /** One more than the value's id, so that a corner that was never assigned has none. */
  private readonly cornerIds = new NumberList(Int32Array);

  /** @param size Numbers in one value. */
  constructor(readonly size: number) {}

  get count(): number {
    return this.values.length / this.size;
  }

  get isUsed(): boolean {
    return this.count > 0 && (this.isPerVertex || this.cornerIds.length > 0);
  }

  /** Adds a value to the pool, and returns its id. */
  add(value: number[]): number {
    for (const component of value) this.values.push(component);
    return this.count - 1;
  }

  assign(corner: number, id: number): void {
    this.cornerIds.set(corner, id + 1);
  }

  /** The id of a corner's value, or `NO_VALUE`. */
  idAt(corner: number, vertex: number): number {
    let id = corner < this.cornerIds.length ? this.cornerIds.items[corner] - 1 : NO_VALUE;
    if (id < 0 && this.isPerVertex) id = vertex;
    return id >= 0 && id * this.size < this.values.length ? id : NO_VALUE;
  }

  areEqual(first: number, second: number): boolean {
    if (first === second) return true;
    if (first === NO_VALUE || second === NO_VALUE) return false;
    const { size } = this;
    const { items } = this.values;
    for (let component = 0; component < size; component++) {
      if (items[first * size + component] !== items[second * size + component]) return false;
    }
    return true;
  }
}
