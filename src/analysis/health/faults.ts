import { blankCorners } from '../../geometry/corners.js';
import { PositionTable } from '../../geometry/position-table.js';
import { windingOf } from '../../geometry/span.js';
import { EdgeKind, NO_RING, kindOfEdge } from '../surface/edge-rings.js';
import type { Surface } from '../surface/surface.js';
import { faceOfEdge, nextEdge, readFace } from '../surface/welded-mesh.js';
import { turn } from './shadow-test.js';

/** Some edges of a mesh, each once. */
export interface EdgeList {
  count: number;
  /** Six numbers for each edge: its two ends. */
  ends: Float64Array;
  /** For each edge, a triangle that has it. */
  ids: Uint32Array;
}

export function edgesOfKind({ positions, faces, rings, ids }: Surface, kind: EdgeKind): EdgeList {
  const found: number[] = [];
  const isListed = new Uint8Array(rings.length);
  for (let edge = 0; edge < rings.length; edge++) {
    if (isListed[edge] || kindOfEdge(faces, rings, edge) !== kind) continue;
    found.push(edge);
    for (let member = edge; !isListed[member]; member = rings[member]) isListed[member] = 1;
  }
  const ends = new Float64Array(6 * found.length);
  found.forEach((edge, place) => {
    for (let axis = 0; axis < 3; axis++) {
      ends[6 * place + axis] = positions[3 * faces[edge] + axis];
      ends[6 * place + 3 + axis] = positions[3 * faces[nextEdge(edge)] + axis];
    }
  });
  return { count: found.length, ends, ids: Uint32Array.from(found, (at) => ids[faceOfEdge(at)]) };
}

/** The ids of the faces whose corners lie exactly in one line. */
export function degenerateFaces(surface: Surface): Uint32Array {
  const corners = blankCorners();
  return surface.ids.filter((_, face) => {
    readFace(surface, face, corners);
    return turn(corners[0], corners[1], corners[2], 2) === 0 && windingOf(corners) === null;
  });
}

/** The ids of the faces that have the vertices of an earlier one, in any order. */
export function duplicateFaces({ faces, rings, ids }: Surface): Uint32Array {
  const seen = new PositionTable();
  return ids.filter((_, face) => {
    const edge = 3 * face;
    if (rings[edge] === NO_RING || rings[edge] === edge) return false;
    // If only one other face has its first edge, that is the copy or there is none.
    const isPaired = rings[rings[edge]] === edge;
    if (isPaired && faces[nextEdge(nextEdge(rings[edge]))] !== faces[edge + 2]) return false;
    const [low, middle, high] = faces.slice(edge, edge + 3).sort();
    const earlier = seen.count;
    return seen.indexOf(low, middle, high) < earlier;
  });
}
