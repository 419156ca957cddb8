// First hits for a run of rays, which take their steps in turn. The steps of different rays do not
// wait for each other, their memory can be fetched all at once, and there are few branches to
// mispredict: where a ray goes next only decides which queue it joins.

import { RUN_LENGTH } from '../../mailbox';
import { COUNT_MASK, NODE_BYTES } from '../../node-format';
import { fetchAhead } from '../fetch-ahead';
import { crossTriangle, startRay } from './clear-crossing';
import { firstLane, leafAddress, liveLanes, nodeAddress, rowBytesOf } from '../leaf';
import { limitKeyOf } from './ray-aim';
import { entryKeys } from './ray-boxes';
import { pierced } from './ray-leaves';
import { RAY_BYTES, RAY_RECORDS, STACK, TOP } from './ray-record';
import { ENTRY_BYTES, dropBeyond, linkAt, push, pushFarther } from '../walk-stack';

// A turn in a queue is a ray's record, and the link that it follows.
const TURN_LINK: usize = 4;
const TURN_BYTES: usize = 8;
const NODE_QUEUE = memory.data(<i32>TURN_BYTES * (RUN_LENGTH + 1), 16);
const LEAF_QUEUE = memory.data(<i32>TURN_BYTES * (RUN_LENGTH + 1), 16);

/** At the bottom of each stack. It is the link of neither a node nor a leaf. */
const DONE: u32 = 1 << 31;

let nodeQueueEnd: usize, leafQueueEnd: usize;

/** Finds the first hits of a run of rays on float32 triangles, without a call to TypeScript. */
export function castRun(nodes: usize, leaves: usize, count: i32): void {
  nodeQueueEnd = NODE_QUEUE;
  leafQueueEnd = LEAF_QUEUE;
  for (let index = 0; index < count; index++) {
    const ray = RAY_RECORDS + index * RAY_BYTES;
    const root = push(ray + STACK, 0, DONE);
    push(root, 0, 0);
    if (startRay(ray, index)) enqueue(ray, root);
  }
  while (nodeQueueEnd > NODE_QUEUE || leafQueueEnd > LEAF_QUEUE) {
    if (nodeQueueEnd - NODE_QUEUE > leafQueueEnd - LEAF_QUEUE) crossNodes(nodes);
    else crossLeaves(leaves);
  }
}

/** Takes the link at `top` off the ray's stack. Both queues are written, and at most one grows. */
function enqueue(ray: usize, top: usize): void {
  const link = linkAt(top);
  const nodeTurn = nodeQueueEnd;
  const leafTurn = leafQueueEnd;
  store<usize>(ray, top, TOP);
  store<usize>(nodeTurn, ray);
  store<u32>(nodeTurn, link, TURN_LINK);
  store<usize>(leafTurn, ray);
  store<u32>(leafTurn, link, TURN_LINK);
  nodeQueueEnd = nodeTurn + <usize>((link & (DONE | COUNT_MASK)) === 0) * TURN_BYTES;
  leafQueueEnd = leafTurn + <usize>((link & COUNT_MASK) !== 0) * TURN_BYTES;
}

// A queue is refilled from its start as it is read: writing never overtakes reading.

function crossNodes(nodes: usize): void {
  const end = nodeQueueEnd;
  for (let turn = NODE_QUEUE; turn < end; turn += TURN_BYTES) {
    fetchAhead(nodeAddress(nodes, load<u32>(turn, TURN_LINK)), NODE_BYTES / 3);
  }
  nodeQueueEnd = NODE_QUEUE;
  for (let turn = NODE_QUEUE; turn < end; turn += TURN_BYTES) {
    const ray = load<usize>(turn);
    const node = nodeAddress(nodes, load<u32>(turn, TURN_LINK));
    const keys = inline.always(entryKeys(ray, node));
    inline.always(enqueue(ray, pushFarther(load<usize>(ray, TOP), node, keys)));
  }
}

function crossLeaves(leaves: usize): void {
  const end = leafQueueEnd;
  for (let turn = LEAF_QUEUE; turn < end; turn += TURN_BYTES) {
    const link = load<u32>(turn, TURN_LINK);
    fetchAhead(leafAddress(leaves, link, 3), 3 * rowBytesOf(link));
  }
  leafQueueEnd = LEAF_QUEUE;
  for (let turn = LEAF_QUEUE; turn < end; turn += TURN_BYTES) {
    const ray = load<usize>(turn);
    const link = load<u32>(turn, TURN_LINK);
    const rowBytes = rowBytesOf(link);
    let top = load<usize>(ray, TOP);
    let column = leafAddress(leaves, link, 3);
    for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
      let lanes = pierced(ray, column, rowBytes, 3) & liveLanes(column, rowEnd);
      for (; lanes; lanes &= lanes - 1) {
        crossTriangle(ray, firstLane(column, lanes), rowBytes);
        top = dropBeyond(ray + STACK + ENTRY_BYTES, top, limitKeyOf(ray));
      }
    }
    enqueue(ray, top - ENTRY_BYTES);
  }
}
