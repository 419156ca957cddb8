import { Overlap, minDistanceTo, type Box } from '../../geometry/box.js';
import type { Vec3 } from '../../geometry/vector.js';
import { AabbTree } from '../../tree/aabb-tree.js';
import { segments } from '../../tree/primitives/mesh-primitives.js';
import { closestPair } from '../../tree/search/closest-pair.js';
import type { AnyTree, ProgressOptions } from '../any-tree.js';
import { resolutionOf } from '../resolution.js';
import { surfaceOf } from '../surface-of.js';
import { findBodies, type Body } from './bodies.js';
import { findDeepest, type Deepest, type DepthLimits } from './depth-search.js';
import { findDeepestOnSheet } from './sheet-depth.js';
import { Solid } from './solid.js';

export interface ClashOptions {
  /** Only deeper clashes are listed. @defaultValue 0 */
  tolerance?: number;
  /**
   * Leaves out overlap that the faceting of a hole or another concave surface explains.
   * @defaultValue true
   */
  allowChordError?: boolean;
}

/** Two bodies that take up the same space. */
export interface Clash {
  /** The first instance of each body. They are equal for two bodies of one mesh. */
  parts: [number, number];
  bodies: [Body, Body];
  /**
   * The greatest sum of a point's distances to the two surfaces, over the points inside both bodies.
   * No shorter move separates them. Null for two sheets that meet, since neither has an inside.
   */
  depth: number | null;
  /** Where the depth is measured, or where two sheets meet. */
  point: Vec3;
}

export interface ClashReport {
  /** Deepest first, and then the sheets that meet. */
  clashes: Clash[];
  /** All that were checked. Those that are not closed could be judged only in part. */
  bodies: Body[];
  /** No pair is deeper than its `depth`, or than the tolerance and the resolution, by more than this. */
  error: number;
  resolution: number;
}

/**
 * The pairs of parts that penetrate each other by more than a tolerance, deepest first. A part that
 * lies wholly inside another counts, and parts that only touch do not.
 *
 * @example
 * for (const { parts, depth, point } of clashes(scene, { tolerance: 0.1 })) mark(parts, depth, point);
 */
export function clashes(scene: AnyTree, options?: ClashOptions & ProgressOptions): Clash[] {
  return clashReport(scene, options).clashes;
}

/** As `clashes`, and also says which bodies were checked, and how precisely. */
export function clashReport(
  scene: AnyTree,
  { tolerance = 0, allowChordError = true, onProgress }: ClashOptions & ProgressOptions = {},
): ClashReport {
  if (typeof tolerance !== 'number' || !(tolerance >= 0 && tolerance < Infinity)) {
    throw new RangeError(`tolerance is ${tolerance}: it must be a length`);
  }
  const surface = surfaceOf(scene);
  const found = findBodies(scene, surface);
  const bodies = found.map(({ body }) => body);
  const resolution = resolutionOf(scene);
  const limits = { least: tolerance + resolution, resolution, allowChordError };
  const report: ClashReport = { clashes: [], bodies, error: 0, resolution };
  const solids = new Map<number, Solid>();
  const solidAt = (at: number): Solid =>
    solids.get(at) ?? solids.set(at, new Solid(surface, found[at])).get(at)!;

  laterNeighbours(bodies, resolution).forEach((neighbours, first) => {
    for (const second of neighbours) {
      const { depth, point, error } = measure([solidAt(first), solidAt(second)], limits);
      report.error = Math.max(report.error, error);
      if (!point) continue;
      const [a, b] = [bodies[first], bodies[second]];
      report.clashes.push({
        parts: [a.instances[0], b.instances[0]],
        bodies: [a, b],
        depth,
        point,
      });
    }
    // Only earlier bodies have this one as a neighbour.
    solids.get(first)?.tree.dispose();
    solids.delete(first);
    onProgress?.((first + 1) / bodies.length);
  });
  report.clashes.sort((a, b) => (b.depth ?? 0) - (a.depth ?? 0));
  return report;
}

/** For each body, the later ones whose boxes come within `margin` of its own. */
function laterNeighbours(bodies: Body[], margin: number): number[][] {
  // The diagonal of a box has that box as its bounds.
  const positions = Float64Array.from(
    bodies.flatMap(({ bounds }) => [...bounds.min, ...bounds.max]),
  );
  const { source } = AabbTree.build(segments({ positions }), { boxes: 'float64' });
  return bodies.map(({ bounds: { min, max } }, first) => {
    const isNear = (box: Box): boolean => minDistanceTo(box, min, max) <= margin;
    const found: number[] = [];
    source.walkOverlaps({
      locate: (box) => (isNear(box) ? Overlap.Crossing : Overlap.Outside),
      visit(second) {
        if (second > first && isNear(bodies[second].bounds)) found.push(second);
        return false;
      },
    });
    return found.sort((a, b) => a - b);
  });
}

function measure(
  pair: Solid[],
  limits: DepthLimits,
): Omit<Deepest, 'depth'> & Pick<Clash, 'depth'> {
  const sheets = pair.filter(({ body }) => body.kind === 'sheet').length;
  if (sheets === 2) {
    const meeting = closestPair(pair[0].tree, pair[1].tree, { maxDistance: limits.resolution });
    return { depth: null, point: meeting?.points[0] ?? null, error: 0 };
  }
  let deepest: Deepest = { depth: 0, point: null, error: 0 };
  const [a, b] = pair.map(({ body }) => body.bounds);
  // The depth is no more than a move along an axis that takes the boxes apart.
  const moves = [0, 1, 2].flatMap((axis) => [a.max[axis] - b.min[axis], b.max[axis] - a.min[axis]]);
  if (Math.min(...moves) <= limits.least) return deepest;
  if (sheets === 0) {
    const min = a.min.map((low, axis) => Math.max(low, b.min[axis])) as Vec3;
    const max = a.max.map((high, axis) => Math.min(high, b.max[axis])) as Vec3;
    deepest = findDeepest(pair, { min, max }, limits);
  }
  // An open body may have no inside where it passes through the other, so its faces are tried too.
  for (const [own, other] of [pair, pair.toReversed()]) {
    if (deepest.point || own.body.kind === 'closed' || other.body.kind === 'sheet') continue;
    const onSheet = findDeepestOnSheet(own, other, limits);
    deepest = { ...onSheet, error: Math.max(onSheet.error, deepest.error) };
  }
  return deepest;
}
