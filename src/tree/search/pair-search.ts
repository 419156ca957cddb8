import { boxesMeet, gapTo } from '../../geometry/box.js';
import { closestBetween, gapAlongNormal } from '../../geometry/closest-between.js';
import { roundPoint } from '../../geometry/exact-clip.js';
import { readAffineMatrix, type MatrixLike } from '../../geometry/matrix.js';
import { exportVector, type Dimensions, type Vec3 } from '../../geometry/vector.js';
import { AabbTree } from '../aabb-tree.js';
import { Branch } from './branch.js';
import { checkOverlapOptions, checkPairOptions } from './check-options.js';
import type { DistanceOptions } from './point-search.js';
import { readDistance, type QueryOptions, type Vector } from './searchable.js';
import type { Counts } from './walks.js';

/** A tree of triangles, segments or points, alone or under an affine matrix, as in a scene. */
export type Placed<D extends Dimensions = 3> =
  AabbTree<D> | { tree: AabbTree<D>; matrix?: MatrixLike };

export interface ClosestPair<D extends Dimensions = 3> {
  ids: [number, number];
  /** On the first tree and on the second, with their matrices applied. */
  points: [Vector<D>, Vector<D>];
  distance: number;
}

/** Whether any primitive of one tree meets any of the other. */
export function treesMeet<D extends Dimensions>(
  first: Placed<D>,
  second: Placed<D>,
  options?: QueryOptions,
): boolean {
  checkOverlapOptions(options);
  const roots = rootsOf(first, second);
  return roots !== null && findMeeting([roots[0]], roots[1], options?.counts, () => true);
}

/** The ids of every two primitives that meet, one from each tree, in no particular order. */
export function intersectingPairs<D extends Dimensions>(
  first: Placed<D>,
  second: Placed<D>,
  options?: QueryOptions,
): [number, number][] {
  checkOverlapOptions(options);
  const pairs: [number, number][] = [];
  const roots = rootsOf(first, second);
  if (!roots) return pairs;
  findMeeting([roots[0]], roots[1], options?.counts, (a, b) => void pairs.push([a.link, b.link]));
  return pairs;
}

/** The closest points of two trees. If they meet, one point that they share. */
export function closestPair<D extends Dimensions>(
  first: Placed<D>,
  second: Placed<D>,
  options?: Omit<DistanceOptions, 'skip'>,
): ClosestPair<D> | null {
  checkPairOptions(options);
  const search = new PairSearch(readDistance(options?.maxDistance, 'maxDistance', Infinity));
  const roots = rootsOf(first, second);
  if (roots) search.descend(...roots, options?.counts);
  if (!search.best) return null;
  const { dimensions } = treeOf(first).primitives;
  const points = search.best.points.map((point) => exportVector(point, dimensions));
  return { ...search.best, points } as ClosestPair<D>;
}

const treeOf = <D extends Dimensions>(placed: Placed<D>): AabbTree<D> =>
  'tree' in placed ? placed.tree : placed;

/** Null if a tree is empty. */
function rootsOf<D extends Dimensions>(
  first: Placed<D>,
  second: Placed<D>,
): [Branch, Branch] | null {
  const [a, b] = [first, second].map((placed) => {
    const tree = treeOf(placed);
    if (!(tree instanceof AabbTree)) {
      throw new TypeError(
        "Each side is an AabbTree or { tree, matrix }, such as a scene's instance",
      );
    }
    const { source } = tree;
    const matrix = 'tree' in placed && placed.matrix ? readAffineMatrix(placed.matrix) : null;
    if (source.custom) throw new TypeError('Trees of custom primitives cannot be compared');
    if (source.dimensions === 2 && matrix && (matrix[2] || matrix[6] || matrix[14])) {
      throw new RangeError('The matrix of a 2D tree must keep it in the plane z = 0');
    }
    return { source, matrix };
  });
  if (a.source.dimensions !== b.source.dimensions) {
    throw new TypeError('A 2D tree cannot be compared with a 3D tree');
  }
  return treeOf(first).size && treeOf(second).size ? [Branch.root(a), Branch.root(b)] : null;
}

/**
 * Goes down the second tree once, carrying the branches of the first that meet the current box,
 * each opened until it is no larger. Returns whether `onMeeting` stopped it.
 */
function findMeeting(
  candidates: Branch[],
  branch: Branch,
  counts: Counts | undefined,
  onMeeting: (first: Branch, second: Branch) => boolean | undefined,
): boolean {
  const near: Branch[] = [];
  gatherNear(candidates, branch, near);
  if (counts) counts[branch.corners ? 'primitives' : 'nodes'] += near.length;
  if (near.length === 0) return false;
  if (branch.corners) {
    return near.some((other) => branch.test.meets(other.corners!) && onMeeting(other, branch));
  }
  const isStopped = branch.children.some((child) => findMeeting(near, child, counts, onMeeting));
  branch.close();
  return isStopped;
}

function gatherNear(candidates: Branch[], branch: Branch, near: Branch[]): void {
  for (const candidate of candidates) {
    if (!boxesMeet(candidate.box, branch.box)) continue;
    if (candidate.size > branch.size) gatherNear(candidate.children, branch, near);
    else near.push(candidate);
  }
}

class PairSearch {
  best: { ids: [number, number]; points: [Vec3, Vec3]; distance: number } | null = null;

  constructor(private limit: number) {}

  /** Opens the larger branch, and takes its children nearest first. */
  descend(first: Branch, second: Branch, counts: Counts | undefined): void {
    const isPrimitives = first.corners && second.corners;
    if (counts) counts[isPrimitives ? 'primitives' : 'nodes']++;
    if (isPrimitives) return this.measure(first, second);

    const opensFirst = first.size >= second.size;
    const { min, max } = (opensFirst ? second : first).box;
    const turns = (opensFirst ? first : second).children
      .map((child) => ({ child, gap: gapTo(child.box, min, max) }))
      .sort((a, b) => a.gap - b.gap);
    for (const { child, gap } of turns) {
      if (gap > this.limit) return;
      this.descend(opensFirst ? child : first, opensFirst ? second : child, counts);
    }
  }

  private measure(first: Branch, second: Branch): void {
    if (gapAlongNormal(first.corners!, second.corners!) > this.limit) return;
    const ids: [number, number] = [first.link, second.link];
    if (boxesMeet(first.box, second.box) && second.test.meets(first.corners!)) {
      const shared = roundPoint(second.test.clip(first.corners!)[0]);
      this.best = { ids, points: [shared, shared], distance: 0 };
      this.limit = -1;
      return;
    }
    const { points, distance } = closestBetween(first.corners!, second.corners!);
    const order = this.best
      ? distance - this.best.distance || ids[0] - this.best.ids[0] || ids[1] - this.best.ids[1]
      : -1;
    if (distance > this.limit || order > 0) return;
    this.best = { ids, points, distance };
    this.limit = distance;
  }
}
