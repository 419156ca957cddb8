import type { AabbTree, MeshPrimitives } from 'boxwood-bvh';
import type { SceneIndex } from 'boxwood-bvh/three';
import { Matrix3, Matrix4, Vector3 } from 'three';
import { Fingerprint } from '../formats/fingerprint.js';
import type { LoadOptions } from './loaded-scene.js';
import type { ModelSummary } from './model.js';

/** How many triangles are measured between checks of the elapsed time. */
const BLOCK = 2 ** 16;
const SLICE_MILLISECONDS = 30;
/** A rotation that was stored in float32 is orthogonal to about this. */
const SIMILARITY_TOLERANCE = 2 ** -20;

type Pause = () => Promise<void>;

/** Measures a scene in time slices, so that a page can draw and cancel. Null if it is empty. */
export async function measureScene(
  { tree: scene }: SceneIndex,
  { signal, onProgress }: LoadOptions,
): Promise<{ summary: ModelSummary; fingerprint: string } | null> {
  const bounds = scene.bounds();
  if (!bounds) return null;
  const summary = { triangles: 0, vertices: 0, segments: 0, points: 0, area: 0, ...bounds };
  let sliceStart = -Infinity;
  const pause: Pause = async () => {
    if (performance.now() - sliceStart < SLICE_MILLISECONDS) return;
    onProgress?.('Measuring', summary.triangles / scene.size);
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    sliceStart = performance.now();
  };

  const fingerprint = new Fingerprint();
  const figures = new Map<AabbTree, { area: number; vertices: number }>();
  for (const { tree, matrix } of scene.instances) {
    const primitives = tree.primitives as MeshPrimitives;
    if (!figures.has(tree)) {
      await pause();
      const area = await areaOf(primitives, new Matrix3(), pause);
      figures.set(tree, { area, vertices: countUsedVertices(primitives) });
    }
    const own = figures.get(tree)!;
    fingerprint.add(primitives, matrix);
    const linear = new Matrix3().setFromMatrix4(new Matrix4().fromArray(matrix));
    const factor = areaFactor(linear);
    summary.area += factor === null ? await areaOf(primitives, linear, pause) : factor * own.area;
    summary[primitives.kind] += primitives.count;
    summary.vertices += own.vertices;
  }
  return { summary, fingerprint: fingerprint.toString() };
}

/** The primitives of a glTF mesh often share one list of vertices. */
function countUsedVertices({ positions, indices }: MeshPrimitives): number {
  if (!indices) return positions.length / 3;
  const isUsed = new Uint8Array(positions.length / 3);
  let count = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    count += 1 - isUsed[indices[corner]];
    isUsed[indices[corner]] = 1;
  }
  return count;
}

/** What a matrix multiplies every area by, or null if that depends on the direction. */
function areaFactor(linear: Matrix3): number | null {
  const gram = linear.clone().transpose().multiply(linear).elements;
  const factor = (gram[0] + gram[4] + gram[8]) / 3;
  const isSimilarity = gram.every((value, at) => {
    const isDiagonal = at % 4 === 0;
    return Math.abs(value - (isDiagonal ? factor : 0)) <= SIMILARITY_TOLERANCE * factor;
  });
  return isSimilarity ? factor : null;
}

async function areaOf(primitives: MeshPrimitives, linear: Matrix3, pause: Pause): Promise<number> {
  if (primitives.kind !== 'triangles') return 0;
  let area = 0;
  for (let start = 0; start < primitives.count; start += BLOCK) {
    await pause();
    area += blockArea(primitives, linear, start, Math.min(start + BLOCK, primitives.count));
  }
  return area;
}

const u = new Vector3();
const v = new Vector3();
const apex = new Vector3();

function blockArea(mesh: MeshPrimitives, linear: Matrix3, start: number, end: number): number {
  const { positions, indices } = mesh;
  const offsetOf = (corner: number): number => 3 * (indices ? indices[corner] : corner);
  let doubled = 0;
  for (let corner = 3 * start; corner < 3 * end; corner += 3) {
    apex.fromArray(positions, offsetOf(corner));
    u.fromArray(positions, offsetOf(corner + 1)).sub(apex);
    v.fromArray(positions, offsetOf(corner + 2)).sub(apex);
    doubled += u.applyMatrix3(linear).cross(v.applyMatrix3(linear)).length();
  }
  return doubled / 2;
}
