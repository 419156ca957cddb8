// Where two bodies of one mesh touch, four faces or more share an edge. Each body has two of them,
// which run along the edge in opposite directions and have its material between them.

import { vectorAt } from '../../geometry/position-table.js';
import { advance, cross, dot, subtract, unitOf, type Vec3 } from '../../geometry/vector.js';
import type { JoinedMesh } from './close-seams.js';
import { forEachNonManifoldEdge } from './edge-rings.js';
import type { Patches } from './patches.js';
import { faceOfEdge, nextEdge, previousEdge } from './welded-mesh.js';

/** A face as seen along one of its edges. */
interface Spoke {
  edge: number;
  angle: number;
  /** How far rounding may have turned it. */
  doubt: number;
  /** Whether the material begins at this face, going the way that the angle grows. */
  opens: boolean;
}

/** Even a sliver's angle is trusted to this many radians. */
const MOST_DOUBT = 2 ** -6;

/**
 * Splits the ring of each such edge into rings of two, where its faces pair up. Returns the
 * half-edges that each of those rings had.
 */
export function separateBodies(mesh: JoinedMesh, { patchOf, facing }: Patches): number[][] {
  const { faces, rings } = mesh;
  const separated: number[][] = [];
  forEachNonManifoldEdge(rings, (ring) => {
    const opens = (edge: number): boolean =>
      (faces[edge] === faces[ring[0]]) !== facing[faceOfEdge(edge)] > 0;
    if (2 * ring.filter(opens).length !== ring.length) return;
    const spokes = inTurningOrder(mesh, ring, opens);

    // A patch that comes back to the edge belongs together, even if another body overlaps it.
    const byPatch = new Map<number, Spoke[]>();
    for (const spoke of spokes) {
      const patch = patchOf[faceOfEdge(spoke.edge)];
      if (!byPatch.get(patch)?.push(spoke)) byPatch.set(patch, [spoke]);
    }
    const leftOver = new Set([...byPatch.values()].flatMap((own) => pairUp(own, rings)));
    const rest = spokes.filter((spoke) => leftOver.has(spoke));
    pairUp(rest, rings);
    separated.push(ring);
  });
  return separated;
}

function inTurningOrder(
  { positions, faces, partOf, weldDistances }: JoinedMesh,
  ring: number[],
  opens: (edge: number) => boolean,
): Spoke[] {
  const start = vectorAt(positions, faces[ring[0]]);
  const axis = unitOf(subtract(vectorAt(positions, faces[nextEdge(ring[0])]), start));
  const reachOf = (edge: number): Vec3 => {
    const offset = subtract(vectorAt(positions, faces[previousEdge(edge)]), start);
    return advance(offset, axis, -dot(offset, axis));
  };
  // Angles wrap round at a direction that faces seldom have, since it is no round angle from any.
  const slanted = unitOf(cross(axis, [Math.SQRT2, Math.E, Math.PI]));
  const upright = cross(axis, slanted);
  const spokes = ring.map((edge) => {
    const offset = reachOf(edge);
    const [x, y] = [dot(offset, slanted), dot(offset, upright)];
    const doubt = weldDistances[partOf[faceOfEdge(edge)]] / Math.hypot(x, y) || 0;
    return {
      edge,
      angle: Math.atan2(y, x),
      doubt: Math.min(doubt, MOST_DOUBT),
      opens: opens(edge),
    };
  });

  // Of faces that coincide, one body ends before the next begins. Those that lie the same way are
  // nested by their order in the file, which is the same at each edge of a body.
  return spokes.sort((a, b) => {
    if (Math.abs(a.angle - b.angle) > a.doubt + b.doubt + 2 ** -40) return a.angle - b.angle;
    if (a.opens !== b.opens) return a.opens ? 1 : -1;
    return a.opens ? a.edge - b.edge : b.edge - a.edge;
  });
}

/** Matches spokes as brackets are matched, around the circle. Returns those that are left. */
function pairUp(spokes: Spoke[], rings: Int32Array): Spoke[] {
  const link = (first: Spoke, second: Spoke): void => {
    rings[first.edge] = second.edge;
    rings[second.edge] = first.edge;
  };
  const opened: Spoke[] = [];
  const closedEarly: Spoke[] = [];
  for (const spoke of spokes) {
    if (spoke.opens) opened.push(spoke);
    else if (opened.length > 0) link(opened.pop()!, spoke);
    else closedEarly.push(spoke);
  }
  closedEarly.reverse();
  while (opened.length > 0 && closedEarly.length > 0) link(opened.pop()!, closedEarly.pop()!);
  return [...opened, ...closedEarly];
}
