import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Triangle, Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { COUNTS, STRIDES, type ByKind, type QueryKind, type QuerySet } from './query-set.js';
import { timeAnswers, type TimedAnswers } from './timed-answers.js';

/** Answers the queries without any of Boxwood's code. It runs in a worker. */
export class ReferenceQueries {
  /** Nine numbers for each triangle. */
  private triangles: Float64Array = new Float64Array();
  private queries!: QuerySet;

  prepare(triangles: Float64Array, queries: QuerySet): void {
    this.triangles = triangles;
    this.queries = queries;
  }

  /** Answers and times all the queries with three-mesh-bvh and its SAH split. */
  runMeshBvh(): ByKind<TimedAnswers> {
    const positions = new BufferAttribute(new Float32Array(this.triangles), 3);
    const geometry = new BufferGeometry().setAttribute('position', positions);
    const bvh = new MeshBVH(geometry, { strategy: SAH });
    const ray = new Ray();
    return timeAnswers((kind) =>
      new Float64Array(COUNTS[kind]).map((_, query) => {
        this.read(kind, query, ray);
        const hit =
          kind === 'rays' ? bvh.raycastFirst(ray, DoubleSide) : bvh.closestPointToPoint(ray.origin);
        return hit?.distance ?? Infinity;
      }),
    );
  }

  /** Answers one query by testing every triangle, in float64. */
  bruteForce(kind: QueryKind, query: number): number {
    const ray = this.read(kind, query, new Ray());
    const triangle = new Triangle();
    const point = new Vector3();
    let nearest = Infinity;
    for (let start = 0; start < this.triangles.length; start += 9) {
      const a = triangle.a.fromArray(this.triangles, start);
      const b = triangle.b.fromArray(this.triangles, start + 3);
      const c = triangle.c.fromArray(this.triangles, start + 6);
      const found =
        kind === 'rays'
          ? ray.intersectTriangle(a, b, c, false, point)
          : triangle.closestPointToPoint(ray.origin, point);
      const distance = found?.distanceTo(ray.origin) ?? Infinity;
      if (distance < nearest) nearest = distance;
    }
    return nearest;
  }

  /** A point is read into the ray's origin. */
  private read(kind: QueryKind, query: number, ray: Ray): Ray {
    ray.origin.fromArray(this.queries[kind], query * STRIDES[kind]);
    if (kind === 'rays') ray.direction.fromArray(this.queries.rays, query * STRIDES.rays + 3);
    return ray;
  }
}
