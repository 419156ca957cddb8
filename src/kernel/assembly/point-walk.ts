// The walk for closest points. Most primitives that seem nearest when they are met soon lose to
// another, so it only shortlists them, and narrows the search by their upper bounds in float32.

import { LIMIT, SPREAD, STRETCH } from '../mailbox';
import { COUNT_MASK } from '../node-format';
import { fetchChildren } from './fetch-ahead';
import { lanesWithin, lowerBounds, upperBounds } from './distance-bound';
import { term, visitPrimitive } from './host';
import { add, all, leastBits, mul } from './lanes';
import { deadLanes, firstLane, leafAddress, nodeAddress, rowBytesOf } from './leaf';
import { offerPrimitive } from './nearest-primitive';
import { distanceError, gapKeys, loadPoint, outerRadius } from './point-boxes';
import {
  ENTRY_BYTES,
  WALK_STACK,
  keyAt,
  linkAt,
  linkOf,
  nearestKey,
  pushFarther,
} from './walk-stack';

// An entry of the shortlist is the lower bounds of four primitives, and where those are.
const COLUMN: usize = 16;
const ROW_BYTES: usize = 20;
const LISTING_BYTES: usize = 32;
const SHORTLIST_BYTES: usize = 32 * LISTING_BYTES;
const SHORTLIST = memory.data(<i32>SHORTLIST_BYTES, 16);

/** In all lanes. Whatever is further than this in float32 is of no interest. */
let squaredRadius: v128;
let error: v128, spread: v128;

/** Visits each primitive that may be near enough to the mailbox's point. */
export function walkPoint(nodes: usize, leaves: usize, cornerCount: u32): void {
  loadPoint();
  walk(nodes, leaves, cornerCount, false);
}

/** Offers the same primitives to `nearest-primitive.ts` instead. The point is loaded already. */
export function settlePoint(nodes: usize, leaves: usize, cornerCount: u32): void {
  walk(nodes, leaves, cornerCount, true);
}

function walk(nodes: usize, leaves: usize, cornerCount: u32, isSettling: bool): void {
  squaredRadius = limitOfHost();
  error = all(distanceError);
  spread = all(term(SPREAD));
  // Without upper bounds, only the visitor can narrow the search, so it is told at once.
  const room = term(SPREAD) < Infinity ? SHORTLIST_BYTES : LISTING_BYTES;
  let listed: usize = 0;
  let top = WALK_STACK;
  let link: u32 = 0;
  while (true) {
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        const dead = deadLanes(column, rowEnd);
        const bounds = lowerBounds(column, rowBytes, cornerCount, squaredRadius);
        if (i32x4.all_true(v128.or(f32x4.gt(bounds, squaredRadius), dead))) continue;
        narrowTo(leastBits(v128.or(upperBounds, dead)));
        v128.store(SHORTLIST + listed, v128.bitselect(all(Infinity), bounds, dead));
        store<usize>(SHORTLIST + listed, column, COLUMN);
        store<usize>(SHORTLIST + listed, rowBytes, ROW_BYTES);
        listed += LISTING_BYTES;
        if (listed < room) continue;
        handOver(listed, cornerCount, isSettling);
        listed = 0;
      }
    } else {
      const node = nodeAddress(nodes, link);
      inline.always(fetchChildren(node, nodes, leaves, cornerCount));
      const keys = inline.always(gapKeys(node, squaredRadius));
      const nearest = nearestKey(keys);
      if (nearest >= 0) {
        top = inline.always(pushFarther(top, node, keys));
        link = linkOf(node, nearest);
        continue;
      }
    }
    const limitKey = i32x4.extract_lane(squaredRadius, 0);
    do {
      if (top === WALK_STACK) return handOver(listed, cornerCount, isSettling);
      top -= ENTRY_BYTES;
    } while (keyAt(top) > limitKey);
    link = linkAt(top);
  }
}

function limitOfHost(): v128 {
  const radius = outerRadius(max(term(LIMIT), 0) * term(STRETCH));
  return f32x4.splat(radius * radius);
}

/** A primitive is truly within the error of its upper bound. NaN and +∞ change nothing. */
function narrowTo(upperBound: v128): void {
  const radius = add(mul(add(f32x4.sqrt(upperBound), error), spread), error);
  squaredRadius = i32x4.min_u(squaredRadius, mul(radius, radius));
}

/** Has what is still within the radius measured in float64, the latest and likeliest first. */
function handOver(listed: usize, cornerCount: u32, isSettling: bool): void {
  for (let entry = SHORTLIST + listed; entry > SHORTLIST;) {
    entry -= LISTING_BYTES;
    const rowBytes = load<usize>(entry, ROW_BYTES);
    for (let lanes = lanesWithin(v128.load(entry), squaredRadius); lanes; lanes &= lanes - 1) {
      const address = firstLane(load<usize>(entry, COLUMN), lanes);
      if (isSettling) offerPrimitive(address, rowBytes, cornerCount);
      else visitPrimitive(address, rowBytes);
    }
  }
  if (!isSettling) squaredRadius = i32x4.min_u(squaredRadius, limitOfHost());
}
