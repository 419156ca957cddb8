import type { Box } from './box.js';
import { cross, dot, type Vec3 } from './vector.js';

/** Sixteen numbers, column by column, as in three.js's `Matrix4.elements` and in glTF. */
export type MatrixLike = ArrayLike<number>;

export const IDENTITY: MatrixLike = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function readMatrix(
  source: MatrixLike,
  matrix: Float64Array = new Float64Array(16),
): Float64Array {
  let isValid = source?.length === 16;
  for (let at = 0; isValid && at < 16; at++) {
    matrix[at] = source[at];
    isValid = Number.isFinite(matrix[at]);
  }
  if (!isValid) throw new TypeError('A matrix must be an array of 16 finite numbers');
  return matrix;
}

export function readAffineMatrix(source: MatrixLike, target?: Float64Array): Float64Array {
  const matrix = readMatrix(source, target);
  // The last entry of an inverted or a float32 matrix is seldom exactly 1. It is never read.
  if (matrix[3] !== 0 || matrix[7] !== 0 || matrix[11] !== 0 || Math.abs(matrix[15] - 1) > 1e-5) {
    throw new RangeError('A matrix must be affine and column-major, with the offset at 12 to 14');
  }
  return matrix;
}

/** `target` may be `point`. Every world position of a moved mesh is defined by this rounding. */
export function transformPoint(m: Float64Array, point: Vec3, target: Vec3): Vec3 {
  transformDirection(m, point, target);
  target[0] += m[12];
  target[1] += m[13];
  target[2] += m[14];
  return target;
}

export function transformDirection(m: Float64Array, direction: Vec3, target: Vec3): Vec3 {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  target[0] = m[0] * x + m[4] * y + m[8] * z;
  target[1] = m[1] * x + m[5] * y + m[9] * z;
  target[2] = m[2] * x + m[6] * y + m[10] * z;
  return target;
}

/**
 * The box around a moved box (Arvo 1990). It adds in the order of `transformPoint`, and rounding
 * is monotonic, so it holds every moved point of the box without padding.
 */
export function transformBox(m: Float64Array, { min, max }: Box, target: Box): Box {
  const lowX = min[0];
  const lowY = min[1];
  const lowZ = min[2];
  const highX = max[0];
  const highY = max[1];
  const highZ = max[2];
  for (let row = 0; row < 3; row++) {
    const x = m[row];
    const y = m[4 + row];
    const z = m[8 + row];
    const low =
      Math.min(x * lowX, x * highX) + Math.min(y * lowY, y * highY) + Math.min(z * lowZ, z * highZ);
    const high =
      Math.max(x * lowX, x * highX) + Math.max(y * lowY, y * highY) + Math.max(z * lowZ, z * highZ);
    target.min[row] = low + m[12 + row];
    target.max[row] = high + m[12 + row];
  }
  return target;
}

const columnsOf = (m: Float64Array): Vec3[] => [0, 4, 8].map((at) => [m[at], m[at + 1], m[at + 2]]);

/** The normal, before the matrix, of a plane that has this normal after it. */
export const pullBackNormal = (m: Float64Array, normal: Vec3): Vec3 =>
  columnsOf(m).map((column) => dot(column, normal)) as Vec3;

/** Takes a triangle's area normal to that of the moved triangle, even if the matrix flattens. */
export function cofactorsOf(m: Float64Array): Float64Array {
  const [x, y, z] = columnsOf(m);
  return Float64Array.of(...cross(y, z), 0, ...cross(z, x), 0, ...cross(x, y), 0, 0, 0, 0, 1);
}

export function determinant(m: Float64Array): number {
  return (
    m[0] * (m[5] * m[10] - m[6] * m[9]) +
    m[1] * (m[6] * m[8] - m[4] * m[10]) +
    m[2] * (m[4] * m[9] - m[5] * m[8])
  );
}

/** The inverse of an affine matrix, or null if it has none. */
export function invertMatrix(m: Float64Array): Float64Array | null {
  const volume = determinant(m);
  const inverse = Float64Array.from(IDENTITY);
  columnsOf(cofactorsOf(m)).forEach((normal, row) => {
    for (let axis = 0; axis < 3; axis++) inverse[4 * axis + row] = normal[axis] / volume;
    inverse[12 + row] = -dot(normal, [m[12], m[13], m[14]]) / volume;
  });
  return inverse.every(Number.isFinite) ? inverse : null;
}

/** No length grows by more than this factor (Gershgorin's bound on the eigenvalues of MᵀM). */
export function maxScaleOf(m: Float64Array): number {
  const columns = columnsOf(m);
  const rowSum = (a: Vec3): number => columns.reduce((sum, b) => sum + Math.abs(dot(a, b)), 0);
  return Math.sqrt(Math.max(...columns.map(rowSum)));
}
