// The float64 terms of a walk, which TypeScript leaves in the kernel's memory. As arguments, each
// would be boxed on the way. Both compilers read this file.

/** Three numbers, relative to the tree's origin: where a ray starts, a point, a centre. */
export const POSITION = 0;
/** The next three: a ray's direction, a plane's normal, a sphere's radii or half a box's size. */
export const DIRECTION = 3;
/** No coordinate of the tree exceeds this. */
export const REACH = 6;
/** The query and the primitives may be off by this much, from the rounding of a matrix product. */
export const BLUR = 7;
/** How far to search, in lengths of `DIRECTION` or times `STRETCH`. Below 0 it ends a ray's walk. */
export const LIMIT = 8;
export const STRETCH = 9;
/**
 * A primitive at some distance rules out those beyond this many times that distance. It is 1 but
 * for an uneven scale, and +∞ if more than the nearest is wanted.
 */
export const SPREAD = 10;
/** The options of a run. The id to skip is -1 for none; the facing is 0 for both sides. */
export const NEAR = 11;
export const FAR = 12;
export const SKIP = 13;
export const FACING = 14;
/** Three numbers: a guess at a point on a primitive, near the first point of a run; or NaN. */
export const SEED = 15;

/** Which of these three an overlap walk is for. */
export const SHAPE = 18;
export const PLANE = 0;
export const SPHERE = 1;
export const BOX = 2;

/** For a single ray: how many crossings to list, in no order; or 0 to find the first hit. */
export const WANTED = 19;

/** For the kernel's own use: two of the measurements that `assembly/measurement.ts` lays out. */
export const SCRATCH = 20;
export const MEASUREMENT_SIZE = 22;

// A run of rays or points, six or three numbers each, and then a record of the hit of each.
export const RUN_LENGTH = 64;
export const QUERIES = SCRATCH + 2 * MEASUREMENT_SIZE;
export const HITS = QUERIES + 6 * RUN_LENGTH;
export const HIT_ID = 0;
export const HIT_DISTANCE = 1;
/** Three numbers. */
export const HIT_POINT = 2;
/** Three numbers: the barycentric weights. */
export const HIT_WEIGHTS = 5;
/** For a point, the squared distance. */
export const HIT_SQUARE = 8;
export const HIT_SIZE = 9;
/** In place of an id: TypeScript has to answer this query. */
export const UNSETTLED = -2;

/** Where crossings are listed, their ids follow the first record, and its id is their count. */
export const CROSSED = HITS + HIT_SIZE;

export const MAILBOX_SIZE = HITS + HIT_SIZE * RUN_LENGTH;
