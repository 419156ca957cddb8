import { nextEdge } from '../surface/welded-mesh.js';
import { traceMended } from './close-cracks.js';
import { ringHolds, toRings, type Ring } from './rings.js';
import { keyOf, toggleLinks, type Link, type Sketch } from './sketch.js';

/**
 * Widens an outline by the faces that lie in its plane. A solid is a closed set, so its section
 * holds the underside of an overhang as well as all that is solid just below.
 *
 * @param faces Three nodes each.
 * @param under The outline just under the plane.
 * @param rims Edges from which a face rises. Those that no flat face has are an open mesh's border.
 * @param size Of the mesh.
 */
export function addFlatFaces(
  sketch: Sketch,
  faces: number[],
  under: Link[],
  rims: Link[],
  size: number,
): Link[] {
  const outline = toggleLinks(new Map(), under);
  const { cycles, loose } = traceMended(sketch, under, size);
  const solid = toRings(sketch, cycles);
  const unclosed = new Set(loose);
  const onOutline = new Set(under.flatMap(({ from, to }) => [from, to]));
  const { patches, edges } = findPatches(faces, outline);

  for (const patch of patches) {
    const border = borderOf(sketch, faces, patch);
    const free = border.map(({ from }) => from).filter((node) => !onOutline.has(node));
    const probes = [
      middleOf(sketch, faces, patch),
      ...free.map((at) => [sketch.x[at], sketch.y[at]]),
    ];
    if (probes.every(([x, y]) => isCovered(sketch, solid, x, y))) continue;
    // Only a closed outline has solid on its other side, for the patch to merge with.
    const isOnOpenChain = ({ from, to }: Link): boolean =>
      unclosed.has(outline.get(keyOf(from, to))!);
    toggleLinks(
      outline,
      border.filter((link) => !isOnOpenChain(link)),
    );
  }
  return [...outline.values(), ...rims.filter(({ from, to }) => !edges.has(keyOf(from, to)))];
}

const isCovered = (sketch: Sketch, rings: Ring[], x: number, y: number): boolean =>
  rings.filter((ring) => ringHolds(sketch, ring, x, y)).length % 2 === 1;

/** Groups the faces, each by its first corner, that are joined by edges not on the outline. */
function findPatches(
  faces: number[],
  outline: Map<number, Link>,
): { patches: Iterable<number[]>; edges: Map<number, number> } {
  const leaders = Int32Array.from({ length: faces.length / 3 }, (_, face) => face);
  const leaderOf = (face: number): number => {
    while (leaders[face] !== face) face = leaders[face] = leaders[leaders[face]];
    return face;
  };
  const edges = new Map<number, number>();
  faces.forEach((node, edge) => {
    const key = keyOf(node, faces[nextEdge(edge)]);
    const face = Math.floor(edge / 3);
    if (!edges.has(key)) edges.set(key, face);
    else if (!outline.has(key)) leaders[leaderOf(face)] = leaderOf(edges.get(key)!);
  });

  const patches = new Map<number, number[]>();
  leaders.forEach((_, face) => {
    const leader = leaderOf(face);
    if (!patches.has(leader)) patches.set(leader, []);
    patches.get(leader)!.push(3 * face);
  });
  return { patches: patches.values(), edges };
}

const turnOf = (sketch: Sketch, faces: number[], first: number): number =>
  sketch.turn(faces[first], faces[first + 1], faces[first + 2]);

/** With every face turned counter-clockwise, the edges within a patch cancel. */
function borderOf(sketch: Sketch, faces: number[], patch: number[]): Link[] {
  const open = new Map<number, Link & { count: number }>();
  for (const first of patch) {
    const turn = turnOf(sketch, faces, first);
    for (let edge = first; edge < first + 3; edge++) {
      const [start, end] = [faces[edge], faces[nextEdge(edge)]];
      const [from, to] = turn < 0 ? [end, start] : [start, end];
      const key = keyOf(from, to);
      const known = open.get(key);
      if (from === to) continue;
      if (!known) open.set(key, { from, to, count: turn === 0 ? 0 : 1 });
      // A face without area has no direction: it cancels whatever it meets.
      else if (turn === 0 || known.count === 0) open.delete(key);
      else if ((known.count += known.from === from ? 1 : -1) === 0) open.delete(key);
    }
  }
  return [...open.values()];
}

/** The middle of the patch's largest face. */
function middleOf(sketch: Sketch, faces: number[], patch: number[]): number[] {
  const sizeOf = (first: number): number => Math.abs(turnOf(sketch, faces, first));
  const largest = patch.reduce((best, first) => (sizeOf(first) > sizeOf(best) ? first : best));
  const [a, b, c] = faces.slice(largest, largest + 3);
  return [sketch.x, sketch.y].map((along) => (along[a] + along[b] + along[c]) / 3);
}
