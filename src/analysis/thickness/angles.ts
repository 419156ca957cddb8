const DEGREE = Math.PI / 180;

/**
 * Two faces that meet at this angle or more form an edge. Two that are closer to parallel form a
 * wall.
 */
export const WALL_ANGLE = 30 * DEGREE;

/**
 * How far an edge may slope against a wall that ends on it. Faces that make an edge at
 * `WALL_ANGLE` form hips and valleys that are flatter than that, but not as flat as this.
 */
export const EDGE_SLOPE = 15 * DEGREE;

/**
 * Where the surface bends by less than this, walls from the two faces cover the edge between them.
 */
export const SHARP_TURN = 30 * DEGREE;

/** A direction is unusable if rounding may have changed it by more than this many radians. */
export const DIRECTION_ERROR = 2 ** -6;

/** The angle between two unit vectors, from their dot product. */
export const angleOf = (cosine: number): number => Math.acos(Math.max(Math.min(cosine, 1), -1));
