// Direct queries for rays on float32 triangles. See `direct-answer.ts`.

import type { Query, RayQuery } from '../../geometry/queries.js';
import { coordinateOf } from '../../geometry/vector.js';
import {
  BATCH_SIZE,
  FACING,
  FAR,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_IDS,
  HIT_SIZE,
  HIT_WEIGHTS,
  IS_ANY_HIT,
  MAX_HITS,
  NEAR,
  QUERIES,
  SKIPS,
  UNDECIDED,
} from '../../kernel/mailbox.js';
import type { RayBatch, RayBatchOptions } from '../search/batches.js';
import { facingOf, type RayOptions } from '../search/ray-search.js';
import { readDistance, type Hit, type OnFound } from '../search/tree-source.js';
import { DECLINED_ID, readHit } from './direct-answer.js';
import { DECLINED, type DirectTarget } from './kernel-tree.js';

export function directFirstHit(
  target: DirectTarget | null,
  query: Query,
  options: RayOptions | undefined,
): Hit | null | typeof DECLINED {
  const mailbox = target && castRay(target, query, options, 0);
  return mailbox ? readHit(mailbox) : DECLINED;
}

/** Reports up to `maxHits` hits, in no order. Returns false, having reported none, if it declines. */
export function directHitIds(
  target: DirectTarget | null,
  query: Query,
  options: RayOptions | undefined,
  maxHits: number,
  onFound: OnFound,
): boolean {
  const mailbox = target && castRay(target, query, options, maxHits);
  if (!mailbox || mailbox[HITS + HIT_ID] === UNDECIDED) return false;
  for (let at = HIT_IDS; at < HIT_IDS + mailbox[HITS + HIT_ID]; at++) {
    const hit = mailbox[at] | 0;
    onFound(hit < 0 ? ~hit : hit);
  }
  return true;
}

/**
 * Counts the triangles through which a ray leaves, minus those through which it enters. `facing` is
 * -1 for each triangle that counts the other way. It declines a ray that starts on a triangle.
 */
export function directCrossingSum(
  target: DirectTarget | null,
  query: RayQuery,
  facing: Int8Array | null,
): number | typeof DECLINED {
  const mailbox = target && castRay(target, query, undefined, Infinity);
  if (!mailbox || mailbox[HITS + HIT_ID] === UNDECIDED) return DECLINED;
  let sum = 0;
  for (let at = HIT_IDS; at < HIT_IDS + mailbox[HITS + HIT_ID]; at++) {
    const hit = mailbox[at] | 0;
    const sign = facing ? facing[hit < 0 ? ~hit : hit] : 1;
    sum += hit < 0 ? sign : -sign;
  }
  return sum;
}

/**
 * Fills in a batch. With `isAnyHit`, each id is that of any hit, and the distances mean nothing. A ray
 * that is declined gets the id `DECLINED_ID`.
 */
export function directRayBatch(
  target: DirectTarget | null,
  rays: ArrayLike<number>,
  options: RayBatchOptions | undefined,
  isAnyHit: boolean,
  batch: RayBatch,
): void {
  const skip = options?.skip ?? -1;
  const mailbox = target && typeof skip !== 'function' && writeOptions(target, options, 0);
  if (!mailbox) {
    batch.ids.fill(DECLINED_ID);
    return;
  }
  mailbox[IS_ANY_HIT] = isAnyHit ? 1 : 0;
  if (typeof skip === 'number') mailbox.fill(skip, SKIPS, SKIPS + BATCH_SIZE);
  for (let start = 0; start < batch.ids.length; start += BATCH_SIZE) {
    for (let at = 0; typeof skip === 'object' && at < BATCH_SIZE; at++)
      mailbox[SKIPS + at] = skip[start + at];
    castChunk(target, mailbox, rays, start, batch);
  }
}

function castRay(
  target: DirectTarget,
  query: Query,
  options: RayOptions | undefined,
  maxHits: number,
): Float64Array | null {
  const skip = options?.skip ?? -1;
  if (query.type !== 'ray' || typeof skip !== 'number') return null;
  const { origin, direction } = query;
  const mailbox =
    origin?.length === 3 && direction?.length === 3 && writeOptions(target, options, maxHits);
  if (!mailbox) return null;
  mailbox[SKIPS] = skip;
  for (let axis = 0; axis < 3; axis++) {
    mailbox[QUERIES + axis] = coordinateOf(origin, axis);
    mailbox[QUERIES + 3 + axis] = coordinateOf(direction, axis);
  }
  target.tree.castRays(1);
  return mailbox;
}

function castChunk(
  target: DirectTarget,
  mailbox: Float64Array,
  rays: ArrayLike<number>,
  start: number,
  { ids, distances, barycentrics }: RayBatch,
): void {
  const count = Math.min(BATCH_SIZE, ids.length - start);
  if (rays instanceof Float64Array || rays instanceof Float32Array) {
    mailbox.set(rays.subarray(6 * start, 6 * (start + count)), QUERIES);
  } else {
    for (let at = 0; at < 6 * count; at++) mailbox[QUERIES + at] = rays[6 * start + at];
  }
  target.tree.castRays(count);
  for (let index = 0; index < count; index++) {
    ids[start + index] = mailbox[HITS + HIT_SIZE * index + HIT_ID];
    distances[start + index] = mailbox[HITS + HIT_SIZE * index + HIT_DISTANCE];
  }
  for (let index = 0; barycentrics && index < count; index++) {
    for (let corner = 0; corner < 3 && ids[start + index] >= 0; corner++) {
      barycentrics[3 * (start + index) + corner] =
        mailbox[HITS + HIT_SIZE * index + HIT_WEIGHTS + corner];
    }
  }
}

function writeOptions(
  { tree, placement }: DirectTarget,
  options: Omit<RayOptions, 'skip'> | undefined,
  maxHits: number,
): Float64Array | null {
  const mailbox = tree.cornerCount === 3 && tree.beginDirect(options, placement);
  if (!mailbox) return null;
  mailbox[NEAR] = readDistance(options?.near, 'near', 0);
  mailbox[FAR] = readDistance(options?.far, 'far', Infinity);
  mailbox[MAX_HITS] = maxHits;
  mailbox[IS_ANY_HIT] = 0;
  mailbox[FACING] = facingOf(options?.side) * (placement?.isMirrored ? -1 : 1);
  return mailbox;
}
