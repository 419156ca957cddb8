// A tree answers exactly for the numbers that it was given. A verdict is about the part that a file
// describes, and a file's numbers are rounded. This is the one place that says by how much.

import { stretchOf } from '../geometry/matrix.js';
import { reach, subtract } from '../geometry/vector.js';
import type { AabbTree } from '../tree/aabb-tree.js';
import type { MeshPrimitives } from '../tree/mesh-primitives.js';
import type { Instance } from '../tree/scene-tree.js';
import { rootBox } from '../tree/tree-data.js';
import { partsOf, perRevision, type AnyTree } from './any-tree.js';

/** Neighbouring float32 values differ by at most this share of their size. */
const FLOAT32_STEP = 2 ** -23;
/** Two rounded corners differ by up to √3 steps, and an exporter's own arithmetic adds a few. */
const STEPS = 4;
/** Whole numbers, halves and so on down to this fraction are typed by people, not left by rounding. */
const FINEST_ROUND_FRACTION = 2 ** -4;
/** However far from zero a part lies, a step is never more than this share of its size. */
const LARGEST_STEP = 2 ** -12;

/**
 * The length under which two places of a model are the same: four float32 steps of its largest
 * stored coordinate, in world units. Of a scene, the largest over its visible instances.
 *
 * @example
 * const isThickEnough = wallThickness(tree).min >= 0.8 - resolutionOf(tree);
 */
export const resolutionOf: (tree: AnyTree) => number = perRevision((tree: AnyTree) =>
  partsOf(tree).reduce((largest, part) => Math.max(largest, resolutionOfPart(part)), 0),
);

export function resolutionOfPart({ tree, matrix }: Instance): number {
  const { size, largest, storedStep, grids } = roundingOf(tree);
  const stretch = stretchOf(matrix);
  const offset = [matrix[12], matrix[13], matrix[14]];

  // Data far from zero is stored relative to an origin, and a glTF node has a pivot. If those were
  // float32 in the file, they still lie on the coarse grid that float32 has so far out.
  const farStep = FLOAT32_STEP * (stretch * largest + Math.max(...offset.map(Math.abs)));
  const isFarGrid = (grid: number): boolean => grid > farStep / 8 && grid <= 8 * farStep;
  const wasRoundedFar =
    grids.some((grid) => grid < FINEST_ROUND_FRACTION && isFarGrid(stretch * grid)) ||
    offset.some((value) => gridOf(value) < FINEST_ROUND_FRACTION && isFarGrid(gridOf(value)));

  const step = Math.max(stretch * storedStep, wasRoundedFar ? farStep : 0);
  return STEPS * (size > 0 ? Math.min(step, LARGEST_STEP * stretch * size) : step);
}

const roundingOf = perRevision((tree: AabbTree) => {
  const { positions } = tree.primitives as MeshPrimitives;
  const { min, max } = rootBox(tree.data);
  const size = reach(subtract(max, min));
  const largest = Math.max(reach(min), reach(max));
  // Float64 data far from zero is judged as if it had been stored relative to an origin.
  const stored = positions instanceof Float32Array ? largest : Math.min(largest, size);
  const storedStep = FLOAT32_STEP * stored;

  const grids = [0, 1, 2].map((axis) => {
    let grid = 1;
    for (let at = axis; at < positions.length && grid > storedStep / 8; at += 3) {
      grid = gridOf(positions[at], grid);
    }
    return grid;
  });
  return { size, largest, storedStep, grids };
});

/** The largest power of two, up to `most`, that a value is a whole multiple of. */
function gridOf(value: number, most = 1): number {
  let grid = most;
  while (Math.abs(value % grid) > 0) grid /= 2;
  return grid;
}
