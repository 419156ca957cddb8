import { exportBox, type Box } from '../geometry/box.js';
import { blankCorners } from '../geometry/corners.js';
import type {
  CapsuleQuery,
  FlatQuery,
  Query,
  RayQuery,
  SegmentQuery,
  SphereQuery,
} from '../geometry/queries.js';
import { exportVector, type Dimensions, type VectorLike } from '../geometry/vector.js';
import {
  anyHits,
  castRays,
  closestPoints,
  type CastRaysOptions,
  type PointBatch,
  type RayBatch,
  type RayBatchOptions,
} from './search/batches.js';
import {
  checkContactOptions,
  checkDistanceOptions,
  checkOverlapOptions,
  checkRayOptions,
  checkSweepOptions,
} from './search/check-options.js';
import { ContactSearch, type Contact, type ContactOptions } from './search/contact-search.js';
import { IntersectionSearch, sortById, type Intersection } from './search/intersection-search.js';
import { OverlapSearch } from './search/overlap-search.js';
import {
  PointSearch,
  type ClosestPointOptions,
  type DistanceOptions,
} from './search/point-search.js';
import { Pool } from './search/pool.js';
import { RaySearch, hasRayOptions, type RayOptions } from './search/ray-search.js';
import {
  SweepSearch,
  type SweepHit,
  type SweepOptions,
  type SweepQuery,
} from './search/sweep-search.js';
import { tightBounds } from './search/tight-bounds.js';
import { traverse, type Visitor } from './search/traverse.js';
import type { Hit, OnFound, QueryOptions, TreeSource, Vector } from './search/tree-source.js';
import { directClosestPoint, directSquaredDistance } from './wasm/direct-points.js';
import { directFirstHit, directHitIds } from './wasm/direct-rays.js';
import { DECLINED } from './wasm/kernel-tree.js';

type NumberArray = number[] | Float32Array | Float64Array;

const scratchCorners = blankCorners();
const raySearches = new Pool(() => new RaySearch());
const pointSearches = new Pool(() => new PointSearch());
const sweepSearches = new Pool(() => new SweepSearch());
const contactSearches = new Pool(() => new ContactSearch());

/**
 * The queries that `AabbTree`, `SceneTree` and `DynamicTree` share. Shapes are closed, so touching
 * counts, and whether two meet is decided exactly. The lowest id wins a tie.
 */
export abstract class Queryable<
  D extends Dimensions = 3,
  Found = Hit<D>,
  Place = Omit<Found, keyof Hit>,
> {
  /** @internal */
  abstract readonly source: TreeSource;

  /** The number of primitives. In a scene, hidden and removed ones count too, so every id is below it. */
  get size(): number {
    return this.source.size;
  }

  /**
   * Whether any primitive meets the query. Stops at the first that it finds. With a ray or a
   * segment, this and the other queries for ids take the options of `firstIntersection`.
   *
   * @example
   * const isShaded = tree.intersects(ray(hit.point, toSun), { skip: hit.id });
   */
  intersects(query: Query, options?: RayOptions): boolean {
    return this.anyIntersectedId(query, options) !== null;
  }

  countIntersections(query: Query, options?: RayOptions): number {
    let count = 0;
    this.search(query, options, Infinity, () => void count++);
    return count;
  }

  /** Some primitive that meets the query. Which one depends on the tree. */
  anyIntersectedId(query: Query, options?: RayOptions): number | null {
    let found: number | null = null;
    this.search(query, options, 1, (id) => {
      found = id;
      return true;
    });
    return found;
  }

  /** Every primitive that meets the query, in no particular order. */
  intersectedIds(query: Query, options?: RayOptions): number[] {
    const ids: number[] = [];
    this.search(query, options, Infinity, (id) => void ids.push(id));
    return ids;
  }

  anyIntersection(query: FlatQuery, options?: QueryOptions): Intersection | null {
    return this.intersections(query, options, 1)[0] ?? null;
  }

  /** By ascending id. Points are the exact ones, rounded. */
  allIntersections(query: FlatQuery, options?: QueryOptions): Intersection[] {
    return sortById(this.intersections(query, options, Infinity));
  }

  /**
   * The first point that a ray or a segment meets. No ray slips between triangles that touch.
   *
   * @example
   * const hit = tree.firstIntersection(ray([0, 0, 5], [0, 0, -1]), { side: 'front' });
   */
  firstIntersection(query: RayQuery | SegmentQuery, options?: RayOptions): Found | null {
    checkRayOptions(options);
    const direct = directFirstHit(this.source.directTarget, query, options);
    if (direct !== DECLINED) return direct && this.toResult(direct);

    const search = raySearches.acquire();
    search.begin(this.source, options).cast(query);
    const hit = search.first.id < 0 ? null : search.hit(search.first);
    raySearches.release(search);
    return hit ? this.toResult(hit) : null;
  }

  /** Where a ray or a segment enters each primitive that it meets, nearest first. */
  allHits(query: RayQuery | SegmentQuery, options?: RayOptions): Found[] {
    checkRayOptions(options);
    const search = raySearches.acquire();
    const hits = search.allHits(this.source, query, options);
    raySearches.release(search);
    return hits.map((hit) => this.toResult(hit));
  }

  /** Null if there is no primitive within `maxDistance`. */
  closestPoint(point: VectorLike, options?: ClosestPointOptions): Found | null {
    checkDistanceOptions(options);
    const direct = directClosestPoint(this.source.directTarget, point, options);
    if (direct !== DECLINED) return direct && this.toResult(direct);

    const search = pointSearches.acquire();
    const hit = search.nearest(this.source, point, options)?.toHit();
    pointSearches.release(search);
    return hit ? this.toResult(hit) : null;
  }

  /** Infinity if there is no primitive within `maxDistance`. */
  squaredDistance(point: VectorLike, options?: ClosestPointOptions): number {
    checkDistanceOptions(options);
    const direct = directSquaredDistance(this.source.directTarget, point, options);
    if (direct !== DECLINED) return direct;

    const search = pointSearches.acquire();
    const squared = search.nearest(this.source, point, options)?.squaredDistance ?? Infinity;
    pointSearches.release(search);
    return squared;
  }

  /** The closest points of the `k` nearest primitives, nearest first. */
  kNearest(point: VectorLike, k: number, options?: DistanceOptions): Found[] {
    checkDistanceOptions(options);
    const search = pointSearches.acquire();
    const hits = search.kNearest(this.source, point, k, options);
    pointSearches.release(search);
    return hits.map((hit) => this.toResult(hit));
  }

  /**
   * Moves a sphere, a capsule or a box along a direction, and returns its first contact. Nothing
   * tunnels, at any speed. A shape that starts in contact is stopped only if it moves inward, so it
   * can slide along a floor and leave a wall.
   *
   * @example
   * const hit = level.sweep(sphere(position, 0.3), velocity, { far: speed * seconds });
   */
  sweep(
    shape: SweepQuery,
    direction: VectorLike,
    options?: SweepOptions,
  ): (SweepHit<D> & Place) | null {
    checkSweepOptions(options);
    const search = sweepSearches.acquire();
    const hit = search.run(this.source, shape, direction, options);
    sweepSearches.release(search);
    if (hit) this.addPlace?.(hit);
    return hit as (SweepHit<D> & Place) | null;
  }

  /**
   * Every primitive that a sphere or a capsule meets, deepest first, with the way out of each.
   *
   * @example
   * const [deepest] = level.contacts(capsule(feet, head, 0.3));
   * if (deepest) position.addScaledVector(new Vector3(...deepest.normal), deepest.depth);
   */
  contacts(shape: SphereQuery | CapsuleQuery, options?: ContactOptions): (Contact<D> & Place)[] {
    checkContactOptions(options);
    const search = contactSearches.acquire();
    const found = search.run(this.source, shape, options);
    contactSearches.release(search);
    for (let at = 0; this.addPlace && at < found.length; at++) this.addPlace(found[at]);
    return found as (Contact<D> & Place)[];
  }

  /** `firstIntersection` for many rays, each an origin and then a direction: 6 numbers, 4 in 2D. */
  castRays(
    rays: ArrayLike<number>,
    options: CastRaysOptions & { barycentrics: true },
  ): Required<RayBatch>;
  castRays(rays: ArrayLike<number>, options?: CastRaysOptions): RayBatch;
  castRays(rays: ArrayLike<number>, options?: CastRaysOptions): RayBatch {
    checkRayOptions(options);
    const search = raySearches.acquire();
    const batch = castRays(this.source, search, rays, options);
    raySearches.release(search);
    return batch;
  }

  /** `intersects` for many rays, laid out as for `castRays`. Returns 1 for each ray that hits, and 0 for the others. */
  anyHits(rays: ArrayLike<number>, options?: RayBatchOptions): Uint8Array {
    checkRayOptions(options);
    const search = raySearches.acquire();
    const areHit = anyHits(this.source, search, rays, options);
    raySearches.release(search);
    return areHit;
  }

  /** `closestPoint` for many points: 3 numbers each, 2 in 2D. */
  closestPoints(points: ArrayLike<number>, options?: DistanceOptions): PointBatch {
    checkDistanceOptions(options);
    const search = pointSearches.acquire();
    const batch = closestPoints(this.source, search, points, options);
    pointSearches.release(search);
    return batch;
  }

  traverse(visitor: Visitor<D>, options?: QueryOptions): void {
    checkOverlapOptions(options);
    traverse(this.source, visitor, options?.counts);
  }

  /** The tight box around the primitives, or null if there are none. */
  bounds(): Box<Vector<D>> | null {
    const bounds = tightBounds(this.source);
    return bounds && (exportBox(bounds, this.source.dimensions) as Box<Vector<D>>);
  }

  /**
   * The one to three corners of a point, a segment or a triangle. Given a `target`, this writes their
   * coordinates into it, one corner after another, and allocates nothing.
   */
  corners(id: number): Vector<D>[];
  corners<Target extends NumberArray>(id: number, target: Target): Target;
  corners(id: number, target?: NumberArray): Vector<D>[] | NumberArray {
    const { source } = this;
    const { dimensions } = source;
    if (source.custom) throw new TypeError('Custom primitives have no corners');
    if (!source.has(id)) throw new RangeError(`There is no primitive ${id}`);
    const corners = source.readCorners(id, scratchCorners);
    const count = source.cornerCount(id);
    if (!target)
      return corners.slice(0, count).map((corner) => exportVector(corner, dimensions) as Vector<D>);
    for (let corner = 0; corner < count; corner++) {
      const position = corners[corner];
      target[dimensions * corner] = position[0];
      target[dimensions * corner + 1] = position[1];
      if (dimensions === 3) target[3 * corner + 2] = position[2];
    }
    return target;
  }

  /** A scene adds the instance and its primitive to a result. @internal */
  protected addPlace?(result: { id: number }): void;

  /** Converts a new hit into the result that the caller gets. @internal */
  protected toResult(hit: Hit): Found {
    if (this.source.dimensions === 2) hit.point.pop();
    return hit as Found;
  }

  /** Reports the primitives that meet a query. `onFound` must return true after `maxHits` of them. */
  private search(
    query: Query,
    options: RayOptions | undefined,
    maxHits: number,
    onFound: OnFound,
  ): void {
    const isAlongRay = query.type === 'ray' || query.type === 'segment';
    if (isAlongRay) checkRayOptions(options);
    else checkOverlapOptions(options);

    const { source } = this;
    if (directHitIds(source.directTarget, query, options, maxHits, onFound)) return;

    if (isAlongRay && (!source.custom || hasRayOptions(options))) {
      const search = raySearches.acquire();
      search.begin(source, options, onFound).cast(query);
      raySearches.release(search);
    } else {
      source.walkOverlaps(new OverlapSearch(source, query, options?.counts, onFound));
    }
  }

  private intersections(
    query: FlatQuery,
    options: QueryOptions | undefined,
    maxCount: number,
  ): Intersection[] {
    const { source } = this;
    const search = new IntersectionSearch(source, query, options?.counts, maxCount);
    if (query.type === 'ray' || query.type === 'segment') {
      // A custom primitive may meet the query and yet have no shape, so one hit may not be enough.
      this.search(query, options, source.custom ? Infinity : maxCount, (id) =>
        search.visit(id, true),
      );
    } else {
      checkOverlapOptions(options);
      source.walkOverlaps(search);
    }
    return search.found;
  }
}
