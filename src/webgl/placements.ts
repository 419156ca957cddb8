import { Matrix3, Matrix4, Vector3 } from 'three';
import type { SceneTree } from '../index.js';
import type { MeshTextures } from './mesh-textures.js';
import { leafDepths } from './tree-measures.js';
import type { RecordTexture } from './record-texture.js';

// Word offsets in a placement, which shaders/tree/layout.glsl describes.
export const PLACEMENT_TEXELS = 8;
const MESH = 0;
const INVERSE = 4;
const MATRIX = 16;
const IDS = 28;
const NO_MESH = 0xffffffff;

/** The thickness given to a flattened instance, relative to its size: a few float32 steps. */
const MIN_THICKNESS = 2 ** -21;

type Axes = [Vector3, Vector3, Vector3];

const volumeOf = ([x, y, z]: Axes): number => y.clone().cross(z).dot(x);

/**
 * Makes a matrix that flattens space into a plane invertible. Its cofactors map the direction that
 * it loses to the normal of that plane, so adding a little of them changes nothing else.
 */
function thicken(axes: Axes): void {
  const size = Math.max(...axes.map((axis) => axis.length()));
  const cofactors = axes.map((_, k) => axes[(k + 1) % 3].clone().cross(axes[(k + 2) % 3]));
  const area = Math.max(...cofactors.map((cofactor) => cofactor.length()));
  const isFlat = Math.abs(volumeOf(axes)) < area * size * MIN_THICKNESS ** 2;
  if (!isFlat) return;
  axes.forEach((axis, k) => axis.addScaledVector(cofactors[k], (MIN_THICKNESS * size) / area));
}

/**
 * For each axis a factor s such that |M v| ≥ |s ∘ v| for every v. Without shear these are the
 * scales. With it they shrink by a bound on the least singular value of the unit axes: the better
 * of Gershgorin's and the one that the determinant gives.
 */
function leastStretch(axes: Axes): number[] {
  const units = axes.map((axis) => axis.clone().normalize()) as Axes;
  const [xy, yz, zx] = units.map((unit, k) => Math.abs(unit.dot(units[(k + 1) % 3])));
  const gershgorin = 1 - Math.max(xy + yz, yz + zx, zx + xy);
  const least = Math.sqrt(Math.max(gershgorin, (4 / 9) * volumeOf(units) ** 2));
  return axes.map((axis) => axis.length() * least);
}

function writeMatrix(floats: Float32Array, at: number, matrix: Matrix3, fourths: number[]): void {
  for (let column = 0; column < 3; column++) {
    for (let row = 0; row < 3; row++) {
      floats[at + column * 4 + row] = matrix.elements[column * 3 + row];
    }
    floats[at + column * 4 + 3] = fourths[column];
  }
}

/** Writes a record for each visible instance, in the leaf order of the top level. */
export function writePlacements(
  target: RecordTexture,
  scene: SceneTree,
  meshes: MeshTextures,
): void {
  const { order, origin } = scene.topLevel;
  const { words, floats } = target.reserve(order.length, PLACEMENT_TEXELS);
  const depths = leafDepths(scene.topLevel);
  const sceneOrigin = new Vector3(...origin);
  const axes: Axes = [new Vector3(), new Vector3(), new Vector3()];
  const [world, linear, translation] = [new Matrix4(), new Matrix3(), new Vector3()];

  order.forEach((instance, placement) => {
    const record = placement * PLACEMENT_TEXELS * 4;
    const { tree, matrix, firstId } = scene.instances[instance];
    const mesh = meshes.entries.get(tree);
    world.fromArray(matrix);
    axes.forEach((axis, column) => axis.setFromMatrixColumn(world, column));
    // Both origins cancel here, in float64, so the shader meets only small numbers.
    translation.fromArray(tree.data.origin).applyMatrix4(world).sub(sceneOrigin);
    thicken(axes);
    if (!mesh || volumeOf(axes) === 0) {
      words[record + MESH] = NO_MESH;
      return;
    }
    words.set([mesh.firstNode, mesh.firstTriangle], record + MESH);
    floats[record + MESH + 2] = mesh.radius;
    linear.setFromMatrix4(world.makeBasis(...axes));
    writeMatrix(floats, record + MATRIX, linear, leastStretch(axes));
    writeMatrix(floats, record + INVERSE, linear.invert(), translation.toArray());
    // As in `traverse`, an instance's own box lies one level below its leaf.
    words.set([instance, firstId, depths[placement] + 1], record + IDS);
  });
}
