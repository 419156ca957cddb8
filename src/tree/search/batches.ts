import { ray } from '../../geometry/queries.js';
import { blankVector, type Dimensions } from '../../geometry/vector.js';
import { DECLINED_ID } from '../wasm/direct-answer.js';
import { directPointBatch } from '../wasm/direct-points.js';
import { directRayBatch } from '../wasm/direct-rays.js';
import { batchOrder } from './batch-order.js';
import { readSkip, type Skip } from './check-options.js';
import type { Candidate, DistanceOptions, PointSearch } from './point-search.js';
import type { RayOptions, RaySearch } from './ray-search.js';
import type { TreeSource } from './tree-source.js';

/** The first hit of each ray of a batch. A miss has the id -1 and the distance Infinity. */
export interface RayBatch {
  ids: Int32Array;
  distances: Float64Array;
  /** If asked for: three weights for each ray, which are NaN for a miss. */
  barycentrics?: Float64Array;
}

/** The options of `anyHits` and `castRays`. */
export interface RayBatchOptions extends Omit<RayOptions, 'skip'> {
  /** As for one ray, or an array with an id for each ray. An id of -1 skips nothing. */
  skip?: Skip | ArrayLike<number>;
}

/** The options of `castRays`. */
export interface CastRaysOptions extends RayBatchOptions {
  /** Also returns each hit's barycentric weights. @defaultValue false */
  barycentrics?: boolean;
}

/**
 * The closest point to each point of a batch. If nothing is within `maxDistance`, the id is -1, the
 * distance is Infinity and the point is NaN.
 */
export interface PointBatch extends Omit<RayBatch, 'barycentrics'> {
  points: Float64Array;
}

export function castRays(
  source: TreeSource,
  search: RaySearch,
  rays: ArrayLike<number>,
  options: CastRaysOptions | undefined,
): RayBatch {
  const batch = emptyBatch(rays, 2 * source.dimensions, 'ray');
  if (options?.barycentrics) batch.barycentrics = new Float64Array(3 * batch.ids.length).fill(NaN);
  answerRays(source, search, rays, options, false, batch);
  return batch;
}

export function anyHits(
  source: TreeSource,
  search: RaySearch,
  rays: ArrayLike<number>,
  options: RayBatchOptions | undefined,
): Uint8Array {
  const batch = emptyBatch(rays, 2 * source.dimensions, 'ray');
  answerRays(source, search, rays, options, true, batch);
  const areHit = new Uint8Array(batch.ids.length);
  for (let index = 0; index < areHit.length; index++) areHit[index] = batch.ids[index] < 0 ? 0 : 1;
  return areHit;
}

function answerRays(
  source: TreeSource,
  search: RaySearch,
  rays: ArrayLike<number>,
  options: RayBatchOptions | undefined,
  isAnyHit: boolean,
  batch: RayBatch,
): void {
  const { dimensions } = source;
  const { ids, distances, barycentrics } = batch;
  const skips = readSkips(options?.skip, ids.length);
  directRayBatch(source.directTarget, rays, options, isAnyHit, batch);

  const origin = blankVector().slice(0, dimensions);
  const direction = blankVector().slice(0, dimensions);
  const query = ray(origin, direction);
  const shared = skips ? { ...options, skip: undefined } : (options as RayOptions | undefined);
  search.begin(source, shared, isAnyHit ? () => true : null);
  answerAll(ids.length, null, 'Ray', (index) => {
    if (ids[index] !== DECLINED_ID) return;
    copyNumbers(rays, 2 * dimensions * index, dimensions, origin);
    copyNumbers(rays, 2 * dimensions * index + dimensions, dimensions, direction);
    if (skips) search.skip = skips[index];
    search.cast(query);
    ids[index] = search.first.id;
    distances[index] = search.first.distance;
    if (ids[index] >= 0) barycentrics?.set(search.hit(search.first).barycentric, 3 * index);
  });
}

/** Returns `skip` if it is an array with an id for each ray, and null if it applies to all of them. */
export function readSkips(skip: RayBatchOptions['skip'], count: number): ArrayLike<number> | null {
  if (typeof skip !== 'object' || skip === null) {
    readSkip(skip);
    return null;
  }
  if (skip.length === count) return skip;
  throw new TypeError(
    `skip must be one id, a function of an id, or an array with an id for each of the ${count} rays`,
  );
}

/** Calls `answer` for each point of a batch. The array that it is given is reused. */
export function forEachPoint(
  points: ArrayLike<number>,
  dimensions: Dimensions,
  answer: (point: number[], index: number) => void,
): void {
  const point = blankVector().slice(0, dimensions);
  answerAll(countOf(points, dimensions, 'point'), null, 'Point', (index) => {
    copyNumbers(points, dimensions * index, dimensions, point);
    answer(point, index);
  });
}

export function closestPoints(
  source: TreeSource,
  search: PointSearch,
  points: ArrayLike<number>,
  options: DistanceOptions | undefined,
): PointBatch {
  const { dimensions } = source;
  const { ids, distances } = emptyBatch(points, dimensions, 'point');
  const batch = { ids, distances, points: new Float64Array(points.length) };
  const readPoint = (index: number, target: number[]): void =>
    copyNumbers(points, dimensions * index, dimensions, target);
  const bounds = source.roughBounds();
  const order = bounds && batchOrder(ids.length, bounds, readPoint);
  directPointBatch(source.directTarget, points, order, options, batch);

  const point = blankVector().slice(0, dimensions);
  let found: Candidate | null = null;
  answerAll(ids.length, order, 'Point', (index) => {
    if (ids[index] !== DECLINED_ID) return;
    readPoint(index, point);
    found = search.nearestAfter(source, point, options, found);
    ids[index] = found ? found.id : -1;
    distances[index] = found ? found.distance : Infinity;
    for (let axis = 0; axis < dimensions; axis++) {
      batch.points[dimensions * index + axis] = found ? found.point[axis] : NaN;
    }
  });
  return batch;
}

/** How many rays or points a batch holds. */
export function countOf({ length }: ArrayLike<number>, each: number, name: string): number {
  if (length % each === 0) return length / each;
  throw new RangeError(`The batch has ${length} numbers, but a ${name} takes ${each}`);
}

function emptyBatch(numbers: ArrayLike<number>, each: number, name: string): RayBatch {
  const count = countOf(numbers, each, name);
  return { ids: new Int32Array(count), distances: new Float64Array(count) };
}

/** Says which ray or point of a batch is invalid. */
export class BatchError extends RangeError {
  constructor(
    readonly kind: string,
    readonly index: number,
    override readonly cause: RangeError,
  ) {
    super(`${kind} ${index} of the batch: ${cause.message}`);
  }
}

/** Calls `answer` for each query, and says where in the batch a bad one is. */
function answerAll(
  count: number,
  order: Uint32Array | null,
  name: string,
  answer: (index: number) => void,
): void {
  let index = 0;
  try {
    for (let turn = 0; turn < count; turn++) answer((index = order ? order[turn] : turn));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new BatchError(name, index, error);
  }
}

function copyNumbers(source: ArrayLike<number>, at: number, count: number, target: number[]): void {
  for (let axis = 0; axis < count; axis++) target[axis] = source[at + axis];
}
