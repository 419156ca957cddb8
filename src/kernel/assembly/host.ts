// Access to the mailbox, and the functions that the kernel imports from TypeScript.

import { MAILBOX_SIZE } from '../mailbox';
import { maxAbs } from './lanes';

const MAILBOX = memory.data(8 * MAILBOX_SIZE, 16);

/** A direct query must lie within this, so that float32 squares stay finite. */
export const LARGEST_POSITION: f64 = 1e16;

export function mailboxAddress(): usize {
  return MAILBOX;
}

export function read(index: i32): f64 {
  return load<f64>(8 * index, MAILBOX);
}

export function write(index: i32, value: f64): void {
  store<f64>(8 * index, value, MAILBOX);
}

/** The largest magnitude among three consecutive values. */
export function readMaxAbs(first: i32): f64 {
  return maxAbs(read(first), read(first + 1), read(first + 2));
}

/** Tests the primitive whose id is at `address` in a leaf, and updates the limit in the mailbox. */
export declare function visitPrimitive(address: usize, rowBytes: usize): void;

/**
 * Reports up to four primitives, starting at `column`. Those in `sureLanes` meet the query, and those
 * in `possibleLanes` may meet it. Returns whether to stop.
 */
export declare function visitLanes(
  column: usize,
  rowBytes: usize,
  sureLanes: i32,
  possibleLanes: i32,
): bool;

/** Reports how many primitives the builder has placed in leaves. */
export declare function reportProgress(count: u32): void;
