const DEGREE = Math.PI / 180;

/** Faces that meet at this angle or more make an edge. Those that are nearer to parallel, a wall. */
export const WALL_ANGLE = 30 * DEGREE;

/**
 * How far an edge may slope against a wall that ends on it. Faces that make an edge at
 * `WALL_ANGLE` form hips and valleys that are flatter than that, but not as flat as this.
 */
export const EDGE_SLOPE = 15 * DEGREE;

/** Where the surface turns by less, the faces on both sides speak for the edge between them. */
export const SHARP_TURN = 30 * DEGREE;

/** A line that rounding may have turned by more than this has no direction to go by. */
export const DIRECTION_ERROR = 2 ** -6;

/** Between unit vectors, from their dot product. */
export const angleOf = (cosine: number): number => Math.acos(Math.max(Math.min(cosine, 1), -1));
