import { closestBetween, gapAlongNormal } from '../../geometry/closest-between.js';
import { blankCorners } from '../../geometry/corners.js';
import { readAffineMatrix, type MatrixLike } from '../../geometry/matrix.js';
import type { Shape } from '../../geometry/queries.js';
import { regionOfCorners } from '../../geometry/region.js';
import { RegionTest } from '../../geometry/region-test.js';
import { FilterResult } from '../../geometry/rounding.js';
import { TrianglePair } from '../../geometry/triangle-pair.js';
import { exportVector, type Dimensions, type Vec3 } from '../../geometry/vector.js';
import { AabbTree } from '../aabb-tree.js';
import { BoxHierarchy } from './box-hierarchy.js';
import { checkOverlapOptions, checkPairOptions } from './check-options.js';
import { shapeOf } from './overlap-search.js';
import { PairWalk, type PairVisitor } from './pair-walk.js';
import type { DistanceOptions } from './point-search.js';
import { readDistance, type QueryOptions, type Vector } from './tree-source.js';
import type { Counts } from './walks.js';

/** A tree of triangles, segments or points, alone or under an affine matrix, as in a scene. */
export type Placed<D extends Dimensions = 3> =
  AabbTree<D> | { tree: AabbTree<D>; matrix?: MatrixLike };

/** The two primitives, one from each tree, that are nearest to each other. */
export interface ClosestPair<D extends Dimensions = 3> {
  ids: [number, number];
  /** On the first tree and on the second, with their matrices applied. */
  points: [Vector<D>, Vector<D>];
  distance: number;
}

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

/** The closest points of two trees. If they meet, one point that they share. */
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

function readSide<D extends Dimensions>(
  placed: Placed<D>,
): { hierarchy: BoxHierarchy; dimensions: Dimensions } {
  const { tree, matrix: given } = 'tree' in placed ? placed : { tree: placed, matrix: null };
  if (!(tree instanceof AabbTree)) {
    throw new TypeError("Each side is an AabbTree or { tree, matrix }, such as a scene's instance");
  }
  const { primitives } = tree;
  const matrix = given ? readAffineMatrix(given) : null;
  if (primitives.kind === 'custom')
    throw new TypeError('Trees of custom primitives cannot be compared');
  if (primitives.dimensions === 2 && matrix && (matrix[2] || matrix[6] || matrix[14])) {
    throw new RangeError('The matrix of a 2D tree must keep it in the plane z = 0');
  }
  return {
    hierarchy: new BoxHierarchy(tree.source.data, primitives, matrix),
    dimensions: primitives.dimensions,
  };
}

const trianglePair = new TrianglePair();

abstract class PairSearch<D extends Dimensions> implements PairVisitor {
  limit = 0;
  readonly dimensions: Dimensions;
  protected readonly firstCorners = blankCorners();
  protected readonly secondCorners = blankCorners();
  private readonly first: BoxHierarchy;
  private readonly second: BoxHierarchy;
  /** A test for each primitive of the second tree that has been needed so far. */
  private readonly tests = new Map<number, RegionTest>();

  constructor(
    first: Placed<D>,
    second: Placed<D>,
    readonly counts: Counts | undefined,
  ) {
    const [a, b] = [readSide(first), readSide(second)];
    if (a.dimensions !== b.dimensions)
      throw new TypeError('A 2D tree cannot be compared with a 3D tree');
    this.dimensions = a.dimensions;
    this.first = a.hierarchy;
    this.second = b.hierarchy;
  }

  run(): void {
    new PairWalk(this.first, this.second, this).between();
  }

  visit(first: number, second: number): void {
    this.first.readCorners(first, this.firstCorners);
    this.second.readCorners(second, this.secondCorners);
    this.compare(first, second);
  }

  /** Called with both primitives' corners loaded. */
  protected abstract compare(first: number, second: number): void;

  protected meets(second: number): boolean {
    const result = trianglePair.test(this.firstCorners, this.secondCorners);
    if (result !== FilterResult.Undecided) return result === FilterResult.Intersecting;
    return this.testOf(second).meets(this.firstCorners);
  }

  /** The corners of what the loaded primitives share, which are known to meet. */
  protected intersection(second: number): Vec3[] {
    const { firstCorners, secondCorners } = this;
    return trianglePair.test(firstCorners, secondCorners) === FilterResult.Intersecting
      ? trianglePair.ends(firstCorners, secondCorners)
      : this.testOf(second).intersection(firstCorners);
  }

  private testOf(second: number): RegionTest {
    let test = this.tests.get(second);
    if (!test) {
      test = new RegionTest(
        regionOfCorners(this.second.readCorners(second, blankCorners()), this.dimensions),
      );
      this.tests.set(second, test);
    }
    return test;
  }
}

class IntersectionSearch<D extends Dimensions> extends PairSearch<D> {
  readonly pairs: [number, number][] = [];
  maxPairs = Infinity;

  protected compare(first: number, second: number): void {
    if (!this.meets(second)) return;
    this.pairs.push([first, second]);
    if (this.pairs.length >= this.maxPairs) this.limit = -1;
  }
}

class CurveSearch<D extends Dimensions> extends PairSearch<D> {
  readonly pieces: PairIntersection[] = [];

  protected compare(first: number, second: number): void {
    if (!this.meets(second)) return;
    this.pieces.push({
      ids: [first, second],
      shape: shapeOf(this.intersection(second), this.dimensions),
    });
  }
}

class ClosestPairSearch<D extends Dimensions> extends PairSearch<D> {
  best: { ids: [number, number]; points: [Vec3, Vec3]; distance: number } | null = null;

  protected compare(first: number, second: number): void {
    const { firstCorners, secondCorners, best } = this;
    const gap = gapAlongNormal(firstCorners, secondCorners);
    if (gap > this.limit) return;
    if (!(gap > 0) && this.meets(second)) {
      const [shared] = this.intersection(second);
      this.best = { ids: [first, second], points: [shared, shared], distance: 0 };
      this.limit = -1;
      return;
    }
    const { points, distance } = closestBetween(firstCorners, secondCorners);
    const order = best
      ? distance - best.distance || first - best.ids[0] || second - best.ids[1]
      : -1;
    if (distance > this.limit || order > 0) return;
    this.best = { ids: [first, second], points: [[...points[0]], [...points[1]]], distance };
    this.limit = distance;
  }
}
