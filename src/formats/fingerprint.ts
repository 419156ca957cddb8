// Users' annotations are stored under a model's fingerprint, so it must never change for any file.

import type { MeshPrimitives } from '../index.js';

const value = new Float64Array(1);
const valueWords = new Int32Array(value.buffer);

/** A fast 64-bit hash of meshes and their matrices. It is not cryptographic. */
export class Fingerprint {
  private low = 1;
  private high = 2;
  private readonly seen = new Set<object>();

  add(primitives: Pick<MeshPrimitives, 'positions' | 'indices'>, matrix: ArrayLike<number>): void {
    const { seen } = this;
    if (!seen.has(primitives)) {
      if (!seen.has(primitives.positions)) this.mix(primitives.positions);
      this.mix(primitives.indices ?? []);
      seen.add(primitives).add(primitives.positions);
    }
    this.mix(matrix);
  }

  toString(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
  }

  private mix(numbers: ArrayLike<number>): void {
    let { low, high } = this;
    for (let at = 0; at < numbers.length; at++) {
      value[0] = numbers[at];
      // Each multiplication carries bits upward, and each shift brings them down again.
      low = Math.imul(low ^ valueWords[0], 0x9e3779b1) ^ (high >>> 13);
      high = Math.imul(high ^ valueWords[1], 0x85ebca6b) ^ (low >>> 15) ^ (low << 7);
    }
    this.low = low ^ numbers.length;
    this.high = high;
  }
}
