// Reads the answer to a single query that the kernel has settled.

import {
  CROSSED,
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_POINT,
  HIT_SQUARE,
  HIT_WEIGHTS,
} from '../../kernel/mailbox.js';
import type { Hit, OnFound } from '../search/searchable.js';

export function settledHit(mailbox: Float64Array): Hit | null {
  const id = mailbox[HITS + HIT_ID] | 0;
  if (id < 0) return null;
  const point = HITS + HIT_POINT;
  const weights = HITS + HIT_WEIGHTS;
  return {
    id,
    distance: mailbox[HITS + HIT_DISTANCE],
    point: [mailbox[point], mailbox[point + 1], mailbox[point + 2]],
    barycentric: [mailbox[weights], mailbox[weights + 1], mailbox[weights + 2]],
  };
}

export const settledSquare = (mailbox: Float64Array): number =>
  mailbox[HITS + HIT_ID] < 0 ? Infinity : mailbox[HITS + HIT_SQUARE];

export function reportCrossings(mailbox: Float64Array, onFound: OnFound): void {
  const end = CROSSED + mailbox[HITS + HIT_ID];
  for (let at = CROSSED; at < end; at++) if (onFound(mailbox[at] | 0)) return;
}
