import { RESIDUE } from '../../geometry/rounding.js';
import { maxNorm, type Vec3 } from '../../geometry/vector.js';

/**
 * Sets to zero, in place, each coordinate that is so small beside the largest that it can only be
 * rounding error.
 */
export function snapNearZero(point: Vec3): Vec3 {
  const least = RESIDUE * maxNorm(point);
  for (let axis = 0; axis < 3; axis++) if (Math.abs(point[axis]) < least) point[axis] = 0;
  return point;
}
