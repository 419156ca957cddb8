import {
  COUNT_BITS,
  COUNT_MASK,
  HIGH_X,
  HIGH_Y,
  HIGH_Z,
  LOW_X,
  LOW_Y,
  LOW_Z,
  NODE_BYTES,
} from '../node-format';
import { distanceBounds } from './distance-bound';
import { visitPrimitive } from './host';
import { ROUNDOFF, all, dot, sub } from './lanes';
import { idInLane, leafAddress, liveLanes, rowBytesOf } from './leaf';
import { ENTRY_BYTES, firstLink, keyAt, linkAt, writeSorted } from './walk-stack';

const BOUNDS = memory.data(16, 16);

/** Its square is a normal float32, so it covers underflow in squared distances. */
const SMALLEST_RADIUS: f64 = 1e-18;
/** Its square is below +∞, which is the distance to an unused slot. */
const LARGEST_RADIUS: f64 = 1e19;

/**
 * Visits, roughly nearest first, each primitive that may lie within `limit × stretch` of a point.
 * No coordinate of the tree exceeds `reach`. The point may be off by `blur`.
 */
export function walkPoint(
  nodes: usize,
  leaves: usize,
  cornerCount: u32,
  reach: f64,
  x: f64,
  y: f64,
  z: f64,
  limit: f64,
  stretch: f64,
  blur: f64,
): void {
  const px = all(x);
  const py = all(y);
  const pz = all(z);
  // Rounding the point and the corners, then a difference, a unit vector and a dot product.
  const error = 20 * ROUNDOFF * (max(max(abs(x), abs(y)), abs(z)) + reach) + blur + SMALLEST_RADIUS;

  let radius = <f32>min(limit * stretch + error, LARGEST_RADIUS);
  let top: usize = 0;
  let link: u32 = 0;
  while (true) {
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        const bounds = distanceBounds(column, rowBytes, cornerCount, px, py, pz, radius);
        let lanes = lanesWithin(bounds, radius) & liveLanes(column, rowEnd);
        if (lanes) v128.store(BOUNDS, bounds);
        while (lanes) {
          const nearest = nearestLane(lanes);
          limit = visitPrimitive(idInLane(column, nearest));
          if (limit < 0) return;
          radius = <f32>min(limit * stretch + error, LARGEST_RADIUS);
          lanes &= ~nearest & lanesWithin(v128.load(BOUNDS), radius);
        }
      }
    } else {
      const node = nodes + (link >>> COUNT_BITS) * NODE_BYTES;
      const gapX = gap(v128.load(node, 4 * LOW_X), v128.load(node, 4 * HIGH_X), px);
      const gapY = gap(v128.load(node, 4 * LOW_Y), v128.load(node, 4 * HIGH_Y), py);
      const gapZ = gap(v128.load(node, 4 * LOW_Z), v128.load(node, 4 * HIGH_Z), pz);
      const squares = dot(gapX, gapY, gapZ, gapX, gapY, gapZ);
      const misses = f32x4.gt(squares, f32x4.splat(radius * radius));
      const hits = i32x4.bitmask(misses) ^ 15;
      if (hits) {
        if (hits & (hits - 1)) {
          writeSorted(top, node, squares, misses);
          top += (popcnt(hits) - 1) * ENTRY_BYTES;
          link = linkAt(top);
        } else {
          link = firstLink(node, hits);
        }
        continue;
      }
    }
    do {
      if (top === 0) return;
      top -= ENTRY_BYTES;
    } while (keyAt(top) > reinterpret<i32>(radius * radius));
    link = linkAt(top);
  }
}

/** At most one difference is positive, and as integers all negative floats are below 0. */
function gap(low: v128, high: v128, position: v128): v128 {
  return i32x4.max_s(i32x4.max_s(sub(low, position), sub(position, high)), i32x4.splat(0));
}

/** A NaN bound rules nothing out. */
function lanesWithin(bounds: v128, radius: f32): i32 {
  return i32x4.bitmask(f32x4.gt(bounds, f32x4.splat(radius))) ^ 15;
}

/** The bit, of those in `lanes`, whose bound is least. */
function nearestLane(lanes: i32): i32 {
  let nearest = ctz(lanes);
  for (let rest = lanes & (lanes - 1); rest; rest &= rest - 1) {
    const lane = ctz(rest);
    const isNearer = load<f32>(lane << 2, BOUNDS) < load<f32>(nearest << 2, BOUNDS);
    nearest = select(lane, nearest, isNearer);
  }
  return 1 << nearest;
}
