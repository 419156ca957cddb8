import { LIMIT, POSITION, ROUNDING_ERROR } from '../../mailbox';
import { COUNT_MASK } from '../../node-format';
import { read, visitPrimitive } from '../host';
import { firstLane, leafAddress, liveLanes, nodeAddress, rowBytesOf } from '../leaf';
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
import { startRay } from './direct-ray';
import { intersectTriangle } from './intersect-triangle';
import { entryKeys } from './ray-boxes';
import { mayIntersect } from './ray-leaves';
import { RAY_RECORDS } from './ray-record';
import { limitKeyOf, limitRay, prepareRay } from './ray-setup';

/** Visits, roughly nearest first, each primitive that the ray in the mailbox may meet. */
export function walkRay(nodes: usize, leaves: usize, cornerCount: u32): void {
  prepareRay(RAY_RECORDS, POSITION, read(LIMIT), read(ROUNDING_ERROR));
  walk(nodes, leaves, cornerCount, false);
}

/** A direct query for one ray. With no other rays to interleave, a plain walk is fastest. */
export function castRay(nodes: usize, leaves: usize): void {
  if (startRay(RAY_RECORDS, 0)) walk(nodes, leaves, 3, true);
}

function walk(nodes: usize, leaves: usize, cornerCount: u32, isDirect: bool): void {
  const ray = RAY_RECORDS;
  let top = WALK_STACK;
  let link: u32 = 0;
  while (true) {
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        let lanes = mayIntersect(ray, column, rowBytes, cornerCount) & liveLanes(column, rowEnd);
        for (; lanes; lanes &= lanes - 1) {
          if (isDirect) intersectTriangle(ray, firstLane(column, lanes), rowBytes);
          else {
            visitPrimitive(firstLane(column, lanes), rowBytes);
            if (read(LIMIT) < 0) return;
            limitRay(ray, read(LIMIT));
          }
        }
      }
    } else {
      const node = nodeAddress(nodes, link);
      inline.always(prefetchChildren(node, nodes, leaves, cornerCount));
      const keys = inline.always(entryKeys(ray, node));
      const nearest = nearestKey(keys);
      if (nearest >= 0) {
        top = inline.always(pushFarther(top, node, keys));
        link = linkOf(node, nearest);
        continue;
      }
    }
    do {
      if (top === WALK_STACK) return;
      top -= ENTRY_BYTES;
    } while (keyAt(top) > limitKeyOf(ray));
    link = linkAt(top);
  }
}
