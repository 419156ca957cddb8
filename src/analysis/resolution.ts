// A tree answers exactly for the numbers that it was given. A verdict is about the part that a file
// describes, and a file's numbers are rounded. This is the one place that says by how much.

import { maxScaleOf } from '../geometry/matrix.js';
import { FLOAT32_STEP, looksRounded, significantDigits } from '../geometry/rounding.js';
import { maxNorm, subtract } from '../geometry/vector.js';
import type { AabbTree } from '../tree/aabb-tree.js';
import { rootBox } from '../tree/data/tree-data.js';
import type { MeshPrimitives } from '../tree/primitives/mesh-primitives.js';
import type { Instance } from '../tree/scene-tree.js';
import { partsOf, perRevision, type AnyTree } from './any-tree.js';

/** Two rounded corners differ by up to √3 steps, and an exporter's own arithmetic adds a few. */
const STEPS = 4;
/** However coarsely a part was stored, a step is never more than this share of its size. */
const LARGEST_STEP = 2 ** -12;
/**
 * A translation with no more digits than this was probably typed by hand, and so is not rounded.
 */
const TYPED_DIGITS = 6;
/** A larger translation is in map coordinates, which are not stored in float32. */
const LARGEST_PIVOT = 2 ** 17;

/**
 * The length under which two places of a model are the same: four steps of the rounding of its
 * coordinates, in world units. Of a scene, the largest over its visible instances.
 *
 * @example
 * const isFlush = clearance(lid, box)!.distance <= resolutionOf(box);
 */
export const resolutionOf: (tree: AnyTree) => number = perRevision((tree: AnyTree) =>
  partsOf(tree).reduce((largest, part) => Math.max(largest, resolutionOfPart(part)), 0),
);

export function resolutionOfPart({ tree, matrix }: Instance): number {
  const { size, storedStep } = storageOf(tree);
  const { rounding } = tree.primitives as MeshPrimitives;
  const stretch = maxScaleOf(matrix);
  // A reader knows how its file was written, and places its parts exactly. Any other offset may be
  // a pivot that was rounded to float32, as those of a glTF's nodes are.
  const outerStep = rounding ? stretch * rounding.step : FLOAT32_STEP * roundedOffsetOf(matrix);
  const step = Math.max(stretch * storedStep, outerStep);
  return STEPS * (size > 0 ? Math.min(step, LARGEST_STEP * stretch * size) : step);
}

function roundedOffsetOf(matrix: Float64Array): number {
  const offsets = [matrix[12], matrix[13], matrix[14]].map(Math.abs);
  const mayBeRounded = (offset: number): boolean =>
    offset < LARGEST_PIVOT && significantDigits(offset) > TYPED_DIGITS;
  return Math.max(0, ...offsets.filter(mayBeRounded));
}

const storageOf = perRevision((tree: AabbTree) => {
  const { positions } = tree.primitives as MeshPrimitives;
  const { min, max } = rootBox(tree.data);
  const size = maxNorm(subtract(max, min));
  const largest = Math.max(maxNorm(min), maxNorm(max));
  // True float64 data far from zero is judged as if it had been stored relative to an origin.
  const stored = holdsFloat32(positions) ? largest : Math.min(largest, size);
  return { size, storedStep: FLOAT32_STEP * stored };
});

function holdsFloat32(positions: ArrayLike<number>): boolean {
  if (positions instanceof Float32Array) return true;
  let isRounded = false;
  for (let at = 0; at < positions.length; at++) {
    if (!Object.is(Math.fround(positions[at]), positions[at])) return false;
    isRounded ||= looksRounded(positions[at]);
  }
  return isRounded;
}
