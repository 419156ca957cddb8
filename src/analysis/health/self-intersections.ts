import type { Corners } from '../../geometry/corners.js';
import { closeSeams } from '../../tree/surface/close-seams.js';
import { residueOf } from '../../tree/surface/surface.js';
import { placeParts } from '../../tree/surface/world-mesh.js';
import { trianglePartsOf, type AnyTree, type ProgressOptions } from '../any-tree.js';
import { walkNearPairs } from '../near-pairs.js';
import { crossingTest, testOf } from './faces-cross.js';

export interface IntersectionOptions extends ProgressOptions {
  /** The search ends once it has this many pairs. @defaultValue Infinity */
  limit?: number;
}

/**
 * Every two triangles that meet, the lower id first, in ascending order. Neighbours, which are
 * found by position, count only if they have more in common than their shared corner or edge.
 *
 * @example
 * for (const [first, second] of selfIntersections(tree)) console.log(first, second);
 */
export function selfIntersections(
  tree: AnyTree,
  { limit = Infinity, onProgress }: IntersectionOptions = {},
): [number, number][] {
  checkLimit(limit);
  const parts = trianglePartsOf(tree);
  const mesh = closeSeams(placeParts(parts), parts.map(residueOf));
  const cross = crossingTest(mesh);
  const pairs: [number, number][] = [];

  const visit = (first: number, second: number): boolean => {
    if (!cross(first, second)) return false;
    const low = mesh.ids[Math.min(first, second)];
    const high = mesh.ids[Math.max(first, second)];
    // Welding may have closed a gap that the caller's own coordinates leave.
    if (!testOf(tree.corners(low) as Corners).meets(tree.corners(high) as Corners)) return false;
    pairs.push([low, high]);
    return pairs.length >= limit;
  };
  walkNearPairs(mesh, 0, visit, onProgress);
  return sortPairs(pairs);
}

export function checkLimit(limit: number): void {
  if (!(limit >= 1)) throw new RangeError(`limit is ${limit}: it must be 1 or more`);
}

export const sortPairs = (pairs: [number, number][]): [number, number][] =>
  pairs.sort((p, q) => p[0] - q[0] || p[1] - q[1]);
