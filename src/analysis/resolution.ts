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
const FINEST_FLOAT32 = 2 ** -149;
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
  const { size, storedStep, grids } = roundingOf(tree);
  const stretch = stretchOf(matrix);
  let step = stretch * storedStep;

  // Data far from zero is stored relative to an origin, and a glTF node has a pivot. If those were
  // float32 in the file, they still lie on the coarse grid that float32 has so far out.
  for (const offset of matrix.subarray(12, 15)) {
    const farStep = FLOAT32_STEP * Math.abs(offset);
    const isFarGrid = (grid: number): boolean => grid > farStep / 2.5 && grid <= 64 * farStep;
    const wasRounded =
      grids.some((grid) => grid < FINEST_ROUND_FRACTION && isFarGrid(stretch * grid)) ||
      (gridOf(offset) < FINEST_ROUND_FRACTION && Math.fround(offset) === offset);
    if (wasRounded) step = Math.max(step, farStep);
  }
  return STEPS * (size > 0 ? Math.min(step, LARGEST_STEP * stretch * size) : step);
}

const roundingOf = perRevision((tree: AabbTree) => {
  const { positions } = tree.primitives as MeshPrimitives;
  const { min, max } = rootBox(tree.data);
  const size = reach(subtract(max, min));
  const largest = Math.max(reach(min), reach(max));
  const grids = [1, 1, 1];
  let fitsFloat32 = true;
  for (let at = 0; at < positions.length && fitsFloat32; at++) {
    const value = positions[at];
    if (!Number.isFinite(value)) continue;
    grids[at % 3] = gridOf(value, grids[at % 3]);
    fitsFloat32 = Math.fround(value) === value;
  }
  const wasRounded =
    positions instanceof Float32Array ||
    (fitsFloat32 && grids.some((grid) => grid < FINEST_ROUND_FRACTION));
  // True float64 data far from zero is judged as if it had been stored relative to an origin.
  const storedStep = FLOAT32_STEP * (wasRounded ? largest : Math.min(largest, size));
  return { size, storedStep, grids: fitsFloat32 ? grids : [] };
});

/** The largest power of two, up to `most`, that a value is a whole multiple of. */
function gridOf(value: number, most = 1): number {
  let grid = most;
  while (!Number.isInteger(value / grid) && grid > FINEST_FLOAT32) grid /= 2;
  return grid;
}
