// The mailbox is an array of float64 values in the kernel's memory. TypeScript writes a query to it
// and reads the answer from it, because the engine would box each float64 passed as an argument.
// These constants are indices into that array. Both compilers read this file.

/** Three numbers, relative to the tree's origin: a ray's origin, a point, or a shape's centre. */
export const POSITION = 0;
/** Three numbers: a ray's direction, a plane's normal, a sphere's radius or half a box's size. */
export const DIRECTION = 3;
/** The largest absolute coordinate in the tree, relative to its origin. */
export const TREE_EXTENT = 6;
/** For an instance: how far a matrix product may have moved the query or the primitives. */
export const ROUNDING_ERROR = 7;
/** How far to search, in world units. A negative limit ends a ray's walk. */
export const LIMIT = 8;
/** For an instance: the most that a world length can grow in the mesh's own space. */
export const MAX_SCALE = 9;
/**
 * Once a primitive is found at some distance, those beyond this many times that distance are culled.
 * It is 1 unless the instance is scaled unevenly, and +∞ if more than the nearest primitive is wanted.
 */
export const CULL_RATIO = 10;

// The options of a direct query, which the kernel answers without calling TypeScript.
export const NEAR = 11;
export const FAR = 12;
/** 1 if a ray stops at any hit, and reports only its id. */
export const IS_ANY_HIT = 13;
/** 1 for front faces, -1 for back faces, and 0 for both. */
export const FACING = 14;
/** Three numbers: a point on a primitive that is probably near the next query point, or NaN. */
export const HINT = 15;

/** The type of shape in an overlap walk: one of the three values below. */
export const SHAPE = 18;
export const PLANE = 0;
export const SPHERE = 1;
export const BOX = 2;

/** For a single ray: stop after this many hits, in any order. 0 finds only the nearest. */
export const MAX_HITS = 19;

// For direct rays at an instance. The rays and their hits are in world space.
/** 1 if the next three fields apply, and 0 for a tree that no matrix moves. */
export const IS_PLACED = 20;
/** `ROUNDING_ERROR` grows by this much for each unit of the largest coordinate of a ray's origin. */
export const ROUNDING_SLOPE = 21;
/** Sixteen numbers each, column by column. */
export const MATRIX = 22;
export const INVERSE_MATRIX = 38;

// For a sweep: a segment grown by a box and by a sphere, which moves from `POSITION` along `DIRECTION`.
/** Three numbers each. */
export const HALF_AXIS = 54;
export const HALF_SIZE = 57;
export const RADIUS = 60;

/** Room for two of the measurements that `assembly/point/closest-point.ts` lays out. */
export const SCRATCH = 61;
export const MEASUREMENT_SIZE = 22;

// A batch of rays (six numbers each) or points (three each), followed by a hit record for each.
export const BATCH_SIZE = 64;
export const QUERIES = SCRATCH + 2 * MEASUREMENT_SIZE;
/** For each ray, the id of a primitive to ignore, or -1. */
export const SKIPS = QUERIES + 6 * BATCH_SIZE;
export const HITS = SKIPS + BATCH_SIZE;
export const HIT_ID = 0;
export const HIT_DISTANCE = 1;
/** Three numbers. */
export const HIT_POINT = 2;
/** Three numbers: the barycentric weights. */
export const HIT_WEIGHTS = 5;
/** For a closest point: the squared distance. */
export const HIT_SQUARE = 8;
export const HIT_SIZE = 9;
/** Written in place of an id when float64 cannot prove the answer, so TypeScript must find it. */
export const UNDECIDED = -2;

/**
 * If `MAX_HITS` is positive, the first record's id is the number of hits, and their ids go here. A hit
 * on the back of a triangle is stored as `~id`.
 */
export const HIT_IDS = HITS + HIT_SIZE;

export const MAILBOX_SIZE = HITS + HIT_SIZE * BATCH_SIZE;
