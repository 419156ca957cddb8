import { ray } from '../geometry/queries.js';
import { blankVector, type Dimensions } from '../geometry/vector.js';
import type { DistanceOptions, PointSearch } from './point-search.js';
import type { RayOptions, RaySearch } from './ray-search.js';
import type { Searchable } from './searchable.js';

/** A miss has the id -1 and the distance Infinity. */
export interface RayBatch {
  ids: Int32Array;
  distances: Float64Array;
}

/** Where nothing is within `maxDistance`: the id -1, the distance Infinity and a point of NaN. */
export interface PointBatch extends RayBatch {
  points: Float64Array;
}

export function castRays(
  source: Searchable,
  search: RaySearch,
  rays: ArrayLike<number>,
  options: RayOptions | undefined,
): RayBatch {
  const { dimensions } = source;
  const batch = emptyBatch(rays, 2 * dimensions, 'ray');
  const origin = blankOf(dimensions);
  const direction = blankOf(dimensions);
  const query = ray(origin, direction);
  for (let index = 0; index < batch.ids.length; index++) {
    for (let axis = 0; axis < dimensions; axis++) {
      origin[axis] = rays[2 * dimensions * index + axis];
      direction[axis] = rays[2 * dimensions * index + dimensions + axis];
    }
    try {
      search.run(source, query, options);
    } catch (error) {
      throw placed(error, `Ray ${index}`);
    }
    batch.ids[index] = search.first.id;
    batch.distances[index] = search.first.distance;
  }
  return batch;
}

export function closestPoints(
  source: Searchable,
  search: PointSearch,
  points: ArrayLike<number>,
  options: DistanceOptions | undefined,
): PointBatch {
  const { dimensions } = source;
  const { ids, distances } = emptyBatch(points, dimensions, 'point');
  const closest = new Float64Array(points.length).fill(NaN);
  const point = blankOf(dimensions);
  const seeded = { ...options, hint: null as number | null };
  for (let index = 0; index < ids.length; index++) {
    let squaredStep = 0;
    for (let axis = 0; axis < dimensions; axis++) {
      squaredStep += (points[dimensions * index + axis] - point[axis]) ** 2;
      point[axis] = points[dimensions * index + axis];
    }
    // The last answer is worth a test only if this point is nearer to the last one than that was.
    const isClose = index > 0 && squaredStep < distances[index - 1] ** 2;
    seeded.hint = isClose ? ids[index - 1] : null;
    try {
      const found = search.nearest(source, point, seeded);
      ids[index] = found ? found.id : -1;
      distances[index] = found ? found.distance : Infinity;
      for (let axis = 0; found && axis < dimensions; axis++) {
        closest[dimensions * index + axis] = found.point[axis];
      }
    } catch (error) {
      throw placed(error, `Point ${index}`);
    }
  }
  return { ids, distances, points: closest };
}

const blankOf = (dimensions: Dimensions): number[] => blankVector().slice(0, dimensions);

/** How many rays or points a batch holds. */
export function countOf({ length }: ArrayLike<number>, each: number, name: string): number {
  if (length % each === 0) return length / each;
  throw new RangeError(`The batch has ${length} numbers, but a ${name} takes ${each}`);
}

function emptyBatch(numbers: ArrayLike<number>, each: number, name: string): RayBatch {
  const count = countOf(numbers, each, name);
  return { ids: new Int32Array(count), distances: new Float64Array(count) };
}

/** Says where in the batch a bad vector is. */
const placed = (error: unknown, place: string): unknown =>
  error instanceof RangeError
    ? new RangeError(`${place} of the batch: ${error.message}`, { cause: error })
    : error;
