// In a direct query, the kernel finds the whole answer without calling TypeScript. It declines
// anything unusual, including bad input, and the caller then runs an ordinary search.

import {
  HITS,
  HIT_DISTANCE,
  HIT_ID,
  HIT_POINT,
  HIT_WEIGHTS,
  UNDECIDED,
} from '../../kernel/mailbox.js';
import type { Hit } from '../search/tree-source.js';
import { DECLINED } from './kernel-tree.js';

/** In a batch, the id of a query that the kernel declined. */
export const DECLINED_ID = UNDECIDED;

/** Reads the answer to a single query. */
export function readHit(mailbox: Float64Array): Hit | null | typeof DECLINED {
  const id = mailbox[HITS + HIT_ID] | 0;
  if (id < 0) return id === UNDECIDED ? DECLINED : null;
  const point = HITS + HIT_POINT;
  const weights = HITS + HIT_WEIGHTS;
  return {
    id,
    distance: mailbox[HITS + HIT_DISTANCE],
    point: [mailbox[point], mailbox[point + 1], mailbox[point + 2]],
    barycentric: [mailbox[weights], mailbox[weights + 1], mailbox[weights + 2]],
  };
}
