import { triangles } from 'boxwood-bvh';
import { BoxGeometry, MathUtils, TorusKnotGeometry } from 'three';

export const primitivesOf = (geometry) =>
  triangles({ positions: geometry.attributes.position.array, indices: geometry.index?.array });

/** Closed, of side 2 and about zero. */
export const cube = (cells = 1) => primitivesOf(new BoxGeometry(2, 2, 2, cells, cells, cells));

export const knot = (along = 96, around = 12) =>
  primitivesOf(new TorusKnotGeometry(1, 0.3, along, around));

/** Restarts the random numbers. Returns a maker of vectors with components within ±size. */
export function randomVectors(seed) {
  MathUtils.seededRandom(seed);
  return (size = 1) => [0, 1, 2].map(() => size * (2 * MathUtils.seededRandom() - 1));
}

export const ascending = (ids) => [...ids].sort((a, b) => a - b);
export const minus = (a, b) => a.map((value, axis) => value - b[axis]);
export const plus = (a, b) => a.map((value, axis) => value + b[axis]);
export const scaled = (a, factor) => a.map((value) => value * factor);
