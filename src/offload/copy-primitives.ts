import type { MeshPrimitives } from '../index.js';

/** With arrays of their own. Cloning a view would copy all its buffer, perhaps a whole glTF file. */
export function copyPrimitives(primitives: MeshPrimitives): MeshPrimitives {
  const { kind, count, dimensions, positions, indices, rounding } = primitives;
  return { kind, count, dimensions, rounding, positions: copy(positions), indices: copy(indices) };
}

function copy<Values>(values: Values): Values {
  return ArrayBuffer.isView(values)
    ? ((values as unknown as Uint8Array).slice() as Values)
    : values;
}
