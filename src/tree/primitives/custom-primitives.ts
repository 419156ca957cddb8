import type { Box } from '../../geometry/box.js';
import type { FlatQuery, Query, Shape } from '../../geometry/queries.js';
import {
  exportVector,
  readVector,
  type Dimensions,
  type Vec3,
  type VectorLike,
} from '../../geometry/vector.js';
import { checkDimensions } from './mesh-primitives.js';

/** Primitives of the caller's own. A query that needs a missing function throws, naming it. */
export interface CustomInput<D extends Dimensions = Dimensions> {
  /** Distinct integers from 0 to 2³¹ - 1, in any order. */
  ids: ArrayLike<number>;
  /** @defaultValue 3 */
  dimensions?: D;
  /** A box that holds all of the primitive. */
  box: (id: number) => Box<VectorLike>;
  /** Defaults to whether `intersection` finds one or, for a sphere, to `closestPoint`. A capsule needs it. */
  intersects?: (id: number, query: Query) => boolean;
  /** What the primitive shares with the query. For a ray, its first point is the hit. */
  intersection?: (id: number, query: FlatQuery) => Shape | null;
  closestPoint?: (id: number, point: number[]) => VectorLike;
}

/** The result of `custom`, which a tree can be built over. */
export interface CustomPrimitives<D extends Dimensions = Dimensions> extends CustomInput<D> {
  readonly kind: 'custom';
  readonly dimensions: D;
  readonly count: number;
}

export const MAX_ID = 2 ** 31 - 1;

/** Primitives that the tree knows only through the given functions. */
export function custom<D extends Dimensions = 3>(input: CustomInput<D>): CustomPrimitives<D> {
  const { ids, dimensions = 3 as D } = input;
  checkDimensions(dimensions);
  if (!(ids?.length >= 0) || typeof input.box !== 'function') {
    throw new TypeError('Custom primitives need an array of ids and a box() function');
  }
  const sorted = Float64Array.from(ids).sort();
  sorted.forEach((id, place) => {
    checkId(id);
    if (id === sorted[place - 1]) throw new RangeError(`The id ${id} is given twice`);
  });
  return {
    kind: 'custom',
    ids,
    dimensions,
    count: ids.length,
    // Bound, so that the input may be an instance of the caller's class.
    box: input.box.bind(input),
    intersects: input.intersects?.bind(input),
    intersection: input.intersection?.bind(input),
    closestPoint: input.closestPoint?.bind(input),
  };
}

export function checkId(id: number, largest: number = MAX_ID): void {
  if (!(Number.isInteger(id) && id >= 0 && id <= largest)) {
    throw new RangeError(`The id ${id} is not an integer from 0 to ${largest}`);
  }
}

export function readCustomBox(primitives: CustomPrimitives, id: number, target: Box): Box {
  const { min, max } = primitives.box(id);
  const { dimensions } = primitives;
  const { min: low, max: high } = target;
  try {
    readVector(min, dimensions, '', low);
    readVector(max, dimensions, '', high);
  } catch {
    // Writing the id into a name costs more than reading the box, so it waits for an error.
    readVector(min, dimensions, `The box min of primitive ${id}`, low);
    readVector(max, dimensions, `The box max of primitive ${id}`, high);
  }
  if (low[0] > high[0] || low[1] > high[1] || low[2] > high[2]) {
    throw new RangeError(`The box of primitive ${id} has its min above its max`);
  }
  return target;
}

export function customClosestPoint(primitives: CustomPrimitives, id: number, point: Vec3): Vec3 {
  const { dimensions } = primitives;
  const found = required(primitives, 'closestPoint')(id, exportVector(point, dimensions));
  return readVector(found, dimensions, `The closest point of primitive ${id}`);
}

/** Returns one of the optional functions, or throws an error that names it. */
export function required<Name extends 'intersects' | 'intersection' | 'closestPoint'>(
  primitives: CustomPrimitives,
  name: Name,
): NonNullable<CustomPrimitives[Name]> {
  const given = primitives[name];
  if (!given) throw new TypeError(`This query needs the custom primitives to define ${name}()`);
  return given;
}
