import { gapTo, type Box } from '../../geometry/box.js';
import { ClosestPoint } from '../../geometry/closest-point.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import { compareFractions } from '../../geometry/exact-arithmetic.js';
import { exactSquaredDistance } from '../../geometry/exact-distance.js';
import { isProvenTie } from '../../geometry/proven-tie.js';
import {
  blankVector,
  copyVector,
  dot,
  exportVector,
  readVector,
  subtract,
  type Dimensions,
  type Vec3,
  type VectorLike,
} from '../../geometry/vector.js';
import { readSkip, type Skip } from './check-options.js';
import { required } from '../primitives/custom-primitives.js';
import {
  readDistance,
  type Hit,
  type PointVisitor,
  type QueryOptions,
  type Searchable,
} from './searchable.js';
import type { Counts } from './walks.js';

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
   * A guess that may shorten the search and never changes its answer: the id of a primitive, an
   * earlier result, or a point on a primitive.
   */
  hint?: Hint | null;
}

export type Hint = number | { id: number } | VectorLike;

/** As an id or a point. */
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
export class PointSearch implements PointVisitor {
  readonly point = blankVector();
  limit = NaN;
  counts: Counts | undefined = undefined;
  /** The first `size` are a heap of the best so far, the worst of them on top. One more is spare. */
  private readonly kept = [new Candidate(), new Candidate()];
  private size = 0;
  private wanted = 1;
  private maxDistance = NaN;
  private skip: Skip | undefined = undefined;
  private source: Searchable | null = null;

  /** The kernel loads a primitive straight into the spare candidate. */
  get corners(): Corners {
    return this.kept[this.size].corners;
  }

  /** The kernel does not know what is skipped, so then no primitive may rule out another there. */
  get spread(): number {
    return this.wanted > 1 || this.skip !== undefined ? Infinity : 1;
  }

  /** The result is valid until the next search. */
  nearest(source: Searchable, point: VectorLike, options?: ClosestPointOptions): Candidate | null {
    this.start(source, point, 1, options);
    const hint = options?.hint;
    if (hint !== undefined && hint !== null) this.follow(hint);
    else source.walkPoint(this);
    return this.size > 0 ? this.kept[0] : null;
  }

  /** Like `nearest`, but no further than the last answer, whose point is on a primitive. */
  nearestAfter(
    source: Searchable,
    point: VectorLike,
    options: DistanceOptions | undefined,
    last: Candidate | null,
  ): Candidate | null {
    this.start(source, point, 1, options);
    if (last) this.walkWithin(last.point);
    else source.walkPoint(this);
    return this.size > 0 ? this.kept[0] : null;
  }

  /** Nearest first. */
  kNearest(source: Searchable, point: VectorLike, k: number, options?: DistanceOptions): Hit[] {
    if (!(k >= 0 && Math.floor(k) === k)) throw new RangeError(`k is ${k}: it must be a count`);
    this.start(source, point, k, options);
    if (k > 0) source.walkPoint(this);
    const found = this.kept.slice(0, this.size).sort((a, b) => this.compare(a, b));
    return found.map((candidate) => candidate.toHit());
  }

  /** Lets go of the tree and of the caller's objects. */
  clear(): void {
    this.source = null;
    this.skip = this.counts = undefined;
    if (this.kept.length > 2) this.kept.length = 2;
  }

  distanceTo(box: Box): number {
    return gapTo(box, this.point);
  }

  visit(id: number, isLoaded = false): void {
    const { kept, size, skip } = this;
    if (id === skip) return;
    const candidate = this.measure(id, isLoaded, kept[size]);
    if (candidate.distance > this.maxDistance) return;
    if (size === this.wanted && this.compare(candidate, kept[0]) >= 0) return;
    if (typeof skip === 'function' && skip(id)) return;
    if (size < this.wanted) {
      this.raise(this.size++);
      kept[this.size] ??= new Candidate();
      if (this.size < this.wanted) return;
    } else {
      this.swap(0, size);
      if (size > 1) this.lower(0);
    }
    this.limit = Math.min(this.limit, (kept[0].distance + kept[0].error) * LIMIT_FACTOR);
  }

  private start(source: Searchable, point: VectorLike, k: number, options?: DistanceOptions): void {
    readVector(point, source.dimensions, 'The point', this.point);
    this.maxDistance = readDistance(options?.maxDistance, 'maxDistance', Infinity);
    this.limit = this.maxDistance * LIMIT_FACTOR;
    this.skip = readSkip(options?.skip);
    this.counts = options?.counts;
    this.source = source;
    this.size = 0;
    this.wanted = k;
  }

  private follow(hint: Hint): void {
    const source = this.source!;
    const guess = readHint(hint, source.dimensions);
    if (typeof guess === 'object') return this.walkWithin(guess);
    if (source.isSearched(guess)) this.visit(guess);
    source.walkPoint(this);
  }

  /** Searches no further than a guess at a point on a primitive, and again if that was wrong. */
  private walkWithin(guess: Vec3): void {
    const source = this.source!;
    const offset = subtract(guess, this.point);
    const radius = Math.sqrt(dot(offset, offset)) * (1 + 2 ** -20);
    const unhinted = this.limit;
    this.limit = Math.min(unhinted, radius);
    source.walkPoint(this);
    if (unhinted <= radius || this.limit < radius) return;
    this.size = 0;
    this.limit = unhinted;
    source.walkPoint(this);
  }

  private measure(id: number, isLoaded: boolean, candidate: Candidate): Candidate {
    const source = this.source!;
    if (this.counts) this.counts.primitives++;
    if (source.custom) {
      const { custom, dimensions } = source;
      const found = required(custom, 'closestPoint')(id, exportVector(this.point, dimensions));
      readVector(found, dimensions, `The closest point of primitive ${id}`, candidate.point);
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

  /** By true distance, then by id. */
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

  private raise(place: number): void {
    const parent = (place - 1) >> 1;
    if (place === 0 || this.compare(this.kept[place], this.kept[parent]) <= 0) return;
    this.swap(place, parent);
    this.raise(parent);
  }

  private lower(place: number): void {
    let worst = place;
    for (let child = 2 * place + 1; child <= 2 * place + 2 && child < this.size; child++) {
      if (this.compare(this.kept[child], this.kept[worst]) > 0) worst = child;
    }
    if (worst === place) return;
    this.swap(place, worst);
    this.lower(worst);
  }

  private swap(first: number, second: number): void {
    const { kept } = this;
    const held = kept[first];
    kept[first] = kept[second];
    kept[second] = held;
  }
}
