import { readVector, type VectorLike } from '../../geometry/vector.js';
import { axesOfQuaternion, poseOf, type Pose } from './pose.js';
import { principalAxesOf } from './principal-axes.js';
import { symmetricEigen } from './symmetric-eigen.js';

/** One place of the part, on each model, in world coordinates. */
export interface PointPair {
  reference: VectorLike;
  measured: VectorLike;
}

/** Points that spread less than this across their line, for their spread along it, fix no turn. */
const LEAST_BREADTH = 0.01;

/** The pose that brings the pairs together best, in closed form (Horn 1987). */
export function fitPairs(pairs: readonly PointPair[]): Pose {
  if (!(pairs.length >= 3)) throw new RangeError('Aligning by pairs takes three pairs or more');
  const [from, to] = (['measured', 'reference'] as const).map((role) => {
    const points = pairs.flatMap((pair) => readVector(pair[role], 3, `A pair's ${role} point`));
    const { centre, variances } = principalAxesOf(points);
    if (variances[1] <= LEAST_BREADTH ** 2 * variances[2]) {
      throw new RangeError(`The points on the ${role} model lie on one line: spread them out`);
    }
    return { centre, offsets: points.map((value, at) => value - centre[at % 3]) };
  });
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = Array.from({ length: 9 }, (_, entry) => {
    const [row, column] = [Math.floor(entry / 3), entry % 3];
    return pairs.reduce(
      (sum, _, at) => sum + from.offsets[3 * at + row] * to.offsets[3 * at + column],
      0,
    );
  });
  const form = [
    [xx + yy + zz, yz - zy, zx - xz, xy - yx],
    [yz - zy, xx - yy - zz, xy + yx, zx + xz],
    [zx - xz, xy + yx, yy - xx - zz, yz + zy],
    [xy - yx, zx + xz, yz + zy, zz - xx - yy],
  ];
  return poseOf(axesOfQuaternion(symmetricEigen(form.flat())[3].vector), from.centre, to.centre);
}
