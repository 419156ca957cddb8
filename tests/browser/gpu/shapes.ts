import { AabbTree, triangles } from 'boxwood-bvh';
import * as THREE from 'three';

export const random = (low = -1, high = 1) => low + (high - low) * THREE.MathUtils.seededRandom();

export function treeOf(geometry, options?, convert = (positions) => positions) {
  const positions = convert(geometry.attributes.position.array);
  return AabbTree.build(triangles({ positions, indices: geometry.index?.array }), options);
}

export const knot = () => new THREE.TorusKnotGeometry(0.6, 0.2, 200, 24);

export function placed(position, scale, turn = 0.7) {
  const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(turn, 2 * turn, 0));
  return new THREE.Matrix4().compose(
    new THREE.Vector3(...position),
    rotation,
    new THREE.Vector3(...scale),
  );
}
