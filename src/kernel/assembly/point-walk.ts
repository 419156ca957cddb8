import { LIMIT, STRETCH } from '../mailbox';
import { COUNT_BITS, COUNT_MASK, NODE_BYTES } from '../node-format';
import { distanceBounds, lanesWithin } from './distance-bound';
import { term, visitPrimitive } from './host';
import { firstLane, leafAddress, liveLanes, rowBytesOf } from './leaf';
import { loadPoint, outerRadius, squaredGaps } from './point-boxes';
import { ENTRY_BYTES, keyAt, keysOf, linkAt, linkOf, nearestKey, pushFarther } from './walk-stack';

const BOUNDS = memory.data(16, 16);

/** Visits, roughly nearest first, each primitive that may be near enough to the mailbox's point. */
export function walkPoint(nodes: usize, leaves: usize, cornerCount: u32): void {
  loadPoint();
  let radius = outerRadius(term(LIMIT) * term(STRETCH));
  let top: usize = 0;
  let link: u32 = 0;
  while (true) {
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        const bounds = distanceBounds(column, rowBytes, cornerCount, radius);
        v128.store(BOUNDS, bounds);
        let lanes = lanesWithin(bounds, radius) & liveLanes(column, rowEnd);
        while (lanes) {
          const nearest = nearestLane(lanes);
          visitPrimitive(firstLane(column, nearest), rowBytes);
          if (term(LIMIT) < 0) return;
          radius = outerRadius(term(LIMIT) * term(STRETCH));
          lanes &= ~nearest & lanesWithin(v128.load(BOUNDS), radius);
        }
      }
    } else {
      const node = nodes + (link >>> COUNT_BITS) * NODE_BYTES;
      const squares = squaredGaps(node);
      const keys = keysOf(squares, f32x4.gt(squares, f32x4.splat(radius * radius)));
      const nearest = nearestKey(keys);
      if (nearest >= 0) {
        top = pushFarther(top, node, keys);
        link = linkOf(node, nearest);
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
