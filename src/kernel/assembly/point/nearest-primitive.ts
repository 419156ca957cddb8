// Chooses the nearest of the primitives that float32 could not cull. If float64 cannot prove which
// that is, the query is left `UNDECIDED`.

import {
  FAR,
  HIT_DISTANCE,
  HIT_ID,
  HIT_SIZE,
  HIT_WEIGHTS,
  LIMIT,
  MEASUREMENT_SIZE,
  POSITION,
  SCRATCH,
  UNDECIDED,
} from '../../mailbox';
import { read, write } from '../host';
import { CORNERS, ERROR, OFFSET, measure } from './closest-point';

// Two measurements, which trade places.
let nearest: i32 = SCRATCH;
let candidate: i32 = SCRATCH + MEASUREMENT_SIZE;
let isDecided: bool = true;

export function resetNearest(): void {
  write(nearest + HIT_ID, -1);
  write(nearest + HIT_DISTANCE, Infinity);
  write(nearest + ERROR, 0);
  isDecided = true;
}

/** Measures the primitive whose id is at `address` in a leaf, and keeps it if it is the nearest. */
export function offerPrimitive(address: usize, rowBytes: usize, cornerCount: u32): void {
  measure(candidate, address, rowBytes, cornerCount);
  if (read(candidate + HIT_DISTANCE) > read(FAR)) return;
  const difference = read(candidate + HIT_DISTANCE) - read(nearest + HIT_DISTANCE);
  const isTie = abs(difference) <= read(candidate + ERROR) + read(nearest + ERROR);
  const loser = nearest;
  if (isTie ? read(candidate + HIT_ID) < read(nearest + HIT_ID) : difference < 0) {
    nearest = candidate;
    candidate = loser;
  }
  if (isTie && !isNoNearer(cornerCount)) isDecided = false;
}

/** An upper bound on the true distance to the nearest primitive so far. */
export function nearestLimit(): f64 {
  return read(nearest + HIT_DISTANCE) + read(nearest + ERROR);
}

/** Writes the record of the hit. If the hint was wrong, the nearest may lie beyond the limit. */
export function reportNearest(hit: i32): void {
  for (let field = 0; field < HIT_SIZE; field++) write(hit + field, read(nearest + field));
  const isFound = nearestLimit() <= read(LIMIT);
  if (!(isDecided && (isFound || read(LIMIT) >= read(FAR)))) write(hit + HIT_ID, UNDECIDED);
}

/** Whether the candidate is surely closest on a corner, an edge or a face that the nearest has too. */
function isNoNearer(cornerCount: u32): bool {
  if (isCornerOfNearest(POSITION)) return true;
  for (let index: u32 = 0; index < cornerCount; index++) {
    const corner = candidate + CORNERS + 3 * index;
    const isInvolved = read(candidate + HIT_WEIGHTS + index) > 0;
    if (!(isInvolved ? isCornerOfNearest(corner) : isNoCloserToward(corner))) return false;
  }
  return true;
}

function isCornerOfNearest(point: i32): bool {
  for (let corner = nearest + CORNERS; corner < nearest + CORNERS + 9; corner += 3) {
    const isSame =
      read(corner) === read(point) &&
      read(corner + 1) === read(point + 1) &&
      read(corner + 2) === read(point + 2);
    if (isSame) return true;
  }
  return false;
}

/** A point of a convex shape is the closest if moving from it toward any corner brings it no nearer. */
function isNoCloserToward(corner: i32): bool {
  const error = read(candidate + ERROR);
  let lowerBound: f64 = 0;
  for (let axis = 0; axis < 3; axis++) {
    const offset = read(candidate + OFFSET + axis);
    const toCorner = read(corner + axis) - read(POSITION + axis) - offset;
    lowerBound += offset * toCorner - 2 * error * (abs(offset) + abs(toCorner) + error);
  }
  return lowerBound >= 0;
}
