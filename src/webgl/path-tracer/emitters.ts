import { Matrix3, Matrix4, Triangle } from 'three';
import { TRIANGLE_WORDS, type PackedMeshes } from '../../gpu/packed-meshes.js';
import type { SceneIndex } from '../../three/scene-index.js';
import type { RecordTexture } from '../record-texture.js';
import { luminance, writeCdf } from './cdf.js';
import type { TracedMaterial } from './traced-material.js';
import { triangleGroups } from './vertex-rows.js';

/**
 * Beyond this many, a float32 CDF is too coarse. Emitters are then found by BSDF sampling alone.
 */
const MAX_EMITTERS = 2 ** 20;

export interface Emitters {
  count: number;
  /** The sum of area × luminance. */
  power: number;
}

const triangle = /* @__PURE__ */ new Triangle();

function areaOf(meshes: PackedMeshes, record: number, linear: Matrix3): number {
  const { floats } = meshes.triangles;
  [triangle.a, triangle.b, triangle.c].forEach((corner, place) => {
    const x = record * TRIANGLE_WORDS + place;
    corner.set(floats[x], floats[x + 4], floats[x + 8]).applyMatrix3(linear);
  });
  return triangle.getArea();
}

/**
 * Lists the visible emissive triangles, each with a chance in proportion to its area and its
 * material's luminance. So the density of a point depends on its material alone.
 *
 * @param materials For each instance, its list of materials.
 */
export function writeEmitters(
  target: RecordTexture,
  index: SceneIndex,
  meshes: PackedMeshes,
  materials: TracedMaterial[][],
): Emitters {
  const hits: number[] = [];
  const powers: number[] = [];
  index.tree.topLevel.order.forEach((instance, placement) => {
    const { tree, matrix } = index.tree.instances[instance];
    const mesh = meshes.entries.get(tree);
    const luminances = materials[instance].map(({ emission }) => luminance(emission));
    if (!mesh || !luminances.some(Boolean) || powers.length > MAX_EMITTERS) return;
    const linear = new Matrix3().setFromMatrix4(new Matrix4().fromArray(matrix));
    const groups = triangleGroups(index.parts[instance].object.geometry, tree.size);
    tree.data.order.forEach((id, place) => {
      const emitted = luminances[Math.min(groups[id], luminances.length - 1)];
      const power = emitted && emitted * areaOf(meshes, mesh.firstTriangle + place, linear);
      if (power === 0) return;
      hits.push(placement, mesh.firstTriangle + place);
      powers.push(power);
    });
  });
  if (powers.length > MAX_EMITTERS) powers.length = 0;

  const words = new Uint32Array(powers.length * 4);
  writeCdf(new Float32Array(words.buffer), 0, powers);
  powers.forEach((_, emitter) =>
    words.set(hits.slice(emitter * 2, emitter * 2 + 2), emitter * 4 + 2),
  );
  target.replace(words, 1);
  return { count: powers.length, power: powers.reduce((sum, power) => sum + power, 0) };
}
