import { IDENTITY, transformDirection, transformPoint } from '../../geometry/matrix.js';
import { vectorAt } from '../../geometry/position-table.js';
import { blankVector, subtract, type Vec3 } from '../../geometry/vector.js';

/** A rotation and a shift, as a 4 × 4 matrix in columns. */
export type Pose = Float64Array;

/** The pose with these axes that takes `from` to `to`. */
export function poseOf([x, y, z]: Vec3[], from: Vec3, to: Vec3): Pose {
  const pose = Float64Array.of(...x, 0, ...y, 0, ...z, 0, 0, 0, 0, 1);
  pose.set(subtract(to, transformDirection(pose, from, blankVector())), 12);
  return pose;
}

/** The pose that takes one origin and its right-handed axes to another. */
export function poseBetween(fromAxes: Vec3[], from: Vec3, toAxes: Vec3[], to: Vec3): Pose {
  const entry = (row: number, column: number): number =>
    toAxes.reduce((sum, axis, at) => sum + axis[row] * fromAxes[at][column], 0);
  const columns = [0, 1, 2].map((at): Vec3 => [entry(0, at), entry(1, at), entry(2, at)]);
  return poseOf(columns, from, to);
}

/** The axes after the rotation by a quaternion, which need not have unit length. */
export function axesOfQuaternion([w, x, y, z]: number[]): Vec3[] {
  const s = 2 / (w * w + x * x + y * y + z * z);
  return [
    [1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)],
    [s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)],
    [s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)],
  ];
}

export const identityPose = (): Pose => Float64Array.from(IDENTITY);

/** `first`, and then `second`. */
export function compose(second: Pose, first: Pose): Pose {
  const pose = identityPose();
  for (const at of [0, 4, 8, 12]) {
    const transform = at === 12 ? transformPoint : transformDirection;
    pose.set(transform(second, [first[at], first[at + 1], first[at + 2]], blankVector()), at);
  }
  return pose;
}

export function movePoints(pose: Pose, points: Float64Array): Float64Array {
  const moved = new Float64Array(points.length);
  const point = blankVector();
  for (let at = 0; at < points.length / 3; at++) {
    transformPoint(pose, vectorAt(points, at, point), point);
    for (let axis = 0; axis < 3; axis++) moved[3 * at + axis] = point[axis];
  }
  return moved;
}

/** The root mean square of the distances between where two poses put some points. */
export function poseDistance(first: Pose, second: Pose, points: Float64Array): number {
  let squares = 0;
  for (let at = 0; at < points.length; at += 3) {
    for (let row = 0; row < 3; row++) {
      let gap = first[12 + row] - second[12 + row];
      for (let axis = 0; axis < 3; axis++) {
        gap += (first[4 * axis + row] - second[4 * axis + row]) * points[at + axis];
      }
      squares += gap * gap;
    }
  }
  return Math.sqrt((3 * squares) / points.length);
}
