// Direct queries for closest points on float32 meshes. See `direct-answer.ts`.

import { coordinateOf, type VectorLike } from '../../geometry/vector.js';
import {
  BATCH_SIZE,
  FAR,
  HINT,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_POINT,
  HIT_SIZE,
  HIT_SQUARE,
  QUERIES,
  UNDECIDED,
} from '../../kernel/mailbox.js';
import type { PointBatch } from '../search/batches.js';
import {
  readHint,
  type ClosestPointOptions,
  type DistanceOptions,
} from '../search/point-search.js';
import { readDistance, type Hit } from '../search/tree-source.js';
import { DECLINED_ID, readHit } from './direct-answer.js';
import { DECLINED, type DirectTarget } from './kernel-tree.js';

export function directClosestPoint(
  target: DirectTarget | null,
  point: VectorLike,
  options: ClosestPointOptions | undefined,
): Hit | null | typeof DECLINED {
  const mailbox = target && findClosest(quickest(target, 1), point, options);
  return mailbox ? readHit(mailbox) : DECLINED;
}

export function directSquaredDistance(
  target: DirectTarget | null,
  point: VectorLike,
  options: ClosestPointOptions | undefined,
): number | typeof DECLINED {
  const mailbox = target && findClosest(quickest(target, 1), point, options);
  if (!mailbox || mailbox[HITS + HIT_ID] === UNDECIDED) return DECLINED;
  return mailbox[HITS + HIT_ID] < 0 ? Infinity : mailbox[HITS + HIT_SQUARE];
}

/** Fills in the batch, in the given order. A point that is declined gets the id `DECLINED_ID`. */
export function directPointBatch(
  given: DirectTarget | null,
  points: ArrayLike<number>,
  order: Uint32Array | null,
  options: DistanceOptions | undefined,
  batch: PointBatch,
): void {
  const target = given && quickest(given, batch.ids.length);
  const mailbox = target && writeOptions(target, options);
  if (!mailbox) {
    batch.ids.fill(DECLINED_ID);
    return;
  }
  for (let start = 0; start < batch.ids.length; start += BATCH_SIZE) {
    answerChunk(target, mailbox, points, order, start, batch);
  }
}

const quickest = (target: DirectTarget, count: number): DirectTarget =>
  target.forClosestPoints?.(count) ?? target;

function findClosest(
  target: DirectTarget,
  point: VectorLike,
  options: ClosestPointOptions | undefined,
): Float64Array | null {
  const mailbox = point?.length === 3 && writeOptions(target, options);
  if (!mailbox) return null;
  for (let axis = 0; axis < 3; axis++) mailbox[QUERIES + axis] = coordinateOf(point, axis);
  // A hint that is an id is ignored: reading its corners from the mesh costs more than it saves.
  const hint = readHint(options?.hint ?? -1, 3);
  if (typeof hint === 'object')
    for (let axis = 0; axis < 3; axis++) mailbox[HINT + axis] = hint[axis];
  target.tree.findClosestPoints(1);
  return mailbox;
}

function answerChunk(
  target: DirectTarget,
  mailbox: Float64Array,
  queries: ArrayLike<number>,
  order: Uint32Array | null,
  start: number,
  { ids, distances, points }: PointBatch,
): void {
  const count = Math.min(BATCH_SIZE, ids.length - start);
  for (let at = 0; at < count; at++) {
    const index = order ? order[start + at] : start + at;
    for (let axis = 0; axis < 3; axis++) {
      mailbox[QUERIES + 3 * at + axis] = queries[3 * index + axis];
    }
  }
  target.tree.findClosestPoints(count);
  for (let at = 0; at < count; at++) {
    const index = order ? order[start + at] : start + at;
    const hit = HITS + HIT_SIZE * at;
    ids[index] = mailbox[hit + HIT_ID];
    distances[index] = mailbox[hit + HIT_DISTANCE];
    for (let axis = 0; axis < 3; axis++) {
      points[3 * index + axis] = ids[index] < 0 ? NaN : mailbox[hit + HIT_POINT + axis];
    }
  }
}

function writeOptions(
  target: DirectTarget,
  options: DistanceOptions | undefined,
): Float64Array | null {
  const mailbox =
    options?.skip === undefined && !target.placement && target.tree.beginDirect(options, null);
  if (!mailbox) return null;
  mailbox[FAR] = readDistance(options?.maxDistance, 'maxDistance', Infinity);
  mailbox[HINT] = NaN;
  return mailbox;
}
