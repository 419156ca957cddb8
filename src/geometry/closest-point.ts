import { clampToCorners, type Corners } from './corners.js';
import { DISTANCE_ERROR, SLIVER_ASPECT, SMALLEST_LENGTH } from './filter-bounds.js';
import { blankVector, copyVector, maxAbs, type Vec3 } from './vector.js';

/**
 * The closest point of one primitive, in float64. Made to be reused. Primitives that share the
 * closest corner or edge give results that are equal to the last bit. The kernel's
 * `closest-point.ts` follows it operation for operation.
 */
export class ClosestPoint {
  readonly point = blankVector();
  readonly barycentric = blankVector();
  squaredDistance = NaN;
  /** The true distance differs from the root of `squaredDistance` by less than this. */
  error = NaN;

  measure(from: Vec3, corners: Corners): this {
    const a = corners[0];
    const b = corners[1];
    const c = corners[2];
    const abX = b[0] - a[0];
    const abY = b[1] - a[1];
    const abZ = b[2] - a[2];
    const acX = c[0] - a[0];
    const acY = c[1] - a[1];
    const acZ = c[2] - a[2];
    const apX = from[0] - a[0];
    const apY = from[1] - a[1];
    const apZ = from[2] - a[2];
    const normalX = abY * acZ - abZ * acY;
    const normalY = abZ * acX - abX * acZ;
    const normalZ = abX * acY - abY * acX;

    const length = Math.max(maxAbs(abX, abY, abZ), maxAbs(acX, acY, acZ));
    const area = maxAbs(normalX, normalY, normalZ);
    const roundingError = DISTANCE_ERROR * (maxAbs(apX, apY, apZ) + length) + SMALLEST_LENGTH;
    this.squaredDistance = Infinity;

    if (length < SMALLEST_LENGTH || area * SLIVER_ASPECT <= length * length) {
      const width = length < SMALLEST_LENGTH ? length : area / length;
      this.error = roundingError + 2 * width;
      for (let edge = 0; edge < 3; edge++) this.tryEdge(from, corners, edge);
      return this;
    }
    this.error = roundingError * (1 + (length * length) / area);

    // Divided so that an axis-aligned normal is exactly a unit vector.
    const nX = normalX / area;
    const nY = normalY / area;
    const nZ = normalZ / area;
    const normalSquared = nX * nX + nY * nY + nZ * nZ;
    // With m = n × ap, the projection of the point has these barycentric weights, times `weightSum`.
    const mX = nY * apZ - nZ * apY;
    const mY = nZ * apX - nX * apZ;
    const mZ = nX * apY - nY * apX;
    const weightSum = normalSquared * area;
    const weightB = mX * acX + mY * acY + mZ * acZ;
    const weightC = -(mX * abX + mY * abY + mZ * abZ);
    const weightA = weightSum - weightB - weightC;

    if (weightC <= 0) this.tryEdge(from, corners, 0);
    if (weightA <= 0) this.tryEdge(from, corners, 1);
    if (weightB <= 0) this.tryEdge(from, corners, 2);
    if (this.squaredDistance < Infinity) return this;

    const { point, barycentric } = this;
    const height = (apX * nX + apY * nY + apZ * nZ) / normalSquared;
    this.squaredDistance = height * height * normalSquared;
    point[0] = from[0] - height * nX;
    point[1] = from[1] - height * nY;
    point[2] = from[2] - height * nZ;
    clampToCorners(corners, point);
    barycentric[0] = weightA / weightSum;
    barycentric[1] = weightB / weightSum;
    barycentric[2] = weightC / weightSum;
    return this;
  }

  /** Edge 0 is ab, 1 is bc and 2 is ca. */
  private tryEdge(from: Vec3, corners: Corners, edge: number): void {
    // Ordered by position, so that the neighbour across this edge rounds alike.
    const next = (edge + 1) % 3;
    const isForward = precedes(corners[edge], corners[next]);
    const first = isForward ? edge : next;
    const second = isForward ? next : edge;
    const start = corners[first];
    const end = corners[second];

    const edgeX = end[0] - start[0];
    const edgeY = end[1] - start[1];
    const edgeZ = end[2] - start[2];
    const along =
      (from[0] - start[0]) * edgeX + (from[1] - start[1]) * edgeY + (from[2] - start[2]) * edgeZ;
    const lengthSquared = edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ;
    const isPastEnd = along > 0 && along >= lengthSquared;
    const base = isPastEnd ? end : start;
    const t = along <= 0 || isPastEnd ? 0 : along / lengthSquared;
    const x = base[0] - from[0] + t * edgeX;
    const y = base[1] - from[1] + t * edgeY;
    const z = base[2] - from[2] + t * edgeZ;
    const squaredDistance = x * x + y * y + z * z;
    if (!(squaredDistance < this.squaredDistance)) return;

    const { point, barycentric } = this;
    this.squaredDistance = squaredDistance;
    copyVector(base, point);
    point[0] += t * edgeX;
    point[1] += t * edgeY;
    point[2] += t * edgeZ;
    barycentric[3 - first - second] = 0;
    barycentric[second] = isPastEnd ? 1 : t;
    barycentric[first] = 1 - barycentric[second];
  }
}

function precedes(a: Vec3, b: Vec3): boolean {
  if (a[0] !== b[0]) return a[0] < b[0];
  return a[1] !== b[1] ? a[1] < b[1] : a[2] <= b[2];
}
