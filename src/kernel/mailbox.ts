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
/** The options of a run of rays. The id to skip is -1 for none; the facing is 0 for both sides. */
export const NEAR = 10;
export const FAR = 11;
export const SKIP = 12;
export const FACING = 13;

// A run of rays, six numbers each, and then a record of the first hit of each.
export const RUN_LENGTH = 64;
export const RAYS = 14;
export const HITS = RAYS + 6 * RUN_LENGTH;
export const HIT_ID = 0;
export const HIT_DISTANCE = 1;
/** Three numbers. */
export const HIT_POINT = 2;
/** The barycentric weights of the second and the third corner. */
export const HIT_WEIGHTS = 5;
export const HIT_SIZE = 7;
/** In place of an id: TypeScript has to cast this ray again. */
export const UNSETTLED = -2;

export const MAILBOX_SIZE = HITS + HIT_SIZE * RUN_LENGTH;
