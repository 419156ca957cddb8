// The short way for ordinary points and float32 meshes: the kernel settles them by itself. Anything
// unusual, bad input included, is declined, and then goes the long way through `PointSearch`.

import type { VectorLike } from '../../geometry/vector.js';
import type { KernelCopy } from '../../kernel/kernel-copy.js';
import {
  FAR,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_POINT,
  HIT_SIZE,
  QUERIES,
  RUN_LENGTH,
  SEED,
  UNSETTLED,
} from '../../kernel/mailbox.js';
import type { PointBatch } from '../search/batches.js';
import {
  readHint,
  type ClosestPointOptions,
  type DistanceOptions,
  type Hint,
} from '../search/point-search.js';
import { readDistance } from '../search/searchable.js';

/** The mailbox, with the answer as its first hit; null if the point is declined. */
export function settlePoint(
  copy: KernelCopy | null,
  point: VectorLike,
  options: ClosestPointOptions | undefined,
): Float64Array | null {
  const mailbox = copy && point?.length === 3 && openRun(copy, options);
  if (!mailbox) return null;
  mailbox[QUERIES] = point[0];
  mailbox[QUERIES + 1] = point[1];
  mailbox[QUERIES + 2] = point[2];
  const hint = options?.hint ?? null;
  if (hint !== null) plantSeed(hint, mailbox);
  copy.approachRun(1);
  return mailbox[HITS + HIT_ID] === UNSETTLED ? null : mailbox;
}

/** An id is passed over: to fetch its corners from the caller's arrays costs more than it saves. */
function plantSeed(hint: Hint, mailbox: Float64Array): void {
  const guess = readHint(hint, 3);
  for (let axis = 0; typeof guess === 'object' && axis < 3; axis++)
    mailbox[SEED + axis] = guess[axis];
}

/** Fills in the batch, in the given order. A point that is declined gets the id `UNSETTLED`. */
export function settlePoints(
  copy: KernelCopy | null,
  points: ArrayLike<number>,
  order: Uint32Array | null,
  options: DistanceOptions | undefined,
  batch: PointBatch,
): void {
  const mailbox = copy && openRun(copy, options);
  if (!mailbox) return void batch.ids.fill(UNSETTLED);
  for (let start = 0; start < batch.ids.length; start += RUN_LENGTH) {
    settleRun(copy, mailbox, points, order, start, batch);
  }
}

function settleRun(
  copy: KernelCopy,
  mailbox: Float64Array,
  queries: ArrayLike<number>,
  order: Uint32Array | null,
  start: number,
  { ids, distances, points }: PointBatch,
): void {
  const count = Math.min(RUN_LENGTH, ids.length - start);
  for (let turn = 0; turn < count; turn++) {
    const index = order ? order[start + turn] : start + turn;
    for (let axis = 0; axis < 3; axis++) {
      mailbox[QUERIES + 3 * turn + axis] = queries[3 * index + axis];
    }
  }
  copy.approachRun(count);
  for (let turn = 0; turn < count; turn++) {
    const index = order ? order[start + turn] : start + turn;
    const hit = HITS + HIT_SIZE * turn;
    ids[index] = mailbox[hit + HIT_ID];
    distances[index] = mailbox[hit + HIT_DISTANCE];
    for (let axis = 0; axis < 3; axis++) {
      points[3 * index + axis] = ids[index] < 0 ? NaN : mailbox[hit + HIT_POINT + axis];
    }
  }
}

function openRun(copy: KernelCopy, options: DistanceOptions | undefined): Float64Array | null {
  const isPlain = options?.skip === undefined && !options?.counts;
  const mailbox = isPlain ? copy.openRun() : null;
  if (!mailbox) return null;
  mailbox[FAR] = readDistance(options?.maxDistance, 'maxDistance', Infinity);
  mailbox[SEED] = NaN;
  return mailbox;
}
