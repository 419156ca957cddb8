import { blankCorners, type Corners } from '../../geometry/corners.js';
import { blankVector, dominantAxis } from '../../geometry/vector.js';
import type { AnyTree, ProgressOptions } from '../any-tree.js';
import { areaNormal, readFace } from '../surface/welded-mesh.js';
import { worldMeshOf } from '../surface/world-mesh.js';
import { facesCross, testOf } from './faces-cross.js';
import { NearPairs } from './near-pairs.js';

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
  if (!(limit >= 1)) throw new RangeError(`limit is ${limit}: it must be 1 or more`);
  const mesh = worldMeshOf(tree);
  const pairs: [number, number][] = [];
  const a = blankCorners();
  const b = blankCorners();
  const normal = blankVector();
  let loaded = -1;
  let axis = 0;

  const visit = (first: number, second: number): boolean => {
    if (first !== loaded) {
      areaNormal(readFace(mesh, (loaded = first), a), normal);
      axis = dominantAxis(normal);
    }
    if (!facesCross(a, readFace(mesh, second, b), axis)) return false;
    const low = mesh.ids[Math.min(first, second)];
    const high = mesh.ids[Math.max(first, second)];
    // Welding may have closed a gap that the caller's own coordinates leave.
    if (!testOf(tree.corners(low) as Corners).meets(tree.corners(high) as Corners)) return false;
    return pairs.push([low, high]) >= limit;
  };
  new NearPairs(mesh, visit, onProgress).walk();
  return pairs.sort((p, q) => p[0] - q[0] || p[1] - q[1]);
}
