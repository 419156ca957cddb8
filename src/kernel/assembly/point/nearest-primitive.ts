// Chooses among the primitives that float32 could not rule out, where float64 is proof enough.
// Whatever is not clear is left `UNSETTLED`.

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
  UNSETTLED,
} from '../../mailbox';
import { setTerm, term } from '../host';
import { AWAY, CORNERS, ERROR, measure } from './measurement';

// Two measurements, which trade places.
let nearest: i32 = SCRATCH;
let candidate: i32 = SCRATCH + MEASUREMENT_SIZE;
let isClear: bool = true;

export function forgetNearest(): void {
  setTerm(nearest + HIT_ID, -1);
  setTerm(nearest + HIT_DISTANCE, Infinity);
  setTerm(nearest + ERROR, 0);
  isClear = true;
}

/** Measures the primitive whose id is at `address` in a leaf, and keeps it if it is the nearest. */
export function offerPrimitive(address: usize, rowBytes: usize, cornerCount: u32): void {
  measure(candidate, address, rowBytes, cornerCount);
  if (term(candidate + HIT_DISTANCE) > term(FAR)) return;
  const difference = term(candidate + HIT_DISTANCE) - term(nearest + HIT_DISTANCE);
  const isTie = abs(difference) <= term(candidate + ERROR) + term(nearest + ERROR);
  const loser = nearest;
  if (isTie ? term(candidate + HIT_ID) < term(nearest + HIT_ID) : difference < 0) {
    nearest = candidate;
    candidate = loser;
  }
  if (isTie && !isNoNearer(cornerCount)) isClear = false;
}

/** The nearest so far is truly no further than this. */
export function nearestLimit(): f64 {
  return term(nearest + HIT_DISTANCE) + term(nearest + ERROR);
}

/** Writes the record of the hit. If a seed was wrong, the nearest may lie beyond the limit. */
export function reportNearest(hit: i32): void {
  for (let field = 0; field < HIT_SIZE; field++) setTerm(hit + field, term(nearest + field));
  const isFound = nearestLimit() <= term(LIMIT);
  if (!(isClear && (isFound || term(LIMIT) >= term(FAR)))) setTerm(hit + HIT_ID, UNSETTLED);
}

/** Whether the candidate is surely closest on a corner, an edge or a face that the nearest has too. */
function isNoNearer(cornerCount: u32): bool {
  if (isCornerOfNearest(POSITION)) return true;
  for (let index: u32 = 0; index < cornerCount; index++) {
    const corner = candidate + CORNERS + 3 * index;
    const isInvolved = term(candidate + HIT_WEIGHTS + index) > 0;
    if (!(isInvolved ? isCornerOfNearest(corner) : leadsAway(corner))) return false;
  }
  return true;
}

function isCornerOfNearest(point: i32): bool {
  for (let corner = nearest + CORNERS; corner < nearest + CORNERS + 9; corner += 3) {
    const isSame =
      term(corner) === term(point) &&
      term(corner + 1) === term(point + 1) &&
      term(corner + 2) === term(point + 2);
    if (isSame) return true;
  }
  return false;
}

/** A point of a convex shape is the closest if the way on from it to each corner leads no nearer. */
function leadsAway(corner: i32): bool {
  const error = term(candidate + ERROR);
  let least: f64 = 0;
  for (let axis = 0; axis < 3; axis++) {
    const away = term(candidate + AWAY + axis);
    const onward = term(corner + axis) - term(POSITION + axis) - away;
    least += away * onward - 2 * error * (abs(away) + abs(onward) + error);
  }
  return least >= 0;
}
