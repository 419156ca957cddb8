import {
  Box3,
  BufferAttribute,
  InstancedMesh,
  SkinnedMesh,
  Vector3,
  type BufferGeometry,
  type Object3D,
} from 'three';
import { farOrigin } from '../../formats/mesh/far-origin.js';
import { drawablesUnder } from '../scene-resources.js';
import { addOriginToMatrix } from './place-objects.js';

/** Nearer to zero than this many times its size, a mesh is drawn to within a fraction of a pixel. */
const FAR_RATIO = 64;

interface Recentered {
  origin: Vector3;
  positions: BufferAttribute;
}

/**
 * Moves map coordinates out of the vertices and into the float64 matrices, since the GPU's float32
 * would make such a mesh jitter. Nothing moves in the world.
 */
export function recenterFarMeshes(root: Object3D): void {
  root.updateMatrixWorld();
  const objects = drawablesUnder(root);
  // The matrices of bones and instances are float32, so `planRecentering` handles those meshes.
  const hasFloat32Matrices = (one: Object3D): boolean =>
    one instanceof SkinnedMesh || one instanceof InstancedMesh;
  const movable = new Set(objects.map(({ geometry }) => geometry));
  for (const { geometry } of objects.filter(hasFloat32Matrices)) movable.delete(geometry);

  // Primitives may share their positions, and nodes their geometry.
  const results = new Map<BufferAttribute, Recentered | null>();
  const origins = new Map<BufferGeometry, Vector3>();
  for (const geometry of movable) {
    const given = geometry.attributes.position as BufferAttribute | undefined;
    if (!(given?.array instanceof Float32Array)) continue;
    if (!results.has(given)) results.set(given, recenter(given));
    const result = results.get(given);
    if (!result) continue;
    geometry.setAttribute('position', result.positions);
    geometry.boundingBox = geometry.boundingSphere = null;
    origins.set(geometry, result.origin);
  }

  for (const object of objects) {
    const origin = origins.get(object.geometry);
    if (origin) addOriginToMatrix(object, origin);
  }
}

/**
 * The origin to subtract from the coordinates in a box, or null if the box is near zero. The
 * subtraction is exact in float32 by Sterbenz's lemma: each coordinate is within a factor of two of
 * it.
 */
export function farOriginOf({ min, max }: Box3, ratio = FAR_RATIO): Vector3 | null {
  const origin = new Vector3(...farOrigin(min.toArray(), min.distanceTo(max), ratio));
  return origin.lengthSq() > 0 ? origin : null;
}

function recenter(given: BufferAttribute): Recentered | null {
  const origin = farOriginOf(new Box3().setFromBufferAttribute(given));
  if (!origin) return null;
  const positions = new BufferAttribute(new Float32Array(3 * given.count), 3);
  const point = new Vector3();
  for (let vertex = 0; vertex < given.count; vertex++) {
    point
      .fromBufferAttribute(given, vertex)
      .sub(origin)
      .toArray(positions.array, 3 * vertex);
  }
  return { origin, positions };
}
