import { BufferAttribute, BufferGeometry } from 'three';

export interface Model {
  name: string;
  positions: Float32Array;
  indices: Uint32Array;
}

/** With arrays of its own, since three-mesh-bvh reorders the index. */
export function geometryOf({ positions, indices }: Model): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions.slice(), 3))
    .setIndex(new BufferAttribute(indices.slice(), 1));
}

export function modelOf(name: string, geometry: BufferGeometry): Model {
  const positions = Float32Array.from(geometry.attributes.position.array);
  return { name, positions, indices: Uint32Array.from(geometry.index!.array) };
}
