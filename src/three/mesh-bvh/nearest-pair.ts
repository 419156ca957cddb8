import { MathUtils, Vector3 } from 'three';

/** The closest of the pairs of points that it has been offered, one from each of two shapes. */
export class NearestPair {
  squaredDistance = Infinity;
  private readonly first = new Vector3();
  private readonly second = new Vector3();

  restart(): this {
    this.squaredDistance = Infinity;
    return this;
  }

  offer(first: Vector3, second: Vector3): void {
    const squaredDistance = first.distanceToSquared(second);
    if (!(squaredDistance < this.squaredDistance)) return;
    this.squaredDistance = squaredDistance;
    this.first.copy(first);
    this.second.copy(second);
  }

  /** Offers the closest points of the segments ab and cd (Ericson 2005, section 5.1.9). */
  offerSegments(a: Vector3, b: Vector3, c: Vector3, d: Vector3): void {
    const ux = b.x - a.x;
    const uy = b.y - a.y;
    const uz = b.z - a.z;
    const vx = d.x - c.x;
    const vy = d.y - c.y;
    const vz = d.z - c.z;
    const wx = a.x - c.x;
    const wy = a.y - c.y;
    const wz = a.z - c.z;
    const uu = ux * ux + uy * uy + uz * uz;
    const uv = ux * vx + uy * vy + uz * vz;
    const vv = vx * vx + vy * vy + vz * vz;
    const uw = ux * wx + uy * wy + uz * wz;
    const vw = vx * wx + vy * wy + vz * wz;
    // Each step takes the best point of one segment for the present point of the other.
    const t = share(uv * share(uv * vw - vv * uw, uu * vv - uv * uv) + vw, vv);
    const s = share(uv * t - uw, uu);
    const x = wx + s * ux - t * vx;
    const y = wy + s * uy - t * vy;
    const z = wz + s * uz - t * vz;
    const squaredDistance = x * x + y * y + z * z;
    if (!(squaredDistance < this.squaredDistance)) return;
    this.squaredDistance = squaredDistance;
    this.first.set(a.x + s * ux, a.y + s * uy, a.z + s * uz);
    this.second.set(c.x + t * vx, c.y + t * vy, c.z + t * vz);
  }

  /** Copies the points into the targets that are given, and returns their distance. */
  read(first?: Vector3 | null, second?: Vector3 | null): number {
    first?.copy(this.first);
    second?.copy(this.second);
    return Math.sqrt(this.squaredDistance);
  }
}

/** The quotient, limited to a segment. It is 0 if the segments are parallel or one has no length. */
const share = (dividend: number, divisor: number): number =>
  divisor > 0 ? MathUtils.clamp(dividend / divisor, 0, 1) : 0;
