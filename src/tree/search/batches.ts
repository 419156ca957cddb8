import { ray } from '../../geometry/queries.js';
import { blankVector } from '../../geometry/vector.js';
import { DECLINED_ID } from '../wasm/direct-answer.js';
import { directPointBatch } from '../wasm/direct-points.js';
import { directRayBatch } from '../wasm/direct-rays.js';
import { batchOrder } from './batch-order.js';
import type { Candidate, DistanceOptions, PointSearch } from './point-search.js';
import type { RayOptions, RaySearch } from './ray-search.js';
import type { TreeSource } from './tree-source.js';

/** The first hit of each ray of a batch. A miss has the id -1 and the distance Infinity. */
export interface RayBatch {
  ids: Int32Array;
  distances: Float64Array;
}

/**
 * The closest point to each point of a batch. If nothing is within `maxDistance`, the id is -1, the
 * distance is Infinity and the point is NaN.
 */
export interface PointBatch extends RayBatch {
  points: Float64Array;
}

export function castRays(
  source: TreeSource,
  search: RaySearch,
  rays: ArrayLike<number>,
  options: RayOptions | undefined,
): RayBatch {
  const { dimensions } = source;
  const batch = emptyBatch(rays, 2 * dimensions, 'ray');
  const { ids, distances } = batch;
  directRayBatch(source.directTarget, rays, options, batch);

  const origin = blankVector().slice(0, dimensions);
  const direction = blankVector().slice(0, dimensions);
  const query = ray(origin, direction);
  search.begin(source, options);
  answerAll(ids.length, null, 'Ray', (index) => {
    if (ids[index] !== DECLINED_ID) return;
    copyNumbers(rays, 2 * dimensions * index, dimensions, origin);
    copyNumbers(rays, 2 * dimensions * index + dimensions, dimensions, direction);
    search.cast(query);
    ids[index] = search.first.id;
    distances[index] = search.first.distance;
  });
  return batch;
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
    throw new RangeError(`${name} ${index} of the batch: ${error.message}`, { cause: error });
  }
}

function copyNumbers(source: ArrayLike<number>, at: number, count: number, target: number[]): void {
  for (let axis = 0; axis < count; axis++) target[axis] = source[at + axis];
}
