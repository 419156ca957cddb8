import { EdgeKind, kindOfEdge } from '../../tree/surface/edge-rings.js';
import type { Surface } from '../../tree/surface/surface.js';
import { faceOfEdge, nextEdge } from '../../tree/surface/welded-mesh.js';

/** Some edges of a mesh, each once. */
export interface EdgeList {
  count: number;
  /** Six numbers for each edge: its two ends. */
  ends: Float64Array;
  /** For each edge, a triangle that has it. */
  ids: Uint32Array;
}

/** One half-edge of each such edge. */
export function edgesOfKind({ faces, rings }: Surface, kind: EdgeKind): number[] {
  const found: number[] = [];
  const isListed = new Uint8Array(rings.length);
  for (let edge = 0; edge < rings.length; edge++) {
    if (isListed[edge] || kindOfEdge(faces, rings, edge) !== kind) continue;
    found.push(edge);
    for (let member = edge; !isListed[member]; member = rings[member]) isListed[member] = 1;
  }
  return found;
}

/** Edges of three faces or more, other than those where separate closed shells touch. */
export function nonManifoldEdges(surface: Surface): number[] {
  const { shells, shellOf, sharedEdges } = surface;
  const isContact = (ring: number[]): boolean => {
    const touching = new Set(ring.map((edge) => shells[shellOf[faceOfEdge(edge)]]));
    return 2 * touching.size === ring.length && [...touching].every(({ isClosed }) => isClosed);
  };
  const shared = sharedEdges.filter((ring) => !isContact(ring)).map(([edge]) => edge);
  return [...edgesOfKind(surface, EdgeKind.NonManifold), ...shared];
}

/** Lists some half-edges of each of several surfaces. */
export function listEdges(groups: [surface: Surface, edges: number[]][]): EdgeList {
  const count = groups.reduce((sum, [, edges]) => sum + edges.length, 0);
  const list = { count, ends: new Float64Array(6 * count), ids: new Uint32Array(count) };
  let place = 0;
  for (const [{ positions, faces, ids }, edges] of groups) {
    for (const edge of edges) {
      for (let axis = 0; axis < 3; axis++) {
        list.ends[6 * place + axis] = positions[3 * faces[edge] + axis];
        list.ends[6 * place + 3 + axis] = positions[3 * faces[nextEdge(edge)] + axis];
      }
      list.ids[place++] = ids[faceOfEdge(edge)];
    }
  }
  return list;
}
