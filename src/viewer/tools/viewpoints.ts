import { ray, type SceneHit, type Vec3 } from 'boxwood-bvh';
import { resolutionOf } from 'boxwood-bvh/analysis';
import { Ray, Triangle, Vector3 } from 'three';
import { keptRange } from '../workspace/cut.js';
import { isWithin } from '../workspace/ancestors.js';
import { faceNormal } from '../workspace/pick-at.js';
import type { Workspace } from '../workspace/workspace.js';

const MAX_SAMPLES = 16;
const DIRECTION_COUNT = 96;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** A viewing cosine above this earns no higher score, since a slight slant helps to show depth. */
const SQUARE_ENOUGH = 0.7;
/** The camera stays if its own direction is at least this good, as a share of the best. */
const GOOD_ENOUGH = 0.85;
/** What a point is worth if it is seen from behind its surface, or from within a room or cavity. */
const SECOND_BEST = 0.5;
/** A ray starts this many resolutions from its point, beyond the faces that meet there. */
const RAY_START = 64;

/** Spread evenly over the sphere, on a Fibonacci spiral. */
const DIRECTIONS = Array.from({ length: DIRECTION_COUNT }, (_, at) => {
  const polar = Math.acos(1 - (2 * at + 1) / DIRECTION_COUNT);
  return new Vector3().setFromSphericalCoords(1, polar, at * GOLDEN_ANGLE);
});

interface Sample {
  point: Vec3;
  /** The normal of the nearest triangle. It is zero near a line or a point. */
  normal: Vector3;
}

/** Finds directions from which some points on the models can be seen. */
export class Viewpoints {
  private readonly samples: Sample[];
  /**
   * The normal of the plane that the points span, as the rim of a hole does, or else of their
   * surface.
   */
  private readonly normal: Vector3;
  private readonly ownInstances = new Set<number>();
  private readonly rayStart: number;

  constructor(
    private readonly workspace: Workspace,
    points: Vec3[],
  ) {
    const { tree } = workspace;
    const step = Math.ceil(points.length / MAX_SAMPLES);
    this.samples = points
      .filter((_, at) => at % step === 0)
      .map((point) => {
        const { id, instance } = tree.closestPoint(point)!;
        this.ownInstances.add(instance);
        const isTriangle = tree.corners(id).length === 3;
        return { point, normal: isTriangle ? faceNormal(workspace, id) : new Vector3() };
      });
    const spanned = spannedNormal(this.samples.map(({ point }) => new Vector3(...point)));
    this.normal = spanned.lengthSq() > 0 ? spanned : this.samples[0].normal;
    this.rayStart = RAY_START * resolutionOf(tree);
  }

  /**
   * The direction toward a camera at `distance` that sees the points best, or null if none sees them.
   * It is `present` unless another is clearly better. Where other models hide the points from every
   * side, as a reference does in Deviation, only the points' own models count.
   */
  best(present: Vector3, distance: number): Vector3 | null {
    const { tree, index, models } = this.workspace;
    const rootOf = (instance: number): unknown =>
      models.find(({ root }) => isWithin(index.parts[instance].object, root));
    const own = new Set([...this.ownInstances].map(rootOf));
    const isOfOtherModel = (id: number): boolean => !own.has(rootOf(tree.locate(id).instance));

    for (const skip of own.size < models.length ? [undefined, isOfOtherModel] : [undefined]) {
      const directions = [present, ...DIRECTIONS];
      const scores = directions.map((direction) => this.score(direction, distance, skip));
      const most = Math.max(...scores);
      if (most === 0) continue;
      const good = directions.filter((_, at) => scores[at] >= GOOD_ENOUGH * most);
      return good.reduce((best, next) => (next.dot(present) > best.dot(present) ? next : best));
    }
    return null;
  }

  /** Whether a camera sees one plane, and nothing else, within `radius` of `centre`. */
  seesOnePlane(centre: Vector3, radius: number, direction: Vector3): boolean {
    const normals = DIRECTIONS.map((offset) => {
      const start = offset.clone().projectOnPlane(direction).multiplyScalar(radius).add(centre);
      const hit = this.cast(start.addScaledVector(direction, radius), direction.clone().negate());
      const isTriangle = hit && this.workspace.tree.corners(hit.id).length === 3;
      return isTriangle ? faceNormal(this.workspace, hit.id) : null;
    });
    return normals.every((normal) => normal && normals[0] && normal.angleTo(normals[0]) < 0.05);
  }

  private score(direction: Vector3, distance: number, skip?: (id: number) => boolean): number {
    let seen = 0;
    for (const { point, normal } of this.samples) {
      const hit = this.cast(new Vector3(...point), direction, skip);
      if (hit && !this.leavesRoom(hit, direction, distance)) continue;
      seen += (hit ? SECOND_BEST : 1) * (normal.dot(direction) < 0 ? SECOND_BEST : 1);
    }
    const facing = this.normal.lengthSq() > 0 ? Math.abs(this.normal.dot(direction)) : 1;
    return seen * Math.min(facing, SQUARE_ENOUGH);
  }

  /** Whether the camera fits before a hit, in the air and not within a solid. */
  private leavesRoom(hit: SceneHit, direction: Vector3, distance: number): boolean {
    const { workspace } = this;
    if (workspace.tree.corners(hit.id).length < 3) return true;
    return hit.distance > distance && faceNormal(workspace, hit.id).dot(direction) < 0;
  }

  private cast(from: Vector3, direction: Vector3, skip?: (id: number) => boolean): SceneHit | null {
    const { tree, cut } = this.workspace;
    const range = cut ? keptRange(new Ray(from, direction), cut) : { near: 0, far: Infinity };
    const near = Math.max(range?.near ?? 0, this.rayStart);
    if (!range || range.far <= near) return null;
    const query = ray(from.toArray(), direction.toArray());
    return tree.firstIntersection(query, { near, far: range.far, skip });
  }
}

/** The normal of a large triangle among the points. It is zero if they lie in one line. */
function spannedNormal([first, ...others]: Vector3[]): Vector3 {
  const most = (measure: (point: Vector3) => number): Vector3 =>
    others.reduce((best, next) => (measure(next) > measure(best) ? next : best), first);
  const second = most((point) => point.distanceTo(first));
  const third = most((point) => new Triangle(first, second, point).getArea());
  const triangle = new Triangle(first, second, third);
  const isThin = triangle.getArea() <= 0.01 * first.distanceToSquared(second);
  return isThin ? new Vector3() : triangle.getNormal(new Vector3());
}
