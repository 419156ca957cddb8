import type { AabbTree } from '../../tree/aabb-tree.js';
import type { MeshPrimitives } from '../../tree/mesh-primitives.js';
import { perRevision } from '../any-tree.js';
import { EdgeKind, edgeRings, kindOfEdge } from './edge-rings.js';
import { weld } from './welded-mesh.js';

/** What the edges of one triangle mesh say about it as a whole. */
export const traitsOf = perRevision((tree: AabbTree) => {
  const mesh = weld(tree.primitives as MeshPrimitives);
  const rings = edgeRings(mesh);
  const has = (kind: EdgeKind): boolean =>
    rings.some((_, edge) => kindOfEdge(mesh.faces, rings, edge) === kind);
  return { isClosed: !has(EdgeKind.Open), isWoundAlike: !has(EdgeKind.Inconsistent) };
});
