import { MAX_COORDINATE, exportVector, maxNorm, type Dimensions, type Vec3 } from './vector.js';

/** A closed, axis-aligned box. */
export interface Box<Vector = Vec3> {
  min: Vector;
  max: Vector;
}

/** Where a box lies with respect to a query. `Crossing` is the answer when in doubt. */
export const enum Overlap {
  Outside,
  Crossing,
  Inside,
}

/** Inside out, so that it grows to exactly what is added. */
export const emptyBox = (): Box => ({
  min: [Infinity, Infinity, Infinity],
  max: [-Infinity, -Infinity, -Infinity],
});

export function growBox({ min, max }: Box, low: Vec3, high: Vec3 = low): void {
  for (let axis = 0; axis < 3; axis++) {
    min[axis] = Math.min(min[axis], low[axis]);
    max[axis] = Math.max(max[axis], high[axis]);
  }
}

export function boxAround(points: Vec3[]): Box {
  const box = emptyBox();
  for (const point of points) growBox(box, point);
  return box;
}

/** Whether a box's coordinates are finite and within those that a tree can hold. */
export const isInRange = ({ min, max }: Box): boolean =>
  maxNorm(min) <= MAX_COORDINATE && maxNorm(max) <= MAX_COORDINATE;

export const boxesMeet = (a: Box, b: Box): boolean =>
  a.min[0] <= b.max[0] &&
  b.min[0] <= a.max[0] &&
  a.min[1] <= b.max[1] &&
  b.min[1] <= a.max[1] &&
  a.min[2] <= b.max[2] &&
  b.min[2] <= a.max[2];

/** Whether a box holds a point, or the whole box from `low` to `high`. */
export const boxHolds = ({ min, max }: Box, low: Vec3, high: Vec3 = low): boolean =>
  min[0] <= low[0] &&
  high[0] <= max[0] &&
  min[1] <= low[1] &&
  high[1] <= max[1] &&
  min[2] <= low[2] &&
  high[2] <= max[2];

/** Outweighs the rounding of a distance between boxes and points. */
const DISTANCE_ROUNDING = 2 ** -48;

/** Never more than the distance from a box to a point, or to the box from `low` to `high`. */
export function minDistanceTo({ min, max }: Box, low: Vec3, high: Vec3 = low): number {
  const x = Math.max(min[0] - high[0], low[0] - max[0], 0);
  const y = Math.max(min[1] - high[1], low[1] - max[1], 0);
  const z = Math.max(min[2] - high[2], low[2] - max[2], 0);
  return rootBelow(x * x + y * y + z * z);
}

/** A lower bound on a distance, given its square as a sum of three rounded squares. */
export function rootBelow(squared: number): number {
  // Squares this small have lost digits to underflow.
  return squared < 2 ** -1000 ? 0 : Math.sqrt(squared) * (1 - DISTANCE_ROUNDING);
}

/** Never less than the distance from a point to the farthest corner of a box. */
export function maxDistanceTo({ min, max }: Box, point: Vec3): number {
  const x = Math.max(max[0] - point[0], point[0] - min[0]);
  const y = Math.max(max[1] - point[1], point[1] - min[1]);
  const z = Math.max(max[2] - point[2], point[2] - min[2]);
  return Math.max(Math.sqrt(x * x + y * y + z * z) * (1 + DISTANCE_ROUNDING), 2 ** -499);
}

/** A copy to hand to the caller. */
export const exportBox = ({ min, max }: Box, dimensions: Dimensions): Box<number[]> => ({
  min: exportVector(min, dimensions),
  max: exportVector(max, dimensions),
});
