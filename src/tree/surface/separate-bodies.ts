// Where two bodies of one mesh touch, four faces or more share an edge. Each body has two of them,
// which run along the edge in opposite directions and have its material between them.

import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { addTo } from '../../geometry/multimap.js';
import { vectorAt } from '../../geometry/position-table.js';
import { advance, cross, dot, subtract, unitOf, type Vec3 } from '../../geometry/vector.js';
import type { JoinedMesh } from './close-seams.js';
import { forEachNonManifoldEdge } from './edge-rings.js';
import { turnPatch, type Patches } from './patches.js';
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
export function separateBodies(mesh: JoinedMesh, found: Patches): number[][] {
  const { faces, rings } = mesh;
  const { patches, patchOf, facing } = found;
  const shared: number[][] = [];
  forEachNonManifoldEdge(rings, (ring) => {
    if (ring.length % 2 === 0) shared.push(ring);
  });
  const opensAt =
    (ring: number[]) =>
    (edge: number): boolean =>
      (faces[edge] === faces[ring[0]]) !== facing[faceOfEdge(edge)] > 0;
  const surplusOf = (ring: number[]): number => 2 * ring.filter(opensAt(ring)).length - ring.length;
  turnStrayPatches(
    found,
    shared,
    (ring, edge) => surplusOf(ring) * (opensAt(ring)(edge) ? 1 : -1) > 0,
  );

  // Patches that have been paired are one body. Edges with only one possible pairing go first.
  const bodies = new DisjointSets(patches.length);
  const bodyOf = (edge: number): number => bodies.leaderOf(patchOf[faceOfEdge(edge)]);
  const link = (first: Spoke, second: Spoke): void => {
    rings[first.edge] = second.edge;
    rings[second.edge] = first.edge;
    bodies.join(bodyOf(first.edge), bodyOf(second.edge));
  };
  const balanced = shared.filter((ring) => surplusOf(ring) === 0);
  const wheels = balanced.map((ring) => inTurningOrder(mesh, ring, opensAt(ring), patchOf));
  const alternates = (spokes: Spoke[]): boolean =>
    spokes.every(({ opens }, at) => opens !== spokes.at(at - 1)!.opens);
  for (const spokes of [
    ...wheels.filter(alternates),
    ...wheels.filter((own) => !alternates(own)),
  ]) {
    // A body that comes back to the edge belongs together, even if another overlaps it.
    const byBody = new Map<number, Spoke[]>();
    for (const spoke of spokes) {
      addTo(byBody, bodyOf(spoke.edge), spoke);
    }
    const leftOver = new Set([...byBody.values()].flatMap((own) => pairUp(own, link)));
    pairUp(
      spokes.filter((spoke) => leftOver.has(spoke)),
      link,
    );
  }
  return balanced;
}

/**
 * A flipped face where two bodies touch is a patch of its own, so no majority can correct it. It is
 * recognised by its edges: each has too many faces that run in the same direction as it does.
 */
function turnStrayPatches(
  { patches, patchOf, facing }: Patches,
  shared: number[][],
  isInSurplus: (ring: number[], edge: number) => boolean,
): void {
  const bordersOf = new Map<number, [ring: number[], edge: number][]>();
  for (const ring of shared) {
    for (const edge of ring) {
      const patch = patchOf[faceOfEdge(edge)];
      addTo(bordersOf, patch, [ring, edge]);
    }
  }
  const isStray = (patch: number): boolean => {
    const borders = bordersOf.get(patch)!;
    return 2 * borders.filter(([ring, edge]) => isInSurplus(ring, edge)).length > borders.length;
  };
  const strays = [...bordersOf.keys()].filter(isStray);
  if (strays.length === 0) return;
  const facesOf = new Map(strays.map((patch): [number, number[]] => [patch, []]));
  patchOf.forEach((patch, face) => facesOf.get(patch)?.push(face));
  for (const patch of strays.sort((a, b) => patches[a].area - patches[b].area)) {
    if (isStray(patch)) turnPatch(patches[patch], facesOf.get(patch)!, facing);
  }
}

function inTurningOrder(
  { positions, faces, partOf, weldDistances }: JoinedMesh,
  ring: number[],
  opens: (edge: number) => boolean,
  patchOf: Int32Array,
): Spoke[] {
  const start = vectorAt(positions, faces[ring[0]]);
  const axis = unitOf(subtract(vectorAt(positions, faces[nextEdge(ring[0])]), start));
  const reachOf = (edge: number): Vec3 => {
    const offset = subtract(vectorAt(positions, faces[previousEdge(edge)]), start);
    return advance(offset, axis, -dot(offset, axis));
  };
  // Angles are measured from an arbitrary direction, so that a face seldom lies where they wrap round.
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
  // nested by the order of their patches, which is the same at each edge of a patch.
  return spokes.sort((a, b) => {
    if (Math.abs(a.angle - b.angle) > a.doubt + b.doubt + 2 ** -40) return a.angle - b.angle;
    if (a.opens !== b.opens) return a.opens ? 1 : -1;
    const order = patchOf[faceOfEdge(a.edge)] - patchOf[faceOfEdge(b.edge)];
    return a.opens ? order : -order;
  });
}

/** Matches spokes as brackets are matched, around the circle. Returns those that are left. */
function pairUp(spokes: Spoke[], link: (first: Spoke, second: Spoke) => void): Spoke[] {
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
