// The float64 terms of a walk, which TypeScript leaves in the kernel's memory. As arguments, each
// would be boxed on the way. Both compilers read this file.

/** Three numbers, relative to the tree's origin: where a ray starts, a point, a centre. */
export const POSITION = 0;
/** Three numbers: a ray's direction, or a plane's normal. */
export const DIRECTION = 3;
/** No coordinate of the tree exceeds this. */
export const REACH = 6;
/** The query and the primitives may be off by this much, from the rounding of a matrix product. */
export const BLUR = 7;
/** How far to search, in lengths of `DIRECTION` or times `STRETCH`. Below 0 it ends the walk. */
export const LIMIT = 8;
export const STRETCH = 9;
export const MAILBOX_SIZE = 10;
