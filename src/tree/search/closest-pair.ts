import { closestBetween, gapBetween } from '../../geometry/closest-between.js';
import { exportVector, type Dimensions, type Vec3 } from '../../geometry/vector.js';
import { checkPairOptions } from './check-options.js';
import { PairSearch } from './pair-search.js';
import type { Placed } from './pair-sides.js';
import type { DistanceOptions } from './point-search.js';
import { readDistance, type Vector } from './tree-source.js';

/** The two primitives, one from each tree, that are nearest to each other. */
export interface ClosestPair<D extends Dimensions = 3> {
  ids: [number, number];
  /** On the first tree and on the second, with their matrices applied. */
  points: [Vector<D>, Vector<D>];
  distance: number;
}

/** The closest points of two trees or scenes. If they meet, one point that they share. */
export function closestPair<D extends Dimensions>(
  first: Placed<D>,
  second: Placed<D>,
  options?: Omit<DistanceOptions, 'skip'>,
): ClosestPair<D> | null {
  checkPairOptions(options);
  const search = new ClosestPairSearch(first, second, options?.counts);
  search.limit = readDistance(options?.maxDistance, 'maxDistance', Infinity);
  search.run();
  if (!search.best) return null;
  const points = search.best.points.map((point) => exportVector(point, search.dimensions));
  return { ...search.best, points } as ClosestPair<D>;
}

class ClosestPairSearch<D extends Dimensions> extends PairSearch<D> {
  best: { ids: [number, number]; points: [Vec3, Vec3]; distance: number } | null = null;

  protected compare(): void {
    const { firstCorners, secondCorners, best } = this;
    const gap = gapBetween(firstCorners, secondCorners);
    if (gap > this.limit) return;
    const ids = this.ids();
    const shared = gap > 0 ? null : this.intersection();
    if (shared) {
      this.best = { ids, points: [shared[0], shared[0]], distance: 0 };
      this.limit = -1;
      return;
    }
    const { points, distance } = closestBetween(firstCorners, secondCorners);
    const order = best
      ? distance - best.distance || ids[0] - best.ids[0] || ids[1] - best.ids[1]
      : -1;
    if (distance > this.limit || order > 0) return;
    this.best = { ids, points, distance };
    this.limit = distance;
  }
}
