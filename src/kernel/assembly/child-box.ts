import { HIGH_X, HIGH_Y, HIGH_Z, LOW_X, LOW_Y, LOW_Z } from '../node-format';

/** Spreads a box, given as its low and its high corner, over the rows of a node. */
export function writeChildBox(slot: usize, low: v128, high: v128): void {
  v128.store32_lane(slot, low, 0, 4 * LOW_X);
  v128.store32_lane(slot, low, 1, 4 * LOW_Y);
  v128.store32_lane(slot, low, 2, 4 * LOW_Z);
  v128.store32_lane(slot, high, 0, 4 * HIGH_X);
  v128.store32_lane(slot, high, 1, 4 * HIGH_Y);
  v128.store32_lane(slot, high, 2, 4 * HIGH_Z);
}
