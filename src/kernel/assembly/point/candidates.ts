// Most primitives that seem nearest when a walk meets them soon lose to another. So they are only
// listed, and their upper bounds in float32 narrow the search. The few that last are measured.

import { CULL_RATIO, LIMIT, MAX_SCALE } from '../../mailbox';
import { read, visitPrimitive } from '../host';
import { add, mul, splat } from '../lanes';
import { firstLane } from '../leaf';
import { GUESS_ERRORS, lanesWithin } from './distance-bound';
import { nearestLimit, offerPrimitive } from './nearest-primitive';
import { distanceError, outerRadius } from './point-boxes';

// An entry holds the lower bounds of four primitives, and their address.
const COLUMN: usize = 16;
const ROW_BYTES: usize = 20;
const CANDIDATE_BYTES: usize = 32;
const CAPACITY: usize = 32 * CANDIDATE_BYTES;
const CANDIDATES = memory.data(<i32>CAPACITY, 16);

/** Within this many times `distanceError`, float32 tells too few primitives apart. */
const COARSE_ERRORS: f64 = 256;

/** The same in all lanes. Anything farther than this in float32 is culled. */
export let squaredRadius: v128;
/** Once the squared radius is within this, each entry is measured at once. */
let squaredCoarse: f32;
let guessError: v128, boundError: v128, spread: v128;
let end: usize;

let cornerCount: u32;
/** Whether the kernel measures, or TypeScript. */
let isDirect: bool;

/** Starts an empty list for the loaded point. */
export function startCandidates(corners: u32, direct: bool): void {
  cornerCount = corners;
  isDirect = direct;
  end = CANDIDATES;
  squaredRadius = squaredRadiusOf(read(LIMIT));
  guessError = splat(GUESS_ERRORS * distanceError);
  boundError = splat(distanceError);
  spread = splat(read(CULL_RATIO));
  const coarse = <f32>(read(CULL_RATIO) < Infinity ? COARSE_ERRORS * distanceError : Infinity);
  squaredCoarse = coarse * coarse;
}

/** `upperBound` is the least of the four, in all lanes. If it is NaN it changes nothing. */
export function addCandidates(
  column: usize,
  rowBytes: usize,
  lowerBounds: v128,
  upperBound: v128,
): void {
  const radius = add(mul(add(f32x4.sqrt(upperBound), guessError), spread), boundError);
  squaredRadius = i32x4.min_u(squaredRadius, mul(radius, radius));
  const entry = end;
  v128.store(entry, lowerBounds);
  store<usize>(entry, column, COLUMN);
  store<usize>(entry, rowBytes, ROW_BYTES);
  end = entry + CANDIDATE_BYTES;
  const isFull = end === CANDIDATES + CAPACITY;
  if (isFull || f32x4.extract_lane(squaredRadius, 0) <= squaredCoarse) measureCandidates();
}

/** Measures in float64 the candidates that are still within the radius, the most recent first. */
export function measureCandidates(): void {
  while (end > CANDIDATES) {
    end -= CANDIDATE_BYTES;
    const column = load<usize>(end, COLUMN);
    const rowBytes = load<usize>(end, ROW_BYTES);
    for (let lanes = lanesWithin(v128.load(end), squaredRadius); lanes; lanes &= lanes - 1) {
      if (isDirect) offerPrimitive(firstLane(column, lanes), rowBytes, cornerCount);
      else visitPrimitive(firstLane(column, lanes), rowBytes);
    }
  }
  const limit = isDirect ? nearestLimit() : read(LIMIT);
  squaredRadius = i32x4.min_u(squaredRadius, squaredRadiusOf(limit));
}

function squaredRadiusOf(limit: f64): v128 {
  const radius = outerRadius(max(limit, 0) * read(MAX_SCALE));
  return f32x4.splat(radius * radius);
}
