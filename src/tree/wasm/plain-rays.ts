// The short way for ordinary rays on float32 triangles: the kernel settles them by itself. Anything
// unusual, bad input included, is declined, and then goes the long way through `RaySearch`.

import type { RayQuery } from '../../geometry/queries.js';
import type { KernelCopy } from '../../kernel/kernel-copy.js';
import {
  FACING,
  FAR,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_SIZE,
  NEAR,
  QUERIES,
  RUN_LENGTH,
  SKIP,
  UNSETTLED,
  WANTED,
} from '../../kernel/mailbox.js';
import type { RayBatch } from '../search/batches.js';
import { facingOf, type RayOptions } from '../search/ray-search.js';
import { readDistance } from '../search/searchable.js';

/** The mailbox, with the answer in it; null if the ray is declined. For `wanted`, see there. */
export function settleRay(
  copy: KernelCopy,
  { origin, direction }: RayQuery,
  options: RayOptions | undefined,
  wanted = 0,
): Float64Array | null {
  const mailbox = origin?.length === 3 && direction?.length === 3 && openRun(copy, options, wanted);
  if (!mailbox) return null;
  for (let axis = 0; axis < 3; axis++) {
    mailbox[QUERIES + axis] = origin[axis];
    mailbox[QUERIES + 3 + axis] = direction[axis];
  }
  copy.castRun(1);
  return mailbox[HITS + HIT_ID] === UNSETTLED ? null : mailbox;
}

/** Fills in the batch. A ray that is declined gets the id `UNSETTLED`. */
export function settleRays(
  copy: KernelCopy | null,
  rays: ArrayLike<number>,
  options: RayOptions | undefined,
  batch: RayBatch,
): void {
  const mailbox = copy && openRun(copy, options, 0);
  if (!mailbox) return void batch.ids.fill(UNSETTLED);
  for (let start = 0; start < batch.ids.length; start += RUN_LENGTH) {
    settleRun(copy, mailbox, rays, start, batch);
  }
}

function settleRun(
  copy: KernelCopy,
  mailbox: Float64Array,
  rays: ArrayLike<number>,
  start: number,
  { ids, distances }: RayBatch,
): void {
  const count = Math.min(RUN_LENGTH, ids.length - start);
  if (rays instanceof Float64Array || rays instanceof Float32Array) {
    mailbox.set(rays.subarray(6 * start, 6 * (start + count)), QUERIES);
  } else {
    for (let at = 0; at < 6 * count; at++) mailbox[QUERIES + at] = rays[6 * start + at];
  }
  copy.castRun(count);
  for (let index = 0; index < count; index++) {
    ids[start + index] = mailbox[HITS + HIT_SIZE * index + HIT_ID];
    distances[start + index] = mailbox[HITS + HIT_SIZE * index + HIT_DISTANCE];
  }
}

function openRun(
  copy: KernelCopy,
  options: RayOptions | undefined,
  wanted: number,
): Float64Array | null {
  const skip = options?.skip ?? -1;
  const isPlain = copy.cornerCount === 3 && typeof skip === 'number' && !options?.counts;
  const mailbox = isPlain ? copy.openRun() : null;
  if (!mailbox) return null;
  mailbox[NEAR] = readDistance(options?.near, 'near', 0);
  mailbox[FAR] = readDistance(options?.far, 'far', Infinity);
  mailbox[WANTED] = wanted;
  mailbox[SKIP] = skip as number;
  mailbox[FACING] = facingOf(options?.side);
  return mailbox;
}
