// The one definition of a node. TypeScript, the AssemblyScript kernel and the shaders all take
// their constants from this file, so it keeps to the syntax that both compilers read.
//
// A node has four children and is seven rows of four 32-bit words, one word for each child:
//
//   low x | high x | low y | high y | low z | high z | link
//
// A row is one v128 load and one RGBA32UI texel. A child is addressed by its slot: the index of
// its word in the first row. Node 0 is the root, and parents precede their children.

export const CHILDREN = 4;
export const NODE_ROWS = 7;
export const NODE_WORDS = NODE_ROWS * CHILDREN;
export const NODE_BYTES = NODE_WORDS * 4;

// Word offsets from a slot.
export const LOW_X = 0;
export const HIGH_X = 4;
export const LOW_Y = 8;
export const HIGH_Y = 12;
export const LOW_Z = 16;
export const HIGH_Z = 20;
export const LINK = 24;
/** From a bound on one axis to the same bound on the next. */
export const AXIS_WORDS = 8;

// A link is `index << COUNT_BITS | count`. With a count of 0 the index is that of a node.
// Otherwise the child is a leaf, whose ids are the `count` entries of `order` from that index.
export const COUNT_BITS = 4;
export const COUNT_MASK = 15;
/** The link of an unused slot, whose box is inside out: low is +∞ and high is -∞. */
export const NO_CHILD = 0;

/** The builder's scratch memory for each primitive, laid out by `assembly/build/box-record.ts`. */
export const RECORD_BYTES = 32;

/** The kernel prefetches this many bytes after a child, so its memory must extend that far. */
export const PREFETCH_BYTES = 512;

export const MAX_LEAF_SIZE = 8;
/** Keeps a link within 31 bits. */
export const MAX_PRIMITIVES = 1 << 27;
/** Levels of nodes. A depth-first walk holds at most 3 × depth + 1 children on its stack. */
export const MAX_DEPTH = 60;
/** From this level on builders halve each range, which reaches a leaf within MAX_DEPTH. */
export const HALVING_DEPTH = 32;
