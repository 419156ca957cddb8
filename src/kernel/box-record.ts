// What builders see of a primitive: eight words, read by both compilers like `node-format.ts`.
//
//   low x, low y, low z, id | high x, high y, high z, unused

export const RECORD_WORDS = 8;
export const RECORD_BYTES = 4 * RECORD_WORDS;
export const ID_WORD = 3;
export const HIGH_WORD = 4;

/** Set in the id, which rides through float lanes: as a subnormal it would slow them on x86. */
export const ID_MARK = 0x40000000;
