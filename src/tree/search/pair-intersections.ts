import type { Shape } from '../../geometry/queries.js';
import type { Dimensions } from '../../geometry/vector.js';
import { checkOverlapOptions } from './check-options.js';
import { shapeOf } from './intersection-search.js';
import { PairSearch } from './pair-search.js';
import type { Placed } from './pair-sides.js';
import type { QueryOptions } from './tree-source.js';

/** Two primitives that meet, and what they share. */
export interface PairIntersection {
  ids: [number, number];
  /** With the trees' matrices applied. */
  shape: Shape;
}

/** Whether any primitive of one tree meets any of the other. */
export function treesMeet<D extends Dimensions>(
  first: Placed<D>,
  second: Placed<D>,
  options?: QueryOptions,
): boolean {
  checkOverlapOptions(options);
  return findIntersecting(first, second, options, 1).length > 0;
}

/** The ids of every two primitives that meet, one from each tree, in no particular order. */
export function intersectingPairs<D extends Dimensions>(
  first: Placed<D>,
  second: Placed<D>,
  options?: QueryOptions,
): [number, number][] {
  checkOverlapOptions(options);
  return findIntersecting(first, second, options, Infinity);
}

/**
 * Where two surfaces meet: what each intersecting pair of primitives shares, in ascending order of
 * ids. The points are the exact ones, rounded, so neighbouring segments have equal ends.
 *
 * @example
 * const lines = intersectionCurve(hull, { tree: water, matrix }).map(({ shape }) => shape.points);
 */
export function intersectionCurve<D extends Dimensions>(
  first: Placed<D>,
  second: Placed<D>,
  options?: QueryOptions,
): PairIntersection[] {
  checkOverlapOptions(options);
  const search = new CurveSearch(first, second, options?.counts);
  search.run();
  return search.pieces.sort((a, b) => a.ids[0] - b.ids[0] || a.ids[1] - b.ids[1]);
}

function findIntersecting<D extends Dimensions>(
  first: Placed<D>,
  second: Placed<D>,
  options: QueryOptions | undefined,
  maxPairs: number,
): [number, number][] {
  const search = new IntersectionSearch(first, second, options?.counts);
  search.maxPairs = maxPairs;
  search.run();
  return search.pairs;
}

class IntersectionSearch<D extends Dimensions> extends PairSearch<D> {
  readonly pairs: [number, number][] = [];
  maxPairs = Infinity;

  protected compare(): void {
    if (!this.meets()) return;
    this.pairs.push(this.ids());
    if (this.pairs.length >= this.maxPairs) this.limit = -1;
  }
}

class CurveSearch<D extends Dimensions> extends PairSearch<D> {
  readonly pieces: PairIntersection[] = [];

  protected compare(): void {
    const points = this.intersection();
    if (points) this.pieces.push({ ids: this.ids(), shape: shapeOf(points, this.dimensions) });
  }
}
