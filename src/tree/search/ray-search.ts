import type { Box } from '../../geometry/box.js';
import { blankCorners, clampToCorners, type Corners } from '../../geometry/corners.js';
import type { NearestShape } from '../../geometry/culling-shape.js';
import { ExactRay, FACE, type RayEntry } from '../../geometry/exact-ray.js';
import { TIE_FACTOR } from '../../geometry/filter-bounds.js';
import type { RayQuery, SegmentQuery } from '../../geometry/queries.js';
import { Ray } from '../../geometry/ray.js';
import { FilterResult } from '../../geometry/rounding.js';
import { advance, dot, readVector, subtract, type Vec3 } from '../../geometry/vector.js';
import { required } from '../primitives/custom-primitives.js';
import { readSkip, type Skip } from './check-options.js';
import {
  readDistance,
  type Hit,
  type OnFound,
  type QueryOptions,
  type TreeSource,
} from './tree-source.js';
import type { Counts, NearestVisitor } from './walks.js';

export interface RayOptions extends QueryOptions {
  /** An id to pass through, or a function that returns true for such ids. It is called only for hits. */
  skip?: Skip;
  /** The least distance of a hit, inclusive. @defaultValue 0 */
  near?: number;
  /** The greatest distance of a hit, inclusive. @defaultValue Infinity */
  far?: number;
  /**
   * From the front, a triangle's corners run counter-clockwise. Whatever shows the ray no side
   * (a segment, a custom primitive, a triangle seen edge-on) is hit only with `'both'`.
   * @defaultValue 'both'
   */
  side?: 'both' | 'front' | 'back';
}

/** Where a ray enters one primitive. */
class Entry implements RayEntry {
  id = -1;
  distance = Infinity;
  readonly corners = blankCorners();
  feature = FACE;
  /** Whether the float64 test decided. It then set the next three fields. */
  isClear = false;
  t = NaN;
  weightB = NaN;
  weightC = NaN;
  /** The ray was already within the primitive at `near`. */
  isAtNear = false;
}

/** Finds where a ray or a segment meets primitives. Made to be reused, one query at a time. */
export class RaySearch implements NearestVisitor {
  private readonly ray = new Ray();
  readonly cullingShape: NearestShape = {
    type: 'ray',
    position: this.ray.origin,
    vector: this.ray.unit,
  };
  counts: Counts | undefined = undefined;
  /** The first hit; its id is -1 if there is none. */
  first = new Entry();

  private candidate = new Entry();
  private near = NaN;
  private far = NaN;
  private facing = 0;
  skip: RayOptions['skip'] = undefined;
  private source: TreeSource | null = null;
  private query: RayQuery | SegmentQuery | null = null;
  private readonly exact = new ExactRay(this.ray);
  private onHit: OnFound | null = null;

  get limit(): number {
    return this.ray.limit;
  }

  /** The kernel loads a primitive straight into the entry that is tested next. */
  get corners(): Corners {
    return this.candidate.corners;
  }

  /**
   * Prepares to find first hits. Given `onHit`, it reports every hit instead, in no order, until
   * `onHit` returns true. During that call, `first` is the hit being reported.
   */
  begin(source: TreeSource, options: RayOptions | undefined, onHit: OnFound | null = null): this {
    this.near = readDistance(options?.near, 'near', 0);
    this.far = readDistance(options?.far, 'far', Infinity);
    this.facing = facingOf(options?.side);
    this.skip = readSkip(options?.skip);
    this.counts = options?.counts;
    this.source = source;
    this.onHit = onHit;
    return this;
  }

  cast(query: RayQuery | SegmentQuery): void {
    const { ray, first, far } = this;
    const source = this.source!;
    ray.read(query, source.dimensions);
    this.query = query;
    first.id = -1;
    first.distance = Infinity;
    ray.near = this.near;
    ray.limit = (ray.isSegment ? Math.min(far, ray.length) : far) * TIE_FACTOR;
    if (far >= 0) source.walkNearest(this);
  }

  /** Returns every hit, ordered by distance and then by id. */
  allHits(source: TreeSource, query: RayQuery | SegmentQuery, options?: RayOptions): Hit[] {
    const entries: Entry[] = [];
    const keep = (): undefined => {
      entries.push(this.first);
      this.first = new Entry();
    };
    this.begin(source, options, keep).cast(query);
    return entries.sort((a, b) => (this.precedes(a, b) ? -1 : 1)).map((entry) => this.hit(entry));
  }

  /** Drops the references to the tree and to the caller's objects. */
  clear(): void {
    this.source = this.query = this.onHit = null;
    this.skip = this.counts = undefined;
  }

  distanceTo(box: Box): number {
    return this.ray.entryDistance(box);
  }

  visit(id: number, isLoaded = false): void {
    const { candidate, first, skip } = this;
    if (id === skip) return;
    if (this.counts) this.counts.primitives++;
    candidate.id = id;
    candidate.isAtNear = false;
    const source = this.source!;
    if (!source.custom && !isLoaded) source.readCorners(id, candidate.corners);
    if (!(source.custom ? this.enterCustom(candidate) : this.enter(candidate))) return;
    if (candidate.distance < this.near || candidate.distance > this.far) return;
    if (!this.onHit && !this.precedes(candidate, first)) return;
    if (typeof skip === 'function' && skip(id)) return;

    this.first = candidate;
    this.candidate = first;
    if (!this.onHit) this.ray.limit = Math.min(this.limit, candidate.distance * TIE_FACTOR);
    else if (this.onHit(id)) this.ray.limit = -Infinity;
  }

  hit(entry: Entry): Hit {
    const { id, distance, corners, isClear, t, weightB, weightC, isAtNear } = entry;
    const { origin, step, unit } = this.ray;
    const source = this.source!;
    if (source.custom) {
      return { id, distance, point: advance(origin, unit, distance), barycentric: [1, 0, 0] };
    }
    let point: Vec3;
    if (isAtNear) point = advance(origin, unit, distance);
    else point = isClear ? advance(origin, step, t) : this.exact.pointAt(entry);
    clampToCorners(corners, point);
    const barycentric: Vec3 = isClear
      ? [1 - weightB - weightC, weightB, weightC]
      : this.exact.weightsAt(isAtNear ? { corners, feature: FACE } : entry, point);
    return { id, distance, point, barycentric };
  }

  /** Fills in the entry, if the ray meets its primitive from an allowed side. */
  private enter(entry: Entry): boolean {
    const { ray } = this;
    const result = ray.intersectTriangle(entry.corners);
    if (result === FilterResult.Disjoint) return false;
    entry.isClear = result === FilterResult.Intersecting;
    if (!entry.isClear) return this.enterExactly(entry);
    entry.feature = FACE;
    entry.t = ray.t;
    entry.weightB = ray.weightB;
    entry.weightC = ray.weightC;
    entry.distance = ray.t * ray.length;
    return this.allowsFacing(entry.id, ray.facing);
  }

  private enterExactly(entry: Entry): boolean {
    const { ray, near, exact } = this;
    if (!exact.intersect(entry.corners)) return false;
    entry.feature = exact.feature;
    entry.distance = exact.t * ray.length;
    if (entry.distance < near && near <= exact.exitT * ray.length) {
      entry.distance = near;
      entry.isAtNear = true;
    }
    return this.allowsFacing(entry.id, exact.facing);
  }

  private enterCustom(entry: Entry): boolean {
    const { custom, dimensions } = this.source!;
    const shape = required(custom!, 'intersection')(entry.id, this.query!);
    if (!shape) return false;
    const distances = shape.points.map((point) => {
      const onRay = readVector(point, dimensions, `The intersection with primitive ${entry.id}`);
      return dot(subtract(onRay, this.ray.origin), this.ray.unit);
    });
    entry.distance = Math.max(Math.min(...distances), this.near, 0);
    return this.near <= Math.max(...distances, 0) && this.allowsFacing(entry.id, 0);
  }

  private allowsFacing(id: number, facing: number): boolean {
    return this.facing === 0 || this.facing === (this.source!.isMirrored(id) ? -facing : facing);
  }

  private precedes(a: Entry, b: Entry): boolean {
    if (a.distance * TIE_FACTOR < b.distance) return true;
    if (b.distance * TIE_FACTOR < a.distance) return false;
    const order =
      this.source!.custom || a.isAtNear || b.isAtNear
        ? a.distance - b.distance
        : this.exact.compare(a, b);
    return order === 0 ? a.id < b.id : order < 0;
  }
}

export const hasRayOptions = (options: RayOptions | undefined): boolean =>
  (options?.near ?? options?.far ?? options?.side ?? options?.skip) !== undefined;

/** Returns the value of `Ray.facing` that a hit must have, or 0 if both sides count. */
export function facingOf(side: RayOptions['side']): number {
  if (side === undefined || side === 'both') return 0;
  if (side === 'front') return 1;
  if (side === 'back') return -1;
  throw new TypeError(`side is "${String(side)}": it must be 'both', 'front' or 'back'`);
}
