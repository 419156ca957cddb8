import {
  Box3,
  BufferAttribute,
  InstancedMesh,
  Matrix4,
  SkinnedMesh,
  Vector3,
  type BufferGeometry,
  type Object3D,
} from 'three';
import { drawablesUnder } from '../scene-resources.js';
import { fixMatrix } from './placement-plugin.js';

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
  // Bones and instances have float32 matrices, which cannot take up the origin.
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
    if (!origin) continue;
    const shift = new Matrix4().makeTranslation(origin);
    fixMatrix(object, object.matrix.multiply(shift));
    shift.invert();
    for (const child of object.children) fixMatrix(child, child.matrix.premultiply(shift));
  }
}

/** Exact, by Sterbenz's lemma: each coordinate is within a factor of two of what it loses. */
function recentre(given: BufferAttribute): Recentred | null {
  const box = new Box3().setFromBufferAttribute(given);
  const reach = FAR * box.min.distanceTo(box.max);
  const origin = new Vector3(...box.min.toArray().map((low) => (Math.abs(low) > reach ? low : 0)));
  if (origin.lengthSq() === 0) return null;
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
