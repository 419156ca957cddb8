type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array;

/** A typed array that grows. `items` has spare room, all zero, beyond `length`. */
export class NumberList<Items extends Numbers> {
  items: Items;
  length = 0;

  constructor(private readonly ArrayType: new (length: number) => Items) {
    this.items = new ArrayType(16);
  }

  push(value: number): void {
    if (this.length === this.items.length) this.reserve(2 * this.length);
    this.items[this.length++] = value;
  }

  /** Grows the list if need be. Items that are skipped are zero. */
  set(index: number, value: number): void {
    if (index >= this.items.length) this.reserve(2 * index);
    this.items[index] = value;
    if (index >= this.length) this.length = index + 1;
  }

  reserve(capacity: number): void {
    if (capacity <= this.items.length) return;
    const items = new this.ArrayType(capacity);
    items.set(this.items);
    this.items = items;
  }
}
