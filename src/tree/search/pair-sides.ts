import { readAffineMatrix, type MatrixLike } from '../../geometry/matrix.js';
import type { Dimensions } from '../../geometry/vector.js';
import { AabbTree } from '../aabb-tree.js';
import type { MeshPrimitives } from '../primitives/mesh-primitives.js';
import { SceneTree, type Instance } from '../scene-tree.js';
import { BoxHierarchy, type PlacedMesh } from './box-hierarchy.js';

/** A tree of triangles, segments or points, alone or under an affine matrix, or a whole scene. */
export type Placed<D extends Dimensions = 3> =
  AabbTree<D> | { tree: AabbTree<D>; matrix?: MatrixLike } | (D extends 3 ? SceneTree : never);

/** One of the two arguments of a query on two trees. */
export interface Side {
  hierarchy: BoxHierarchy;
  dimensions: Dimensions;
}

export const meshOfInstance = ({ tree, matrix, firstId }: Instance): PlacedMesh => ({
  data: tree.source.data,
  primitives: tree.primitives as MeshPrimitives,
  matrix,
  firstId,
});

export function readSide(placed: Placed<Dimensions> | Placed<2> | Placed): Side {
  if (placed instanceof SceneTree) {
    const { topLevel: data, instances } = placed;
    const meshAt = (index: number): PlacedMesh => meshOfInstance(instances[index]);
    return { hierarchy: new BoxHierarchy({ data, meshAt }), dimensions: 3 };
  }
  const { tree, matrix: given } =
    placed instanceof AabbTree ? { tree: placed, matrix: null } : (placed ?? {});
  if (!(tree instanceof AabbTree)) {
    throw new TypeError(
      'Each side is an AabbTree, a SceneTree, or { tree, matrix } with an AabbTree',
    );
  }
  const { primitives } = tree;
  const matrix = given ? readAffineMatrix(given) : null;
  if (primitives.kind === 'custom') {
    throw new TypeError('Trees of custom primitives cannot be compared');
  }
  const { dimensions } = primitives;
  if (dimensions === 2 && matrix && (matrix[2] || matrix[6] || matrix[14])) {
    throw new RangeError('The matrix of a 2D tree must keep it in the plane z = 0');
  }
  return {
    hierarchy: new BoxHierarchy({ data: tree.source.data, primitives, matrix }),
    dimensions,
  };
}
