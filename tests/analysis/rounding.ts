import fc from 'fast-check';
import { AabbTree, triangles } from 'boxwood-bvh';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { mapCorners } from './solids.js';

/** Evenly spread, where fast-check's own doubles crowd around zero. */
export const between = (low, high) =>
  fc.nat(2 ** 20).map((step) => low + ((high - low) * step) / 2 ** 20);

const triple = (low, high) => fc.tuple(between(low, high), between(low, high), between(low, high));

/** A scale, a turn and a move of up to some times the size of a part that is about 10 wide. */
export const placements = fc
  .tuple(between(-3, 3), triple(-3, 3), triple(-50, 50))
  .map(([power, angles, offset]) => {
    const scale = 10 ** power;
    const matrix = new Matrix4().compose(
      new Vector3(...offset).multiplyScalar(scale),
      new Quaternion().setFromEuler(new Euler(...angles)),
      new Vector3().setScalar(scale),
    );
    const place = (faces) =>
      mapCorners(faces, (at) => new Vector3(...at).applyMatrix4(matrix).toArray());
    return { scale, place };
  });

/** As a binary STL would store them. */
export const roundedTree = (faces) =>
  AabbTree.build(triangles({ positions: Float32Array.from(faces.flat(2)) }));
