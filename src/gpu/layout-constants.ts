import * as format from '../kernel/node-format.js';
import * as placement from './placements.js';
import { TRIANGLE_ROWS } from './packed-meshes.js';

const rowOf = (word: number): number => word / format.CHILDREN;

/** The sizes and places of rows, by the names that GLSL and WGSL know them by. */
export function layoutRows(): Record<string, number | number[]> {
  return {
    BVH_NODE_ROWS: format.NODE_ROWS,
    BVH_LOW_ROWS: [format.LOW_X, format.LOW_Y, format.LOW_Z].map(rowOf),
    BVH_HIGH_ROWS: [format.HIGH_X, format.HIGH_Y, format.HIGH_Z].map(rowOf),
    BVH_LINK_ROW: rowOf(format.LINK),
    BVH_TRIANGLE_ROWS: TRIANGLE_ROWS,
    BVH_PLACEMENT_ROWS: placement.PLACEMENT_ROWS,
    BVH_PLACED_MESH: placement.PLACED_MESH,
    BVH_PLACED_INVERSE: placement.PLACED_INVERSE,
    BVH_PLACED_MATRIX: placement.PLACED_MATRIX,
    BVH_PLACED_IDS: placement.PLACED_IDS,
  };
}

/** The unsigned constants that take a link apart. */
export function linkConstants(): Record<string, number> {
  return {
    BVH_COUNT_BITS: format.COUNT_BITS,
    BVH_COUNT_MASK: format.COUNT_MASK,
    BVH_NO_CHILD: format.NO_CHILD,
  };
}
