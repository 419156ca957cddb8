import { transformPoint } from '../geometry/matrix.js';
import {
  advance,
  blankVector,
  cross,
  dot,
  subtract,
  unitOf,
  type Vec3,
} from '../geometry/vector.js';
import type { SceneTree } from '../index.js';
import type { PackedMeshes } from './packed-meshes.js';
import { ROW_WORDS } from './record-array.js';
import { leafDepths } from './tree-measures.js';

// A placement is a visible instance. These are the first rows of its four parts.
/** (first node or NO_MESH, first triangle, radius of the mesh, -) */
export const PLACED_MESH = 0;
/** Three rows: a column of the inverse matrix, and a component of the translation. */
export const PLACED_INVERSE = 1;
/** Three rows: a column of the matrix, and the least that it stretches that axis. */
export const PLACED_MATRIX = 4;
/** (instance, first id, depth of its own box, -) */
export const PLACED_IDS = 7;
export const PLACEMENT_ROWS = 8;
const NO_MESH = 0xffffffff;

/** The thickness given to a flattened instance, relative to its size: a few float32 steps. */
const MIN_THICKNESS = 2 ** -21;

/** The three columns of a linear map. */
type Axes = Vec3[];

const lengthOf = (vector: Vec3): number => Math.sqrt(dot(vector, vector));

const volumeOf = ([x, y, z]: Axes): number => dot(cross(y, z), x);

const cofactorsOf = ([x, y, z]: Axes): Axes => [cross(y, z), cross(z, x), cross(x, y)];

function inverseOf(axes: Axes): Axes {
  const volume = volumeOf(axes);
  const rows = cofactorsOf(axes);
  return axes.map((_, column) => rows.map((row) => row[column] / volume) as Vec3);
}

/**
 * Makes a matrix that flattens space into a plane invertible. Its cofactors map the direction that
 * it loses to the normal of that plane, so adding a little of them changes nothing else.
 */
function thicken(axes: Axes): Axes {
  const size = Math.max(...axes.map(lengthOf));
  const cofactors = cofactorsOf(axes);
  const area = Math.max(...cofactors.map(lengthOf));
  const isFlat = Math.abs(volumeOf(axes)) < area * size * MIN_THICKNESS ** 2;
  if (!isFlat) return axes;
  return axes.map((axis, k) => advance(axis, cofactors[k], (MIN_THICKNESS * size) / area));
}

/**
 * For each axis a factor s such that |M v| ≥ |s ∘ v| for every v. Without shear these are the
 * scales. With it they shrink by a bound on the least singular value of the unit axes: the better
 * of Gershgorin's and the one that the determinant gives.
 */
function leastStretch(axes: Axes): number[] {
  const units = axes.map(unitOf);
  const [xy, yz, zx] = units.map((unit, k) => Math.abs(dot(unit, units[(k + 1) % 3])));
  const gershgorin = 1 - Math.max(xy + yz, yz + zx, zx + xy);
  const least = Math.sqrt(Math.max(gershgorin, (4 / 9) * volumeOf(units) ** 2));
  return axes.map((axis) => lengthOf(axis) * least);
}

function writeMatrix(floats: Float32Array, at: number, axes: Axes, fourths: number[]): void {
  axes.forEach((axis, column) => {
    floats.set(axis, at + column * ROW_WORDS);
    floats[at + column * ROW_WORDS + 3] = fourths[column];
  });
}

/** A record for each visible instance, in the leaf order of the top level. */
export function packPlacements(scene: SceneTree, meshes: PackedMeshes): Uint32Array {
  const { instances, topLevel } = scene;
  const words = new Uint32Array(topLevel.order.length * PLACEMENT_ROWS * ROW_WORDS);
  const floats = new Float32Array(words.buffer);
  const depths = leafDepths(topLevel);

  topLevel.order.forEach((instance, placement) => {
    const wordOf = (row: number): number => (placement * PLACEMENT_ROWS + row) * ROW_WORDS;
    const { tree, matrix, firstId } = instances[instance];
    const mesh = meshes.entries.get(tree);
    const axes = thicken([0, 4, 8].map((at) => [matrix[at], matrix[at + 1], matrix[at + 2]]));
    if (!mesh || volumeOf(axes) === 0) {
      words[wordOf(PLACED_MESH)] = NO_MESH;
      return;
    }
    // Both origins cancel here, in float64, so the shader meets only small numbers.
    const meshOrigin = transformPoint(matrix, tree.data.origin, blankVector());
    const translation = subtract(meshOrigin, topLevel.origin);
    words.set([mesh.firstNode, mesh.firstTriangle], wordOf(PLACED_MESH));
    floats[wordOf(PLACED_MESH) + 2] = mesh.radius;
    writeMatrix(floats, wordOf(PLACED_MATRIX), axes, leastStretch(axes));
    writeMatrix(floats, wordOf(PLACED_INVERSE), inverseOf(axes), translation);
    // As in `traverse`, an instance's own box lies one level below its leaf.
    words.set([instance, firstId, depths[placement] + 1], wordOf(PLACED_IDS));
  });
  return words;
}
