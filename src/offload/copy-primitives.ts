import type { MeshPrimitives } from '../index.js';

/** Copies the arrays. Posting a view instead would clone its whole buffer, perhaps a whole glTF. */
export function copyPrimitives(primitives: MeshPrimitives): MeshPrimitives {
  const { kind, count, dimensions, positions, indices, rounding } = primitives;
  return { kind, count, dimensions, rounding, positions: copy(positions), indices: copy(indices) };
}

function copy<Values>(values: Values): Values {
  // The `slice` of Node's Buffer makes a view, so this takes the one that all typed arrays share.
  return ArrayBuffer.isView(values) ? (Uint8Array.prototype.slice.call(values) as Values) : values;
}
