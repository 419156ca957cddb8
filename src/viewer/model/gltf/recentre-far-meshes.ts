import {
  Box3,
  BufferAttribute,
  InstancedMesh,
  SkinnedMesh,
  Vector3,
  type BufferGeometry,
  type Object3D,
} from 'three';
import { drawablesUnder } from '../scene-resources.js';
import { takeUpOrigin } from './place-objects.js';

/** Nearer to zero than this many times its size, a mesh is drawn to within a fraction of a pixel. */
const FAR = 64;

interface Recentred {
  origin: Vector3;
  positions: BufferAttribute;
}

/**
 * Moves map coordinates out of the vertices and into the float64 matrices, since the GPU's float32
 * would make such a mesh jitter. Nothing moves in the world.
 */
export function recentreFarMeshes(root: Object3D): void {
  root.updateMatrixWorld();
  const objects = drawablesUnder(root);
  // The matrices of bones and instances are float32, so `planSteadying` sees to those.
  const isFixed = (one: Object3D): boolean =>
    one instanceof SkinnedMesh || one instanceof InstancedMesh;
  const movable = new Set(objects.map(({ geometry }) => geometry));
  for (const { geometry } of objects.filter(isFixed)) movable.delete(geometry);

  // Primitives may share their positions, and nodes their geometry.
  const results = new Map<BufferAttribute, Recentred | null>();
  const origins = new Map<BufferGeometry, Vector3>();
  for (const geometry of movable) {
    const given = geometry.attributes.position as BufferAttribute | undefined;
    if (!(given?.array instanceof Float32Array)) continue;
    if (!results.has(given)) results.set(given, recentre(given));
    const result = results.get(given);
    if (!result) continue;
    geometry.setAttribute('position', result.positions);
    geometry.boundingBox = geometry.boundingSphere = null;
    origins.set(geometry, result.origin);
  }

  for (const object of objects) {
    const origin = origins.get(object.geometry);
    if (origin) takeUpOrigin(object, origin);
  }
}

/**
 * What to take off the coordinates in a box, or null if it is near zero. For float32 that is exact,
 * by Sterbenz's lemma, since each is within a factor of two of what it loses.
 */
export function originOf({ min, max }: Box3, far = FAR): Vector3 | null {
  const reach = far * min.distanceTo(max);
  const origin = new Vector3(...min.toArray().map((low) => (Math.abs(low) > reach ? low : 0)));
  return origin.lengthSq() > 0 ? origin : null;
}

function recentre(given: BufferAttribute): Recentred | null {
  const origin = originOf(new Box3().setFromBufferAttribute(given));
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
