// Direct queries for rays on float32 triangles. See `direct-answer.ts`.

import type { Query } from '../../geometry/queries.js';
import {
  BATCH_SIZE,
  FACING,
  FAR,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_IDS,
  HIT_SIZE,
  MAX_HITS,
  NEAR,
  QUERIES,
  SKIP,
  UNDECIDED,
} from '../../kernel/mailbox.js';
import type { RayBatch } from '../search/batches.js';
import { facingOf, type RayOptions } from '../search/ray-search.js';
import { readDistance, type Hit, type OnFound } from '../search/tree-source.js';
import { DECLINED_ID, readHit } from './direct-answer.js';
import { DECLINED, type KernelTree } from './kernel-tree.js';

export function directFirstHit(
  tree: KernelTree | null,
  query: Query,
  options: RayOptions | undefined,
): Hit | null | typeof DECLINED {
  const mailbox = tree && castRay(tree, query, options, 0);
  return mailbox ? readHit(mailbox) : DECLINED;
}

/** Reports up to `maxHits` hits, in no order. Returns false, having reported none, if it declines. */
export function directHitIds(
  tree: KernelTree | null,
  query: Query,
  options: RayOptions | undefined,
  maxHits: number,
  onFound: OnFound,
): boolean {
  const mailbox = tree && castRay(tree, query, options, maxHits);
  if (!mailbox || mailbox[HITS + HIT_ID] === UNDECIDED) return false;
  for (let at = HIT_IDS; at < HIT_IDS + mailbox[HITS + HIT_ID]; at++) onFound(mailbox[at] | 0);
  return true;
}

/** Fills in `ids` and `distances`. A ray that is declined gets the id `DECLINED_ID`. */
export function directRayBatch(
  tree: KernelTree | null,
  rays: ArrayLike<number>,
  options: RayOptions | undefined,
  batch: RayBatch,
): void {
  const mailbox = tree && writeOptions(tree, options, 0);
  if (!mailbox) {
    batch.ids.fill(DECLINED_ID);
    return;
  }
  for (let start = 0; start < batch.ids.length; start += BATCH_SIZE) {
    castChunk(tree, mailbox, rays, start, batch);
  }
}

function castRay(
  tree: KernelTree,
  query: Query,
  options: RayOptions | undefined,
  maxHits: number,
): Float64Array | null {
  if (query.type !== 'ray') return null;
  const { origin, direction } = query;
  const mailbox =
    origin?.length === 3 && direction?.length === 3 && writeOptions(tree, options, maxHits);
  if (!mailbox) return null;
  for (let axis = 0; axis < 3; axis++) {
    mailbox[QUERIES + axis] = origin[axis];
    mailbox[QUERIES + 3 + axis] = direction[axis];
  }
  tree.castRays(1);
  return mailbox;
}

function castChunk(
  tree: KernelTree,
  mailbox: Float64Array,
  rays: ArrayLike<number>,
  start: number,
  { ids, distances }: RayBatch,
): void {
  const count = Math.min(BATCH_SIZE, ids.length - start);
  if (rays instanceof Float64Array || rays instanceof Float32Array) {
    mailbox.set(rays.subarray(6 * start, 6 * (start + count)), QUERIES);
  } else {
    for (let at = 0; at < 6 * count; at++) mailbox[QUERIES + at] = rays[6 * start + at];
  }
  tree.castRays(count);
  for (let index = 0; index < count; index++) {
    ids[start + index] = mailbox[HITS + HIT_SIZE * index + HIT_ID];
    distances[start + index] = mailbox[HITS + HIT_SIZE * index + HIT_DISTANCE];
  }
}

function writeOptions(
  tree: KernelTree,
  options: RayOptions | undefined,
  maxHits: number,
): Float64Array | null {
  const skip = options?.skip ?? -1;
  const mailbox = tree.cornerCount === 3 && typeof skip === 'number' && tree.beginDirect(options);
  if (!mailbox) return null;
  mailbox[NEAR] = readDistance(options?.near, 'near', 0);
  mailbox[FAR] = readDistance(options?.far, 'far', Infinity);
  mailbox[MAX_HITS] = maxHits;
  mailbox[SKIP] = skip;
  mailbox[FACING] = facingOf(options?.side);
  return mailbox;
}
