import { AabbTree, SceneTree, type MeshPrimitives } from 'boxwood-bvh';
import { Matrix4, Vector3 } from 'three';
import type { ReadModel } from './read-model.js';

const CORNER_COUNTS = { triangles: 3, segments: 2, points: 1 };

/**
 * The measured model without the primitives that have a corner farther than `maxDistance` from the
 * reference, as a fixture has. Also returns the share of the primitives that it left out.
 */
export function cropModel(
  reference: ReadModel,
  measured: ReadModel,
  maxDistance: number,
): [cropped: ReadModel, ignoredShare: number] {
  const instances = measured.tree.instances.flatMap(({ tree, matrix, visible, model }) => {
    const mesh = tree.primitives as MeshPrimitives<3>;
    const { distances } = reference.tree.closestPoints(placedVertices(mesh, matrix), {
      maxDistance,
    });
    const near = keepPrimitives(mesh, (vertex) => distances[vertex] <= maxDistance);
    return near.count > 0 ? { tree: AabbTree.build(near), matrix, visible, model } : [];
  });
  if (instances.length === 0) {
    throw new Error(
      `${measured.path}: none of it is within ${maxDistance} of the reference. Check its unit and its pose`,
    );
  }
  const tree = new SceneTree(instances);
  return [{ ...measured, tree }, 1 - tree.size / measured.tree.size];
}

function placedVertices({ positions }: MeshPrimitives<3>, matrix: ArrayLike<number>): Float64Array {
  const [placement, point] = [new Matrix4().fromArray(matrix), new Vector3()];
  const placed = new Float64Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    point.fromArray(positions, at).applyMatrix4(placement).toArray(placed, at);
  }
  return placed;
}

/** The primitives whose vertices all pass a test. They keep their file's rounding. */
function keepPrimitives(
  mesh: MeshPrimitives<3>,
  isKept: (vertex: number) => boolean,
): MeshPrimitives<3> {
  const size = CORNER_COUNTS[mesh.kind];
  const indices = new Uint32Array(size * mesh.count);
  const wasFlattened = new Set(mesh.rounding?.flattened);
  const flattened: number[] = [];
  let count = 0;
  for (let id = 0; id < mesh.count; id++) {
    let isWhole = true;
    for (let corner = 0; corner < size; corner++) {
      const vertex = mesh.indices ? mesh.indices[size * id + corner] : size * id + corner;
      indices[size * count + corner] = vertex;
      isWhole &&= isKept(vertex);
    }
    if (!isWhole) continue;
    if (wasFlattened.has(id)) flattened.push(count);
    count++;
  }
  const rounding = mesh.rounding && { ...mesh.rounding, flattened: Uint32Array.from(flattened) };
  return { ...mesh, indices: indices.slice(0, size * count), count, rounding };
}
