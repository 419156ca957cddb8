import { AabbTree } from '../../tree/aabb-tree.js';
import { segments } from '../../tree/mesh-primitives.js';
import { nextEdge } from '../surface/welded-mesh.js';
import { CRACK, traceMended } from './close-cracks.js';
import { ringHolds, toRings, type Ring } from './rings.js';
import { keyOf, toggleLinks, type Link, type Sketch } from './sketch.js';

/** A piece of a patch's border, with the patch on its left. */
interface BorderLink extends Link {
  /** The first corner of the face that it belongs to. */
  face: number;
  /** How many more faces have it this way than the other. 0 on a face without area. */
  count: number;
}

/** How many corners of a patch are tried, and how far towards the middle of their face. */
const MOST_PROBES = 256;
const PROBE_SHARE = 2 ** -10;

/**
 * Widens an outline by the faces that lie in its plane. A solid is a closed set, so its section
 * holds the underside of an overhang as well as all that is solid just below. Returns that outline,
 * and then the border of each patch that lies astride it, as one solid stacked on another may.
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
): Link[][] {
  const outline = toggleLinks(new Map(), under);
  const { cycles, loose } = traceMended(sketch, under, size);
  const solid = toRings(sketch, cycles);
  const { patches, edges } = findPatches(faces, outline);
  const borders = [...patches].map((patch) => borderOf(sketch, faces, patch));
  // Only a closed outline has solid on its other side, for a patch to merge with.
  const unclosed = loose.filter(({ from, to }) => outline.delete(keyOf(from, to)));

  const astride: Link[][] = [];
  for (const border of borders) {
    const probes = probesOf(sketch, faces, border);
    const covered = probes.filter(([x, y]) => isCovered(sketch, solid, x, y)).length;
    if (covered === probes.length) continue;
    if (covered > 0) astride.push(border);
    else toggleLinks(outline, border);
  }
  const strays = [...unclosed, ...rims].filter(({ from, to }) => !edges.has(keyOf(from, to)));
  const free = clearOf(sketch, strays, borders.flat(), CRACK * size);
  return [[...outline.values(), ...free], ...astride];
}

/** A wall that was meshed apart from the flat face that it meets repeats that face's border. */
function clearOf(sketch: Sketch, links: Link[], borders: Link[], gap: number): Link[] {
  if (links.length === 0) return links;
  const { x, y } = sketch;
  const positions = Float64Array.from(
    borders.flatMap(({ from, to }) => [x[from], y[from], x[to], y[to]]),
  );
  const tree = AabbTree.build(segments({ positions, dimensions: 2 }));
  const middles = links.flatMap(({ from, to }) => [(x[from] + x[to]) / 2, (y[from] + y[to]) / 2]);
  const { distances } = tree.closestPoints(middles);
  tree.dispose();
  return links.filter((_, at) => distances[at] > gap);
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

/** With every face turned counter-clockwise, the edges within a patch cancel. */
function borderOf(sketch: Sketch, faces: number[], patch: number[]): BorderLink[] {
  const open = new Map<number, BorderLink>();
  for (const first of patch) {
    const turn = sketch.turn(faces[first], faces[first + 1], faces[first + 2]);
    for (let edge = first; edge < first + 3; edge++) {
      const [start, end] = [faces[edge], faces[nextEdge(edge)]];
      const [from, to] = turn < 0 ? [end, start] : [start, end];
      const key = keyOf(from, to);
      const known = open.get(key);
      if (from === to) continue;
      if (!known) open.set(key, { from, to, face: first, count: turn === 0 ? 0 : 1 });
      // A face without area has no direction: it cancels whatever it meets.
      else if (turn === 0 || known.count === 0) open.delete(key);
      else if ((known.count += known.from === from ? 1 : -1) === 0) open.delete(key);
    }
  }
  return [...open.values()];
}

/** Points just inside the corners of a border, clear of any outline that runs along it. */
function probesOf(sketch: Sketch, faces: number[], border: BorderLink[]): number[][] {
  const step = Math.ceil(border.length / MOST_PROBES);
  const chosen = border.filter(({ count }, at) => count !== 0 && at % step === 0);
  return chosen.map(({ from, face }) =>
    [sketch.x, sketch.y].map((along) => {
      const middle = (along[faces[face]] + along[faces[face + 1]] + along[faces[face + 2]]) / 3;
      return along[from] + PROBE_SHARE * (middle - along[from]);
    }),
  );
}
