import { minDistanceTo, type Box } from '../../geometry/box.js';
import { ClosestPoint } from '../../geometry/closest-point.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import { compareFractions } from '../../geometry/exact-arithmetic.js';
import { exactSquaredDistance } from '../../geometry/exact-distance.js';
import { isProvenTie } from '../../geometry/proven-tie.js';
import {
  blankVector,
  copyVector,
  dot,
  readVector,
  subtract,
  type Dimensions,
  type Vec3,
  type VectorLike,
} from '../../geometry/vector.js';
import { customClosestPoint } from '../primitives/custom-primitives.js';
import { readSkip, type Skip } from './check-options.js';
import { readDistance, type Hit, type QueryOptions, type TreeSource } from './tree-source.js';
import type { Counts, NearestVisitor } from './walks.js';

export interface DistanceOptions extends QueryOptions {
  /** Leaves out whatever is further away than this. @defaultValue Infinity */
  maxDistance?: number;
  /**
   * An id to leave out, or a function that returns true for the ids to leave out. The function is
   * asked only about primitives that would otherwise be among the nearest so far.
   */
  skip?: Skip;
}

export interface ClosestPointOptions extends DistanceOptions {
  /**
   * A guess that may shorten the search: the id of a primitive, an earlier result, or a point on a
   * primitive. A hint never changes the result.
   */
  hint?: Hint | null;
}

export type Hint = number | { id: number } | VectorLike;

/** Returns the hint as an id or as a point. */
export function readHint(hint: Hint, dimensions: Dimensions): number | Vec3 {
  if (typeof hint === 'number') return hint;
  return 'id' in hint ? (hint.id ?? -1) : readVector(hint, dimensions, 'The hint');
}

/** The closest point of one primitive. */
export class Candidate extends ClosestPoint {
  id = -1;
  distance = NaN;
  readonly corners = blankCorners();

  toHit(): Hit {
    const { id, distance, point, barycentric } = this;
    return {
      id,
      distance,
      point: [point[0], point[1], point[2]],
      barycentric: [barycentric[0], barycentric[1], barycentric[2]],
    };
  }
}

/** A limit is raised by this factor to cover the rounding of the distance that it is set from. */
const LIMIT_FACTOR = 1 + 2 ** -40;

/** Finds the primitives nearest to a point. Made to be reused, one query at a time. */
export class PointSearch implements NearestVisitor {
  private readonly point = blankVector();
  readonly cullingShape = { type: 'point' as const, position: this.point, isNearestOnly: true };
  limit = NaN;
  counts: Counts | undefined = undefined;
  /** The first `size` form a max-heap of the nearest so far. The next holds the one being measured. */
  private readonly kept = [new Candidate(), new Candidate()];
  private size = 0;
  private wanted = 1;
  private maxDistance = NaN;
  private skip: Skip | undefined = undefined;
  private source: TreeSource | null = null;

  /** The kernel loads a primitive straight into the candidate that is measured next. */
  get corners(): Corners {
    return this.kept[this.size].corners;
  }

  /** The result is valid until the next search. */
  nearest(source: TreeSource, point: VectorLike, options?: ClosestPointOptions): Candidate | null {
    this.start(source, point, 1, options);
    const hint = options?.hint;
    if (hint !== undefined && hint !== null) this.walkFromHint(hint);
    else source.walkNearest(this);
    return this.size > 0 ? this.kept[0] : null;
  }

  /** Like `nearest`, with the previous answer's point as the hint. */
  nearestAfter(
    source: TreeSource,
    point: VectorLike,
    options: DistanceOptions | undefined,
    last: Candidate | null,
  ): Candidate | null {
    this.start(source, point, 1, options);
    if (last) this.walkWithin(last.point);
    else source.walkNearest(this);
    return this.size > 0 ? this.kept[0] : null;
  }

  /** Nearest first. */
  kNearest(source: TreeSource, point: VectorLike, k: number, options?: DistanceOptions): Hit[] {
    if (!(k >= 0 && Math.floor(k) === k)) throw new RangeError(`k is ${k}: it must be a count`);
    this.start(source, point, k, options);
    if (k > 0) source.walkNearest(this);
    const found = this.kept.slice(0, this.size).sort((a, b) => this.compare(a, b));
    return found.map((candidate) => candidate.toHit());
  }

  /** Drops the references to the tree and to the caller's objects. */
  clear(): void {
    this.source = null;
    this.skip = this.counts = undefined;
    if (this.kept.length > 2) this.kept.length = 2;
  }

  distanceTo(box: Box): number {
    return minDistanceTo(box, this.point);
  }

  visit(id: number, isLoaded = false): void {
    const { kept, size, skip } = this;
    if (id === skip) return;
    const candidate = this.measure(id, isLoaded, kept[size]);
    if (candidate.distance > this.maxDistance) return;
    if (size === this.wanted && this.compare(candidate, kept[0]) >= 0) return;
    if (typeof skip === 'function' && skip(id)) return;
    if (size < this.wanted) {
      this.siftUp(this.size++);
      kept[this.size] ??= new Candidate();
      if (this.size < this.wanted) return;
    } else {
      this.swap(0, size);
      if (size > 1) this.siftDown(0);
    }
    this.limit = Math.min(this.limit, (kept[0].distance + kept[0].error) * LIMIT_FACTOR);
  }

  private start(source: TreeSource, point: VectorLike, k: number, options?: DistanceOptions): void {
    readVector(point, source.dimensions, 'The point', this.point);
    this.maxDistance = readDistance(options?.maxDistance, 'maxDistance', Infinity);
    this.limit = this.maxDistance * LIMIT_FACTOR;
    this.skip = readSkip(options?.skip);
    this.counts = options?.counts;
    this.source = source;
    this.size = 0;
    this.wanted = k;
    // The kernel does not know which primitives are skipped, so it must not cull by them.
    this.cullingShape.isNearestOnly = k <= 1 && this.skip === undefined;
  }

  private walkFromHint(hint: Hint): void {
    const source = this.source!;
    const guess = readHint(hint, source.dimensions);
    if (typeof guess === 'object') return this.walkWithin(guess);
    if (source.isSearched(guess)) this.visit(guess);
    source.walkNearest(this);
  }

  /** Searches only as far as a point that should lie on a primitive. If it does not, searches again. */
  private walkWithin(guess: Vec3): void {
    const source = this.source!;
    const offset = subtract(guess, this.point);
    const radius = Math.sqrt(dot(offset, offset)) * (1 + 2 ** -20);
    const unhinted = this.limit;
    this.limit = Math.min(unhinted, radius);
    source.walkNearest(this);
    if (unhinted <= radius || this.limit < radius) return;
    this.size = 0;
    this.limit = unhinted;
    source.walkNearest(this);
  }

  private measure(id: number, isLoaded: boolean, candidate: Candidate): Candidate {
    const source = this.source!;
    if (this.counts) this.counts.primitives++;
    if (source.custom) {
      copyVector(customClosestPoint(source.custom, id, this.point), candidate.point);
      const offset = subtract(candidate.point, this.point);
      candidate.squaredDistance = dot(offset, offset);
      candidate.error = 0;
      copyVector([1, 0, 0], candidate.barycentric);
    } else {
      if (!isLoaded) source.readCorners(id, candidate.corners);
      candidate.measure(this.point, candidate.corners);
    }
    candidate.id = id;
    candidate.distance = Math.sqrt(candidate.squaredDistance);
    return candidate;
  }

  /** Orders by exact distance, and then by id. */
  private compare(a: Candidate, b: Candidate): number {
    const difference = a.distance - b.distance;
    if (Math.abs(difference) > a.error + b.error) return difference;
    const isTie = this.source!.custom || isProvenTie(this.point, a, a.corners, b.corners);
    return (isTie ? 0 : this.compareExactly(a, b)) || a.id - b.id;
  }

  private compareExactly(a: Candidate, b: Candidate): number {
    const { point } = this;
    return compareFractions(
      exactSquaredDistance(point, a.corners),
      exactSquaredDistance(point, b.corners),
    );
  }

  private siftUp(place: number): void {
    const parent = (place - 1) >> 1;
    if (place === 0 || this.compare(this.kept[place], this.kept[parent]) <= 0) return;
    this.swap(place, parent);
    this.siftUp(parent);
  }

  private siftDown(place: number): void {
    let worst = place;
    for (let child = 2 * place + 1; child <= 2 * place + 2 && child < this.size; child++) {
      if (this.compare(this.kept[child], this.kept[worst]) > 0) worst = child;
    }
    if (worst === place) return;
    this.swap(place, worst);
    this.siftDown(worst);
  }

  private swap(first: number, second: number): void {
    const { kept } = this;
    const held = kept[first];
    kept[first] = kept[second];
    kept[second] = held;
  }
}
