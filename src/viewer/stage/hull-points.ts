import type { SceneTree, Vec3 } from 'boxwood-bvh';
import { cornersOf } from '../../report/box-edges.js';
import { diagonalOf } from './boxes.js';

/** A box smaller than this fraction of the scene is represented by its corners. */
const FINE_SHARE = 1 / 16;
/** Once there are this many points, no more boxes are opened, however large they are. */
const ENOUGH_POINTS = 50_000;

/** Points whose convex hull holds the visible scene, much more closely than its box does. */
export function hullPoints(tree: SceneTree): Vec3[] {
  const bounds = tree.bounds();
  if (!bounds) return [];
  const points: Vec3[] = [];
  tree.traverse({
    enter(box) {
      const isFine = diagonalOf(box) < FINE_SHARE * diagonalOf(bounds);
      if (!isFine && points.length < ENOUGH_POINTS) return true;
      points.push(...cornersOf(box));
      return false;
    },
    visit(id) {
      points.push(...tree.corners(id));
    },
  });
  return points;
}
