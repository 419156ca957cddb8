import { blankCorners } from '../../geometry/corners.js';
import { advance, distanceBetween, subtract, type Vec3 } from '../../geometry/vector.js';
import { partsOf, type AnyTree } from '../any-tree.js';
import { checkSpacing, DEFAULT_SAMPLES, type SamplingOptions } from '../fields/spacing.js';

/** Three numbers for each of a tree's points, and for the ends of its segments and steps between. */
export function lineAndPointSamples(tree: AnyTree, { spacing }: SamplingOptions): Float64Array {
  let length = 0;
  forEachLineOrPoint(tree, (from, to) => (length += distanceBetween(from, to)));
  const step =
    spacing === undefined ? length / DEFAULT_SAMPLES : checkSpacing(spacing, length / spacing);
  const stepsOf = (from: Vec3, to: Vec3): number => {
    const span = distanceBetween(from, to);
    return span > 0 ? Math.max(1, Math.ceil(span / step)) : 0;
  };

  let count = 0;
  forEachLineOrPoint(tree, (from, to) => (count += stepsOf(from, to) + 1));
  const samples = new Float64Array(3 * count);
  let filled = 0;
  forEachLineOrPoint(tree, (from, to) => {
    const steps = stepsOf(from, to);
    for (let at = 0; at < steps; at++) {
      samples.set(advance(from, subtract(to, from), at / steps), 3 * filled++);
    }
    samples.set(to, 3 * filled++);
  });
  return samples;
}

/** Visits every segment and point of a tree. A point is passed as both ends. */
export function forEachLineOrPoint(tree: AnyTree, visit: (from: Vec3, to: Vec3) => void): void {
  const corners = blankCorners();
  for (const { tree: own, firstId } of partsOf(tree)) {
    if (own.primitives.kind === 'triangles') continue;
    const last = own.source.cornerCount() - 1;
    for (let id = firstId; id < firstId + own.size; id++) {
      tree.source.readCorners(id, corners);
      visit(corners[0], corners[last]);
    }
  }
}
