import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { house } from '../../scripts/samples/house.js';

test('every part of the house is a closed solid that faces outwards', () => {
  const parts = house().getObjectsByProperty('isMesh', true);
  expect(parts.length).toBeGreaterThan(30);
  for (const { name, geometry } of parts) {
    const { position } = geometry.toNonIndexed().attributes;
    const corner = (vertex) => new Vector3().fromBufferAttribute(position, vertex);
    const key = (vertex) => corner(vertex).multiplyScalar(1e4).round().toArray().join();
    const edges = new Set();
    let volume = 0;
    for (let first = 0; first < position.count; first += 3) {
      for (const side of [0, 1, 2])
        edges.add(`${key(first + side)}>${key(first + ((side + 1) % 3))}`);
      volume += corner(first).dot(corner(first + 1).cross(corner(first + 2)));
    }
    const unpaired = [...edges].filter((edge) => !edges.has(edge.split('>').reverse().join('>')));
    expect({ name, edges: edges.size, unpaired }).toEqual({
      name,
      edges: position.count,
      unpaired: [],
    });
    expect(volume, name).toBeGreaterThan(0);
  }
});
