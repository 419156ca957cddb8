// These have the values that three-mesh-bvh gives them, so either package's can be used.

/** A value of the option `strategy`, which is ignored: the surface-area heuristic is always used. */
export const CENTER = 0;
/** See {@link CENTER}. */
export const AVERAGE = 1;
/** See {@link CENTER}. */
export const SAH = 2;

/** From `intersectsBounds`: the shape misses the box. */
export const NOT_INTERSECTED = 0;
/** From `intersectsBounds`: the shape meets the box. */
export const INTERSECTED = 1;
/** From `intersectsBounds`: the shape holds the whole box, so no box within it is tested. */
export const CONTAINED = 2;
/** From `intersectsRange` or `intersectsTriangle`: ends the search, as `true` does. */
export const STOP_TRAVERSAL = 3;

export type SplitStrategy = number;
export type ShapecastIntersection = number;
