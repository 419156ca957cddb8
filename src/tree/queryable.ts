import { exportBox, type Box } from '../geometry/box.js';
import { blankCorners } from '../geometry/corners.js';
import type { FlatQuery, Query, RayQuery, SegmentQuery, Shape } from '../geometry/queries.js';
import { exportVector, type Dimensions, type VectorLike } from '../geometry/vector.js';
import { castRays, closestPoints, type PointBatch, type RayBatch } from './search/batches.js';
import {
  checkDistanceOptions,
  checkOverlapOptions,
  checkRayOptions,
} from './search/check-options.js';
import { OverlapSearch, shapeMaker } from './search/overlap-search.js';
import { settlePoint } from './wasm/plain-points.js';
import { settleRay } from './wasm/plain-rays.js';
import {
  PointSearch,
  type ClosestPointOptions,
  type DistanceOptions,
} from './search/point-search.js';
import { RaySearch, narrowsRay, type RayOptions } from './search/ray-search.js';
import type { Hit, OnFound, QueryOptions, Searchable, Vector } from './search/searchable.js';
import { reportCrossings, settledHit, settledSquare } from './wasm/settled-hit.js';
import { Spare } from './search/pool.js';
import { tightBounds } from './data/tight-bounds.js';
import { traverse, type Visitor } from './search/traverse.js';

/** A primitive and what it shares with a query. */
export interface Intersection {
  id: number;
  shape: Shape;
}

const raySearches = new Spare(() => new RaySearch());
const pointSearches = new Spare(() => new PointSearch());

/**
 * The queries that `AabbTree`, `SceneTree` and `DynamicTree` share. Shapes are closed, so touching
 * counts, and whether two meet is decided exactly. The lowest id wins a tie.
 */
export abstract class Queryable<D extends Dimensions = 3, Found = Hit<D>> {
  /** @internal */
  abstract readonly source: Searchable;

  /** The number of primitives. In a scene, hidden ones count too. */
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
    return this.intersections(query, options, Infinity).sort((a, b) => a.id - b.id);
  }

  /**
   * The first point that a ray or a segment meets. No ray slips between triangles that touch.
   *
   * @example
   * const hit = tree.firstIntersection(ray([0, 0, 5], [0, 0, -1]), { side: 'front' });
   */
  firstIntersection(query: RayQuery | SegmentQuery, options?: RayOptions): Found | null {
    checkRayOptions(options);
    const copy = this.source.wholeCopy;
    const mailbox = copy && query.type === 'ray' && settleRay(copy, query, options);
    if (mailbox) return this.publishAny(settledHit(mailbox));

    const search = raySearches.take();
    search.begin(this.source, options).cast(query);
    const hit = search.first.id < 0 ? null : search.hit(search.first);
    raySearches.giveBack(search);
    return this.publishAny(hit);
  }

  /** Where a ray or a segment enters each primitive that it meets, nearest first. */
  allHits(query: RayQuery | SegmentQuery, options?: RayOptions): Found[] {
    checkRayOptions(options);
    const search = raySearches.take();
    const hits = search.castThrough(this.source, query, options);
    raySearches.giveBack(search);
    return hits.map((hit) => this.publish(hit));
  }

  /** Null if there is no primitive within `maxDistance`. */
  closestPoint(point: VectorLike, options?: ClosestPointOptions): Found | null {
    checkDistanceOptions(options);
    const mailbox = settlePoint(this.source.wholeCopy, point, options);
    if (mailbox) return this.publishAny(settledHit(mailbox));

    const search = pointSearches.take();
    const hit = search.nearest(this.source, point, options)?.toHit();
    pointSearches.giveBack(search);
    return this.publishAny(hit);
  }

  /** Infinity if there is no primitive within `maxDistance`. */
  squaredDistance(point: VectorLike, options?: ClosestPointOptions): number {
    checkDistanceOptions(options);
    const mailbox = settlePoint(this.source.wholeCopy, point, options);
    if (mailbox) return settledSquare(mailbox);

    const search = pointSearches.take();
    const squared = search.nearest(this.source, point, options)?.squaredDistance ?? Infinity;
    pointSearches.giveBack(search);
    return squared;
  }

  /** The closest points of the `k` nearest primitives, nearest first. */
  kNearest(point: VectorLike, k: number, options?: DistanceOptions): Found[] {
    checkDistanceOptions(options);
    const search = pointSearches.take();
    const hits = search.kNearest(this.source, point, k, options);
    pointSearches.giveBack(search);
    return hits.map((hit) => this.publish(hit));
  }

  /** `firstIntersection` for many rays, each an origin and then a direction: 6 numbers, 4 in 2D. */
  castRays(rays: ArrayLike<number>, options?: RayOptions): RayBatch {
    checkRayOptions(options);
    const search = raySearches.take();
    const batch = castRays(this.source, search, rays, options);
    raySearches.giveBack(search);
    return batch;
  }

  /** `closestPoint` for many points: 3 numbers each, 2 in 2D. */
  closestPoints(points: ArrayLike<number>, options?: DistanceOptions): PointBatch {
    checkDistanceOptions(options);
    const search = pointSearches.take();
    const batch = closestPoints(this.source, search, points, options);
    pointSearches.giveBack(search);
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

  /** The one to three corners of a point, a segment or a triangle. */
  corners(id: number): Vector<D>[] {
    const { source } = this;
    if (source.custom) throw new TypeError('Custom primitives have no corners');
    if (!source.has(id)) throw new RangeError(`There is no primitive ${id}`);
    const corners = source.readCorners(id, blankCorners()).slice(0, source.cornerCount(id));
    return corners.map((corner) => exportVector(corner, source.dimensions) as Vector<D>);
  }

  /** Turns a fresh hit into what the caller gets. @internal */
  protected publish(hit: Hit): Found {
    if (this.source.dimensions === 2) hit.point.pop();
    return hit as Found;
  }

  private publishAny(hit: Hit | null | undefined): Found | null {
    return hit ? this.publish(hit) : null;
  }

  /** `onFound` will stop the search at the `wanted`th primitive, so no more need be found. */
  private search(
    query: Query,
    options: RayOptions | undefined,
    wanted: number,
    onFound: OnFound,
  ): void {
    const isAlongRay = query.type === 'ray' || query.type === 'segment';
    if (isAlongRay) checkRayOptions(options);
    else checkOverlapOptions(options);

    const { source } = this;
    const copy = source.wholeCopy;
    const mailbox = copy && query.type === 'ray' && settleRay(copy, query, options, wanted);
    if (mailbox) return reportCrossings(mailbox, onFound);

    if (isAlongRay && (!source.custom || narrowsRay(options))) {
      const search = raySearches.take();
      search.begin(source, options, onFound).cast(query);
      raySearches.giveBack(search);
    } else {
      source.walkOverlaps(new OverlapSearch(source, query, options?.counts, onFound));
    }
  }

  private intersections(
    query: FlatQuery,
    options: QueryOptions | undefined,
    wanted: number,
  ): Intersection[] {
    const shapeOf = shapeMaker(this.source, query);
    const found: Intersection[] = [];
    this.search(query, options, wanted, (id) => {
      const shape = shapeOf(id);
      if (shape) found.push({ id, shape });
      return found.length >= wanted;
    });
    return found;
  }
}
