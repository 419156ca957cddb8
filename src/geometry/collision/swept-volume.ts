import { emptyBox, type Box } from '../box.js';
import type { SweptShape } from '../culling-shape.js';
import { Ray } from '../ray.js';
import { maxNorm, type Vec3 } from '../vector.js';

const grown = emptyBox();

/** Covers the rounding of a grown box, and the gap at which even the smallest shape touches. */
const MARGIN = 2 ** -29;

/** The space that a moving solid passes through, for culling. Made to be reused. */
export class SweptVolume implements SweptShape {
  readonly type = 'swept';
  /** The path of the solid's centre. */
  readonly path = new Ray();
  readonly position = this.path.origin;
  readonly vector = this.path.unit;
  readonly halfAxis: Vec3 = [0, 0, 0];
  readonly halfSize: Vec3 = [0, 0, 0];
  radius = NaN;
  length = NaN;

  /** Never more than the distance at which the solid reaches a box. Infinity if it surely never does. */
  entryDistance({ min, max }: Box): number {
    const { halfAxis, halfSize, radius, position } = this;
    const margin = MARGIN * (maxNorm(min) + maxNorm(max) + maxNorm(position));
    for (let axis = 0; axis < 3; axis++) {
      const growth = (Math.abs(halfAxis[axis]) + halfSize[axis] + radius) * (1 + MARGIN) + margin;
      grown.min[axis] = min[axis] - growth;
      grown.max[axis] = max[axis] + growth;
    }
    return this.path.entryDistance(grown);
  }
}
