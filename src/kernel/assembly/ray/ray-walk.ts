import { LIMIT, POSITION } from '../../mailbox';
import { COUNT_MASK } from '../../node-format';
import { fetchChildren } from '../fetch-ahead';
import { crossTriangle, startRay } from './clear-crossing';
import { term, visitPrimitive } from '../host';
import { firstLane, leafAddress, liveLanes, nodeAddress, rowBytesOf } from '../leaf';
import { aimRay, limitKeyOf, limitRay } from './ray-aim';
import { entryKeys } from './ray-boxes';
import { pierced } from './ray-leaves';
import { RAY_RECORDS } from './ray-record';
import {
  ENTRY_BYTES,
  WALK_STACK,
  keyAt,
  linkAt,
  linkOf,
  nearestKey,
  pushFarther,
} from '../walk-stack';

/** Visits, roughly nearest first, each primitive that the ray in the mailbox may meet. */
export function walkRay(nodes: usize, leaves: usize, cornerCount: u32): void {
  aimRay(RAY_RECORDS, POSITION, term(LIMIT));
  walk(nodes, leaves, cornerCount, false);
}

/** Like a run of one ray, which has no others to wait for memory with. */
export function castOne(nodes: usize, leaves: usize): void {
  if (startRay(RAY_RECORDS, 0)) walk(nodes, leaves, 3, true);
}

function walk(nodes: usize, leaves: usize, cornerCount: u32, isSettling: bool): void {
  const ray = RAY_RECORDS;
  let top = WALK_STACK;
  let link: u32 = 0;
  while (true) {
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        let lanes = pierced(ray, column, rowBytes, cornerCount) & liveLanes(column, rowEnd);
        for (; lanes; lanes &= lanes - 1) {
          if (isSettling) crossTriangle(ray, firstLane(column, lanes), rowBytes);
          else {
            visitPrimitive(firstLane(column, lanes), rowBytes);
            if (term(LIMIT) < 0) return;
            limitRay(ray, term(LIMIT));
          }
        }
      }
    } else {
      const node = nodeAddress(nodes, link);
      inline.always(fetchChildren(node, nodes, leaves, cornerCount));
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
