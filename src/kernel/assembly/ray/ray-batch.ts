// First hits for a batch of rays, which take their steps in turn. The steps of different rays do not
// wait for each other, their memory can be fetched all at once, and there are few branches to
// mispredict: where a ray goes next only decides which queue it joins.

import { BATCH_SIZE } from '../../mailbox';
import { COUNT_MASK, NODE_BYTES } from '../../node-format';
import { firstLane, leafAddress, liveLanes, nodeAddress, rowBytesOf } from '../leaf';
import { prefetch } from '../prefetch';
import { ENTRY_BYTES, dropBeyond, linkAt, push, pushFarther } from '../walk-stack';
import { startRay } from './direct-ray';
import { intersectTriangle } from './intersect-triangle';
import { entryKeys } from './ray-boxes';
import { mayIntersect } from './ray-leaves';
import { RAY_BYTES, RAY_RECORDS, STACK, TOP } from './ray-record';
import { limitKeyOf } from './ray-setup';

// A task in a queue is a ray's record, and the link that it follows.
const TASK_LINK: usize = 4;
const TASK_BYTES: usize = 8;
const NODE_QUEUE = memory.data(<i32>TASK_BYTES * (BATCH_SIZE + 1), 16);
const LEAF_QUEUE = memory.data(<i32>TASK_BYTES * (BATCH_SIZE + 1), 16);

/** At the bottom of each stack. It is the link of neither a node nor a leaf. */
const DONE: u32 = 1 << 31;

let nodeQueueEnd: usize, leafQueueEnd: usize;

/** Finds the first hits of a batch of rays on float32 triangles, without a call to TypeScript. */
export function castRayBatch(nodes: usize, leaves: usize, count: i32): void {
  nodeQueueEnd = NODE_QUEUE;
  leafQueueEnd = LEAF_QUEUE;
  for (let index = 0; index < count; index++) {
    const ray = RAY_RECORDS + index * RAY_BYTES;
    const root = push(ray + STACK, 0, DONE);
    push(root, 0, 0);
    if (startRay(ray, index)) enqueue(ray, root);
  }
  while (nodeQueueEnd > NODE_QUEUE || leafQueueEnd > LEAF_QUEUE) {
    if (nodeQueueEnd - NODE_QUEUE > leafQueueEnd - LEAF_QUEUE) stepNodes(nodes);
    else stepLeaves(leaves);
  }
}

/** Takes the link at `top` off the ray's stack. Both queues are written, and at most one grows. */
function enqueue(ray: usize, top: usize): void {
  const link = linkAt(top);
  const nodeTask = nodeQueueEnd;
  const leafTask = leafQueueEnd;
  store<usize>(ray, top, TOP);
  store<usize>(nodeTask, ray);
  store<u32>(nodeTask, link, TASK_LINK);
  store<usize>(leafTask, ray);
  store<u32>(leafTask, link, TASK_LINK);
  nodeQueueEnd = nodeTask + <usize>((link & (DONE | COUNT_MASK)) === 0) * TASK_BYTES;
  leafQueueEnd = leafTask + <usize>((link & COUNT_MASK) !== 0) * TASK_BYTES;
}

// A queue is refilled from its start as it is read: writing never overtakes reading.

function stepNodes(nodes: usize): void {
  const end = nodeQueueEnd;
  for (let task = NODE_QUEUE; task < end; task += TASK_BYTES) {
    prefetch(nodeAddress(nodes, load<u32>(task, TASK_LINK)), NODE_BYTES / 3);
  }
  nodeQueueEnd = NODE_QUEUE;
  for (let task = NODE_QUEUE; task < end; task += TASK_BYTES) {
    const ray = load<usize>(task);
    const node = nodeAddress(nodes, load<u32>(task, TASK_LINK));
    const keys = inline.always(entryKeys(ray, node));
    inline.always(enqueue(ray, pushFarther(load<usize>(ray, TOP), node, keys)));
  }
}

function stepLeaves(leaves: usize): void {
  const end = leafQueueEnd;
  for (let task = LEAF_QUEUE; task < end; task += TASK_BYTES) {
    const link = load<u32>(task, TASK_LINK);
    prefetch(leafAddress(leaves, link, 3), 3 * rowBytesOf(link));
  }
  leafQueueEnd = LEAF_QUEUE;
  for (let task = LEAF_QUEUE; task < end; task += TASK_BYTES) {
    const ray = load<usize>(task);
    const link = load<u32>(task, TASK_LINK);
    const rowBytes = rowBytesOf(link);
    let top = load<usize>(ray, TOP);
    let column = leafAddress(leaves, link, 3);
    for (const rowEnd = column + rowBytes; column < rowEnd; column += 16) {
      let lanes = mayIntersect(ray, column, rowBytes, 3) & liveLanes(column, rowEnd);
      for (; lanes; lanes &= lanes - 1) {
        intersectTriangle(ray, firstLane(column, lanes), rowBytes);
        top = dropBeyond(ray + STACK + ENTRY_BYTES, top, limitKeyOf(ray));
      }
    }
    enqueue(ray, top - ENTRY_BYTES);
  }
}
