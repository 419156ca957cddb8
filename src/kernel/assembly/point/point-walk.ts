import { COUNT_MASK } from '../../node-format';
import { minUnsigned, splat } from '../lanes';
import { deadLanes, leafAddress, nodeAddress, rowBytesOf } from '../leaf';
import { prefetchChildren } from '../prefetch';
import {
  ENTRY_BYTES,
  WALK_STACK,
  keyAt,
  linkAt,
  linkOf,
  nearestKey,
  pushFarther,
} from '../walk-stack';
import { addCandidates, measureCandidates, squaredRadius, startCandidates } from './candidates';
import { boundDistances, upperBounds } from './distance-bound';
import { distanceKeys, loadPoint } from './point-boxes';

/** Visits each primitive that may be near enough to the mailbox's point. */
export function walkPoint(nodes: usize, leaves: usize, cornerCount: u32): void {
  loadPoint();
  startCandidates(cornerCount, false);
  walkNearest(nodes, leaves, cornerCount);
}

/** Walks nearest first from the loaded point, and measures the candidates that remain. */
export function walkNearest(nodes: usize, leaves: usize, cornerCount: u32): void {
  let top = WALK_STACK;
  let link: u32 = 0;
  while (true) {
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        const dead = deadLanes(column, rowEnd);
        const bounds = boundDistances(column, rowBytes, cornerCount, squaredRadius);
        if (i32x4.all_true(v128.or(f32x4.gt(bounds, squaredRadius), dead))) continue;
        const lowerBounds = v128.bitselect(splat(Infinity), bounds, dead);
        addCandidates(column, rowBytes, lowerBounds, minUnsigned(v128.or(upperBounds, dead)));
      }
    } else {
      const node = nodeAddress(nodes, link);
      inline.always(prefetchChildren(node, nodes, leaves, cornerCount));
      const keys = inline.always(distanceKeys(node, squaredRadius));
      const nearest = nearestKey(keys);
      if (nearest >= 0) {
        top = inline.always(pushFarther(top, node, keys));
        link = linkOf(node, nearest);
        continue;
      }
    }
    const limitKey = i32x4.extract_lane(squaredRadius, 0);
    do {
      if (top === WALK_STACK) return measureCandidates();
      top -= ENTRY_BYTES;
    } while (keyAt(top) > limitKey);
    link = linkAt(top);
  }
}
