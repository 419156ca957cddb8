import { nextEdge, type WeldedMesh } from './welded-mesh.js';

/** The ring of a half-edge whose face repeats a vertex. Such a face joins nothing. */
export const NO_RING = -1;

export const enum EdgeKind {
  /** Two faces run along it in opposite directions, or its face has collapsed. */
  Sound,
  Open,
  /** Two faces run along it in the same direction. */
  Inconsistent,
  NonManifold,
}

/**
 * For each half-edge, the next one between the same two vertices, so that those of one edge form
 * a ring. Linear in the number of faces, however many of them meet at a vertex.
 */
export function edgeRings({ positions, faces }: WeldedMesh): Int32Array {
  const vertexCount = positions.length / 3;
  const rings = new Int32Array(faces.length).fill(NO_RING);

  // First `rings` chains the half-edges that have the same lower vertex.
  const lastAt = new Int32Array(vertexCount).fill(NO_RING);
  for (let first = 0; first < faces.length; first += 3) {
    const a = faces[first];
    if (a === faces[first + 1] || a === faces[first + 2]) continue;
    if (faces[first + 1] === faces[first + 2]) continue;
    for (let edge = first; edge < first + 3; edge++) {
      const lower = Math.min(faces[edge], faces[nextEdge(edge)]);
      rings[edge] = lastAt[lower];
      lastAt[lower] = edge;
    }
  }

  const reachedFrom = new Int32Array(vertexCount).fill(-1);
  const reachedBy = new Int32Array(vertexCount);
  for (let lower = 0; lower < vertexCount; lower++) {
    for (let edge = lastAt[lower], following; edge !== NO_RING; edge = following) {
      following = rings[edge];
      const higher = faces[edge] + faces[nextEdge(edge)] - lower;
      if (reachedFrom[higher] !== lower) {
        reachedFrom[higher] = lower;
        reachedBy[higher] = rings[edge] = edge;
      } else {
        rings[edge] = rings[reachedBy[higher]];
        rings[reachedBy[higher]] = edge;
      }
    }
  }
  return rings;
}

export function kindOfEdge(faces: Uint32Array, rings: Int32Array, edge: number): EdgeKind {
  const other = rings[edge];
  if (other === NO_RING) return EdgeKind.Sound;
  if (other === edge) return EdgeKind.Open;
  if (rings[other] !== edge) return EdgeKind.NonManifold;
  return faces[other] === faces[edge] ? EdgeKind.Inconsistent : EdgeKind.Sound;
}

/** The half-edges that lie between the same two vertices as this one, itself first. */
function ringOf(rings: Int32Array, edge: number): number[] {
  const members = [edge];
  for (let other = rings[edge]; other !== edge; other = rings[other]) members.push(other);
  return members;
}

/** Calls back with the half-edges of each edge that has three faces or more. */
export function forEachNonManifoldEdge(rings: Int32Array, visit: (ring: number[]) => void): void {
  const isSeen = new Uint8Array(rings.length);
  for (let edge = 0; edge < rings.length; edge++) {
    if (isSeen[edge] || rings[edge] === NO_RING || rings[rings[edge]] === edge) continue;
    const ring = ringOf(rings, edge);
    for (const member of ring) isSeen[member] = 1;
    visit(ring);
  }
}
