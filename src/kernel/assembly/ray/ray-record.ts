// The state of one ray's walk. A batch walks many rays at once, so each has a record in memory.
// Fields are byte offsets.

import { BATCH_SIZE } from '../../mailbox';
import { STACK_BYTES } from '../walk-stack';

// For boxes. Each is x, y and z, and each of those fills four lanes.
export const ENTRY_ORIGIN: usize = 0;
export const EXIT_ORIGIN: usize = 48;
export const INVERSE: usize = 96;
/** Three words: the byte offsets of the rows through which the ray enters a box. */
export const NEAR_ROWS: usize = 144;

// For leaves. Sheared along its main axis (Woop, Benthin and Wald 2013), the ray is the point (0, 0)
// of a plane with coordinates u and v.
export const MAIN_AXIS: usize = 156;
export const U_AXIS: usize = 160;
export const V_AXIS: usize = 164;
export const U_SHEAR: usize = 168;
export const V_SHEAR: usize = 172;
export const U_OFFSET: usize = 176;
export const V_OFFSET: usize = 180;
/** A sheared corner is off by less than this. */
export const CORNER_ERROR: usize = 184;

/** The key of the limit, which is `limit × KEY_SCALE + KEY_OFFSET`. Those two are float64. */
export const LIMIT_KEY: usize = 188;
export const KEY_SCALE: usize = 192;
export const KEY_OFFSET: usize = 200;

// For a ray of a batch: its index in the batch, the top of its stack, and the stack.
export const INDEX: usize = 208;
export const TOP: usize = 212;
export const STACK: usize = 224;

export const RAY_BYTES: usize = STACK + STACK_BYTES;
export const RAY_RECORDS = memory.data(<i32>RAY_BYTES * BATCH_SIZE, 64);
