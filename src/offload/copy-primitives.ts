import type { MeshPrimitives } from '../index.js';

/** Copies the arrays. Posting a view instead would clone its whole buffer, perhaps a whole glTF. */
export function copyPrimitives(primitives: MeshPrimitives): MeshPrimitives {
  const { kind, count, dimensions, positions, indices, rounding } = primitives;
  return { kind, count, dimensions, rounding, positions: copy(positions), indices: copy(indices) };
}

function copy<Values>(values: Values): Values {
  return ArrayBuffer.isView(values)
    ? ((values as unknown as Uint8Array).slice() as Values)
    : values;
}
