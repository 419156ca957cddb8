// Most primitives that seem nearest when a walk meets them soon lose to another. So they are only
// listed, and their upper bounds in float32 narrow the search. The few that last are measured.

import { LIMIT, SPREAD, STRETCH } from '../../mailbox';
import { GUESS_ERRORS, lanesWithin } from './distance-bound';
import { term, visitPrimitive } from '../host';
import { add, all, mul } from '../lanes';
import { firstLane } from '../leaf';
import { nearestLimit, offerPrimitive } from './nearest-primitive';
import { distanceError, outerRadius } from './point-boxes';

// A listing is the lower bounds of four primitives, and where those are.
const COLUMN: usize = 16;
const ROW_BYTES: usize = 20;
const LISTING_BYTES: usize = 32;
const CAPACITY: usize = 32 * LISTING_BYTES;
const LISTINGS = memory.data(<i32>CAPACITY, 16);

/** Within this many times `distanceError`, float32 tells too few primitives apart. */
const COARSE_ERRORS: f64 = 256;

/** In all lanes. Whatever is further than this in float32 is of no interest. */
export let squaredRadius: v128;
/** Once the squared radius is within this, each listing is measured at once. */
let squaredCoarse: f32;
let guessError: v128, boundError: v128, spread: v128;
let end: usize;

let cornerCount: u32;
/** Whether the kernel measures, or TypeScript. */
let isSettling: bool;

/** For the loaded point. */
export function startShortlist(corners: u32, settles: bool): void {
  cornerCount = corners;
  isSettling = settles;
  end = LISTINGS;
  squaredRadius = squaredRadiusOf(term(LIMIT));
  guessError = all(GUESS_ERRORS * distanceError);
  boundError = all(distanceError);
  spread = all(term(SPREAD));
  const coarse = <f32>(term(SPREAD) < Infinity ? COARSE_ERRORS * distanceError : Infinity);
  squaredCoarse = coarse * coarse;
}

/** `upperBound` is the least of the four, in all lanes. If it is NaN it changes nothing. */
export function shortlist(
  column: usize,
  rowBytes: usize,
  lowerBounds: v128,
  upperBound: v128,
): void {
  const radius = add(mul(add(f32x4.sqrt(upperBound), guessError), spread), boundError);
  squaredRadius = i32x4.min_u(squaredRadius, mul(radius, radius));
  const listing = end;
  v128.store(listing, lowerBounds);
  store<usize>(listing, column, COLUMN);
  store<usize>(listing, rowBytes, ROW_BYTES);
  end = listing + LISTING_BYTES;
  const isFull = end === LISTINGS + CAPACITY;
  if (isFull || f32x4.extract_lane(squaredRadius, 0) <= squaredCoarse) measureShortlist();
}

/** Has what is still within the radius measured in float64, the latest and likeliest first. */
export function measureShortlist(): void {
  while (end > LISTINGS) {
    end -= LISTING_BYTES;
    const column = load<usize>(end, COLUMN);
    const rowBytes = load<usize>(end, ROW_BYTES);
    for (let lanes = lanesWithin(v128.load(end), squaredRadius); lanes; lanes &= lanes - 1) {
      if (isSettling) offerPrimitive(firstLane(column, lanes), rowBytes, cornerCount);
      else visitPrimitive(firstLane(column, lanes), rowBytes);
    }
  }
  const limit = isSettling ? nearestLimit() : term(LIMIT);
  squaredRadius = i32x4.min_u(squaredRadius, squaredRadiusOf(limit));
}

function squaredRadiusOf(limit: f64): v128 {
  const radius = outerRadius(max(limit, 0) * term(STRETCH));
  return f32x4.splat(radius * radius);
}
