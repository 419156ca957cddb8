// The kernel's side of its dealings with TypeScript.

import { MAILBOX_SIZE } from '../mailbox';
import { maxAbs } from './lanes';

const MAILBOX = memory.data(8 * MAILBOX_SIZE, 16);

/** A query of a run must lie within this, so that float32 squares stay finite. */
export const LARGEST_POSITION: f64 = 1e16;

export function mailboxAddress(): usize {
  return MAILBOX;
}

export function term(index: i32): f64 {
  return load<f64>(8 * index, MAILBOX);
}

export function setTerm(index: i32, value: f64): void {
  store<f64>(8 * index, value, MAILBOX);
}

/** The largest magnitude among three terms. */
export function largestTerm(first: i32): f64 {
  return maxAbs(term(first), term(first + 1), term(first + 2));
}

/** Tests the primitive whose id is at `address` in a leaf, and updates the limit in the mailbox. */
export declare function visitPrimitive(address: usize, rowBytes: usize): void;

/**
 * Takes up to four primitives from `column` on: those in `sure` meet the query, and those in
 * `doubtful` may. Returns whether to stop.
 */
export declare function takeLanes(column: usize, sure: i32, doubtful: i32): bool;

/** Says how many primitives are in their leaves. */
export declare function reportPlaced(count: u32): void;
