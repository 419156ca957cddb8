import {
  DIRECTION,
  HALF_AXIS,
  HALF_SIZE,
  LIMIT,
  POSITION,
  RADIUS,
  ROUNDING_ERROR,
  TREE_EXTENT,
} from '../../mailbox';
import { COUNT_MASK } from '../../node-format';
import { read, readMaxAbs, visitPrimitive } from '../host';
import { ROUNDOFF, UNDERFLOW } from '../lanes';
import { firstLane, leafAddress, liveLanes, nodeAddress, rowBytesOf } from '../leaf';
import { prefetchChildren } from '../prefetch';
import { entryKeys, prepareSlabTest } from '../ray/ray-boxes';
import { KEY_OFFSET, KEY_SCALE, RAY_RECORDS } from '../ray/ray-record';
import { limitKeyOf, limitRay } from '../ray/ray-setup';
import {
  ENTRY_BYTES,
  WALK_STACK,
  keyAt,
  linkAt,
  linkOf,
  nearestKey,
  pushFarther,
} from '../walk-stack';
import { limitTravel, loadSolid, reachablePrimitives, separatedBoxes } from './separation';

/**
 * Visits, roughly nearest first, each primitive that the moving solid in the mailbox may meet. Boxes are
 * ordered as for a ray, after they have been grown by the solid's own box.
 */
export function walkSweep(nodes: usize, leaves: usize, cornerCount: u32): void {
  const ray = RAY_RECORDS;
  prepareSweep(ray);
  let top = WALK_STACK;
  let link: u32 = 0;
  while (true) {
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        let lanes = reachablePrimitives(column, rowBytes, cornerCount) & liveLanes(column, rowEnd);
        for (; lanes; lanes &= lanes - 1) {
          visitPrimitive(firstLane(column, lanes), rowBytes);
          if (read(LIMIT) < 0) return;
          followLimit(ray);
        }
      }
    } else {
      const node = nodeAddress(nodes, link);
      inline.always(prefetchChildren(node, nodes, leaves, cornerCount));
      const keys = v128.or(inline.always(entryKeys(ray, node)), separatedBoxes(node));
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

function prepareSweep(ray: usize): void {
  const scale = readMaxAbs(DIRECTION);
  const roundingError = read(ROUNDING_ERROR);
  const size = readMaxAbs(HALF_AXIS) + readMaxAbs(HALF_SIZE) + read(RADIUS);
  // As for a ray, but the solid's size adds to what is rounded.
  const pad =
    8 * ROUNDOFF * (readMaxAbs(POSITION) + read(TREE_EXTENT) + size) +
    2 * roundingError +
    UNDERFLOW;
  for (let axis = 0; axis < 3; axis++) {
    const growth = abs(read(HALF_AXIS + axis)) + read(HALF_SIZE + axis) + read(RADIUS);
    prepareSlabTest(ray, axis, read(POSITION + axis), read(DIRECTION + axis) / scale, growth + pad);
  }
  store<f64>(ray, scale, KEY_SCALE);
  store<f64>(ray, roundingError, KEY_OFFSET);
  loadSolid(scale);
  followLimit(ray);
}

function followLimit(ray: usize): void {
  limitRay(ray, read(LIMIT));
  limitTravel(read(LIMIT));
}
