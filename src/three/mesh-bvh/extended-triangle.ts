import { Plane, Triangle, Vector3, type Line3, type Sphere } from 'three';
import { closestBetween } from '../../geometry/closest-between.js';
import { ClosestPoint } from '../../geometry/closest-point.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import { blankVector } from '../../geometry/vector.js';
import { NearestPair } from './nearest-pair.js';
import { exactOverlap, overlapOf } from './triangle-overlap.js';

const own = /* @__PURE__ */ blankCorners();
const others = /* @__PURE__ */ blankCorners();
const from = /* @__PURE__ */ blankVector();
const closest = /* @__PURE__ */ new ClosestPoint();
const nearest = /* @__PURE__ */ new NearestPair();
const normal = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();
const found = /* @__PURE__ */ new Vector3();
const onPlane = /* @__PURE__ */ new Vector3();

/** A `Triangle` with tests against other shapes. They also work if it has no area. */
export class ExtendedTriangle extends Triangle {
  /** Has no effect, because nothing is cached. */
  needsUpdate = true;

  /** The corners `a`, `b` and `c`. */
  get points(): Vector3[] {
    return [this.a, this.b, this.c];
  }

  get plane(): Plane {
    return this.getPlane(new Plane());
  }

  /** Has no effect, because nothing is cached. */
  update(): void {}

  /** Unlike three.js's own method, this never gives NaN for a triangle without area. */
  override closestPointToPoint(point: Vector3, target: Vector3): Vector3 {
    // The target may be the point itself, which the second attempt still needs.
    super.closestPointToPoint(point, found);
    return Number.isNaN(found.x) ? target.fromArray(this.measure(point).point) : target.copy(found);
  }

  distanceToPoint(point: Vector3): number {
    return Math.sqrt(this.measure(point).squaredDistance);
  }

  intersectsSphere({ center, radius }: Sphere): boolean {
    return this.distanceToPoint(center) <= radius;
  }

  /**
   * Whether the triangles meet, or would but for float64 rounding. If so, `target` becomes the segment
   * that they share. If they lie in one plane, both of its ends become zero.
   *
   * @param _suppressLog Has no effect, because nothing is logged.
   */
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  intersectsTriangle(other: Triangle, target?: Line3 | null, _suppressLog?: boolean): boolean {
    const shared = overlapOf(readCorners(this, own), readCorners(other, others));
    if (shared && target) {
      const ends = shared.length > 0 ? shared : [[0, 0, 0]];
      target.start.fromArray(ends[0]);
      target.end.fromArray(ends.at(-1)!);
    }
    return shared !== null;
  }

  /** The distance. The targets become the closest points on the triangle and on the segment. */
  closestPointToSegment({ start, end }: Line3, target1?: Vector3, target2?: Vector3): number {
    const { a, b, c } = this;
    nearest.restart();
    normal.subVectors(b, a).cross(offset.subVectors(c, a));
    const startHeight = offset.subVectors(start, a).dot(normal);
    const endHeight = offset.subVectors(end, a).dot(normal);
    const crosses = startHeight * endHeight < 0;
    // The point of the segment that is nearest to the plane is the answer if it is over the triangle.
    // Otherwise a closest point lies on an edge.
    const lowest = crosses
      ? onPlane.lerpVectors(start, end, startHeight / (startHeight - endHeight))
      : Math.abs(startHeight) <= Math.abs(endHeight)
        ? start
        : end;
    if (isLeftOf(a, b, lowest) && isLeftOf(b, c, lowest) && isLeftOf(c, a, lowest)) {
      nearest.offer(this.closestPointToPoint(lowest, offset), lowest);
    } else {
      nearest.offerSegments(a, b, start, end);
      nearest.offerSegments(b, c, start, end);
      nearest.offerSegments(c, a, start, end);
    }
    return nearest.read(target1, target2);
  }

  /** The distance. The targets become the closest points on this triangle and on the other. */
  distanceToTriangle(other: Triangle, target1?: Vector3 | null, target2?: Vector3 | null): number {
    const shared = exactOverlap(readCorners(this, own), readCorners(other, others));
    const { points, distance } = shared
      ? { points: [shared[0], shared[0]], distance: 0 }
      : closestBetween(own, others);
    target1?.fromArray(points[0]);
    target2?.fromArray(points[1]);
    return distance;
  }

  private measure(point: Vector3): ClosestPoint {
    return closest.measure(point.toArray(from), readCorners(this, own));
  }
}

function readCorners({ a, b, c }: Triangle, target: Corners): Corners {
  a.toArray(target[0]);
  b.toArray(target[1]);
  c.toArray(target[2]);
  return target;
}

/** Whether a point is strictly to the left of the edge from `start` to `end`, as seen against `normal`. */
function isLeftOf(start: Vector3, end: Vector3, point: Vector3): boolean {
  const ux = end.x - start.x;
  const uy = end.y - start.y;
  const uz = end.z - start.z;
  const vx = point.x - start.x;
  const vy = point.y - start.y;
  const vz = point.z - start.z;
  return (
    normal.x * (uy * vz - uz * vy) +
      normal.y * (uz * vx - ux * vz) +
      normal.z * (ux * vy - uy * vx) >
    0
  );
}
