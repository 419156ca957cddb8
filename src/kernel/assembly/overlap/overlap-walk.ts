// Planes, spheres and boxes meet many primitives, and float32 decides nearly all of them.

import { COUNT_MASK, LINK, NO_CHILD } from '../../node-format';
import { visitLanes } from '../host';
import { leafAddress, liveLanes, nodeAddress, rowBytesOf } from '../leaf';
import { ENTRY_BYTES, WALK_STACK, keyAt, linkAt, push } from '../walk-stack';
import { loadShape, testBoxes, testPrimitives } from './overlap-shapes';

/**
 * Reports each primitive that may meet the shape in the mailbox. A key on the stack is 1 for a
 * child that lies wholly inside the shape.
 */
export function walkOverlaps(nodes: usize, leaves: usize, cornerCount: u32): void {
  loadShape();
  for (let top = push(WALK_STACK, 0, 0); top > WALK_STACK;) {
    top -= ENTRY_BYTES;
    const link = linkAt(top);
    const isInside = keyAt(top) === 1;
    if (link & COUNT_MASK) {
      const rowBytes = rowBytesOf(link);
      let column = leafAddress(leaves, link, cornerCount);
      for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
        const live = liveLanes(column, rowEnd);
        const lanes = isInside ? 15 : testPrimitives(column, rowBytes, cornerCount, live);
        const sureLanes = lanes & live;
        const possibleLanes = (lanes >> 4) & live & ~sureLanes;
        if (sureLanes | possibleLanes && visitLanes(column, rowBytes, sureLanes, possibleLanes))
          return;
      }
      continue;
    }
    const node = nodeAddress(nodes, link);
    const lanes = isInside ? 255 : testBoxes(node);
    for (let rest = lanes >> 4; rest; rest &= rest - 1) {
      const lane = ctz(rest);
      const child = load<u32>(node + 4 * lane, 4 * LINK);
      if (child !== NO_CHILD) top = push(top, (lanes >> lane) & 1, child);
    }
  }
}
