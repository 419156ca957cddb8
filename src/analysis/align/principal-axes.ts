import { cross, negate, type Vec3 } from '../../geometry/vector.js';
import { poseBetween, type Pose } from './pose.js';
import { symmetricEigen } from './symmetric-eigen.js';

export interface PrincipalAxes {
  centre: Vec3;
  /** Right-handed. The points vary least along the first. */
  axes: Vec3[];
  variances: number[];
  /** Twice the root mean square distance from the centre. It does not depend on the pose. */
  size: number;
}

export function principalAxesOf(points: ArrayLike<number>): PrincipalAxes {
  const count = points.length / 3;
  const centre: Vec3 = [0, 0, 0];
  for (let at = 0; at < points.length; at++) centre[at % 3] += points[at] - points[at % 3];
  for (let axis = 0; axis < 3; axis++) centre[axis] = points[axis] + centre[axis] / count;
  const covariance = new Float64Array(9);
  for (let at = 0; at < points.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      const offset = (points[at + row] - centre[row]) / count;
      for (let column = 0; column < 3; column++) {
        covariance[3 * row + column] += offset * (points[at + column] - centre[column]);
      }
    }
  }
  const pairs = symmetricEigen(covariance);
  const [x, y] = pairs.map(({ vector }) => vector as Vec3);
  const size = 2 * Math.sqrt(covariance[0] + covariance[4] + covariance[8]);
  return { centre, axes: [x, y, cross(x, y)], variances: pairs.map(({ value }) => value), size };
}

/** The 24 poses that lay one set of axes along another. The first keeps their order and their signs. */
export function posesAlong(from: PrincipalAxes, to: PrincipalAxes): Pose[] {
  const orders = [
    [0, 1],
    [0, 2],
    [1, 0],
    [1, 2],
    [2, 0],
    [2, 1],
  ];
  const bothWays = (axis: number): Vec3[] => [to.axes[axis], negate(to.axes[axis])];
  return orders.flatMap(([first, second]) =>
    bothWays(first).flatMap((x) =>
      bothWays(second).map((y) =>
        poseBetween(from.axes, from.centre, [x, y, cross(x, y)], to.centre),
      ),
    ),
  );
}
