import { RESIDUE } from '../../geometry/rounding.js';
import { reach, type Vec3 } from '../../geometry/vector.js';

/** Sets each coordinate that is only what rounding left of zero to zero, in place. */
export function dropResidue(point: Vec3): Vec3 {
  const least = RESIDUE * reach(point);
  for (let axis = 0; axis < 3; axis++) if (Math.abs(point[axis]) < least) point[axis] = 0;
  return point;
}
