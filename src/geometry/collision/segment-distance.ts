import { ClosestPoint } from '../closest-point.js';
import { faceNormal, type Corners } from '../corners.js';
import { DISTANCE_ERROR, SMALLEST_LENGTH } from '../filter-bounds.js';
import { blankVector, copyVector, maxAbs, maxNorm, type Vec3 } from '../vector.js';

const closest = new ClosestPoint();
const crossing = blankVector();

/** The closest points of a segment and a primitive, in float64. Made to be reused. */
export class SegmentDistance {
  readonly onSegment = blankVector();
  readonly onPrimitive = blankVector();
  distance = NaN;
  /** The true distance exceeds `distance` by less than this. */
  error = NaN;
  /** Whether `onPrimitive` is within a triangle, and not on its boundary. */
  isOnFace = false;

  measure(a: Vec3, b: Vec3, corners: Corners): void {
    this.distance = Infinity;
    this.tryPoint(a, corners);
    if (leadsAway(a, b)) return;
    this.tryPoint(b, corners);
    if (leadsAway(b, a)) return;
    if (crossesPlane(a, b, corners)) this.tryPoint(crossing, corners);
    for (let edge = 0; edge < 3; edge++)
      this.tryEdge(a, b, corners[edge], corners[edge === 2 ? 0 : edge + 1]);
    this.error += DISTANCE_ERROR * (maxNorm(a) + maxNorm(b));
  }

  private tryPoint(point: Vec3, corners: Corners): void {
    const distance = Math.sqrt(closest.measure(point, corners).squaredDistance);
    if (!(distance < this.distance)) return;
    const weights = closest.barycentric;
    this.distance = distance;
    this.error = closest.error;
    this.isOnFace = weights[0] > 0 && weights[1] > 0 && weights[2] > 0;
    copyVector(point, this.onSegment);
    copyVector(closest.point, this.onPrimitive);
  }

  /** Finds where the two lines are closest, and then clamps to each segment in turn (Ericson 2005). */
  private tryEdge(a: Vec3, b: Vec3, start: Vec3, end: Vec3): void {
    const uX = b[0] - a[0];
    const uY = b[1] - a[1];
    const uZ = b[2] - a[2];
    const vX = end[0] - start[0];
    const vY = end[1] - start[1];
    const vZ = end[2] - start[2];
    const wX = start[0] - a[0];
    const wY = start[1] - a[1];
    const wZ = start[2] - a[2];
    // Cross products keep their digits for nearly parallel lines, where dot products would not.
    const nX = uY * vZ - uZ * vY;
    const nY = uZ * vX - uX * vZ;
    const nZ = uX * vY - uY * vX;
    const numerator =
      (wY * vZ - wZ * vY) * nX + (wZ * vX - wX * vZ) * nY + (wX * vY - wY * vX) * nZ;
    const uv = uX * vX + uY * vY + uZ * vZ;
    const onLine = clampToUnit(numerator / (nX * nX + nY * nY + nZ * nZ));
    const t = clampToUnit(
      (onLine * uv - (wX * vX + wY * vY + wZ * vZ)) / (vX * vX + vY * vY + vZ * vZ),
    );
    const s = clampToUnit((t * uv + (wX * uX + wY * uY + wZ * uZ)) / (uX * uX + uY * uY + uZ * uZ));
    const x = wX + t * vX - s * uX;
    const y = wY + t * vY - s * uY;
    const z = wZ + t * vZ - s * uZ;
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (!(distance < this.distance)) return;

    this.distance = distance;
    this.error = DISTANCE_ERROR * (maxAbs(wX, wY, wZ) + maxAbs(vX, vY, vZ)) + SMALLEST_LENGTH;
    this.isOnFace = false;
    for (let axis = 0; axis < 3; axis++) {
      this.onSegment[axis] = a[axis] + s * (b[axis] - a[axis]);
      this.onPrimitive[axis] = t === 1 ? end[axis] : start[axis] + t * (end[axis] - start[axis]);
    }
  }
}

/** NaN, from a segment without length, becomes 0. */
const clampToUnit = (value: number): number => (value > 0 ? (value < 1 ? value : 1) : 0);

/** The end that was just measured is the closest if the segment leads from it no nearer. */
function leadsAway(end: Vec3, other: Vec3): boolean {
  let slope = 0;
  for (let axis = 0; axis < 3; axis++)
    slope += (end[axis] - closest.point[axis]) * (other[axis] - end[axis]);
  return slope >= 0;
}

/** If the segment passes through the triangle's plane, this sets `crossing` to where it does. */
function crossesPlane(a: Vec3, b: Vec3, corners: Corners): boolean {
  const normal = faceNormal(corners, crossing);
  let from = 0;
  let to = 0;
  for (let axis = 0; axis < 3; axis++) {
    from += normal[axis] * (a[axis] - corners[0][axis]);
    to += normal[axis] * (b[axis] - corners[0][axis]);
  }
  if (!(from * to < 0)) return false;
  for (let axis = 0; axis < 3; axis++)
    crossing[axis] = a[axis] + (from / (from - to)) * (b[axis] - a[axis]);
  return true;
}
