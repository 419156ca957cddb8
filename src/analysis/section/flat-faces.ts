import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { faceOfEdge, nextEdge } from '../../tree/surface/welded-mesh.js';
import { traceClosingCracks } from './close-cracks.js';
import { linksAwayFrom, maxCrackWidth, linkTree } from './near-links.js';
import { ringContains, toRings } from './rings.js';
import { keyOf, toggleLinks, type Link, type NodeTable } from './node-table.js';

/** A piece of a patch's border, with the patch on its left. */
interface BorderLink extends Link {
  /** The first corner of the face that it belongs to. */
  face: number;
  /** How many more faces have it this way than the other. 0 on a face without area. */
  count: number;
}

/** The segments in the plane that come from faces which do not lie in it. */
export interface UprightFaces {
  /** The outline just under the plane. */
  under: Link[];
  /** The links of `under` at which the surface ends. */
  seams: Link[];
  /** Edges from which a face rises. Those that no flat face has are an open mesh's border. */
  rims: Link[];
}

/** How many corners of a patch are tried, and how far towards the middle of their face. */
const MAX_PROBES = 256;
const CORNER_SHARE = 2 ** -10;

/**
 * Widens an outline by the faces that lie in its plane. A solid is a closed set, so its section
 * holds the underside of an overhang as well as all that is solid just below. Returns that outline,
 * and then the border of each patch that straddles it, as one solid stacked on another may.
 *
 * @param faces Three nodes each.
 * @param size Of the mesh.
 */
export function addFlatFaces(
  table: NodeTable,
  faces: number[],
  { under, seams, rims }: UprightFaces,
  size: number,
): Link[][] {
  const outline = toggleLinks(new Map(), under);
  const { cycles, loose } = traceClosingCracks(table, under, size);
  const solid = toRings(table, cycles);
  const { patches, edges } = findPatches(faces, outline);
  const borders = patches.map((patch) => borderOf(table, faces, patch));
  // Only a closed outline has solid on its other side, for a patch to merge with.
  const unclosed = loose.filter(({ from, to }) => outline.delete(keyOf(from, to)));

  const isCovered = ([x, y]: number[]): boolean =>
    solid.filter((ring) => ringContains(table, ring, x, y)).length % 2 === 1;
  const seamTree = linkTree(table, seams);

  const straddling: Link[][] = [];
  for (const border of borders) {
    const corners = probesOf(table, faces, border, CORNER_SHARE);
    const outside = corners.filter((probe) => !isCovered(probe));
    if (outside.length === 0) continue;
    // A lid that was meshed apart from its walls may jut out over them by a crack's width.
    const crack = { maxDistance: maxCrackWidth(table, border, size) };
    const isOnSeam = (point: number[]): boolean => seamTree.closestPoint(point, crack) !== null;
    if (outside.every(isOnSeam) && probesOf(table, faces, border, 1).some(isCovered)) continue;
    if (outside.length < corners.length) straddling.push(border);
    else toggleLinks(outline, border);
  }
  seamTree.dispose();

  // A wall that was meshed apart from the flat face that it meets repeats that face's border.
  const unmatched = [...unclosed, ...rims].filter(({ from, to }) => !edges.has(keyOf(from, to)));
  const free = linksAwayFrom(table, unmatched, borders.flat(), size);
  return [[...outline.values(), ...free], ...straddling];
}

/** Groups the faces that are joined by edges not on the outline. */
function findPatches(
  faces: number[],
  outline: Map<number, Link>,
): { patches: number[][]; edges: Map<number, number> } {
  const sets = new DisjointSets(faces.length / 3);
  const edges = new Map<number, number>();
  faces.forEach((node, edge) => {
    const key = keyOf(node, faces[nextEdge(edge)]);
    if (!edges.has(key)) edges.set(key, faceOfEdge(edge));
    else if (!outline.has(key)) sets.join(faceOfEdge(edge), edges.get(key)!);
  });
  return { patches: sets.groups(), edges };
}

/** The border of a patch. With every face wound counter-clockwise, its interior edges cancel. */
function borderOf(table: NodeTable, faces: number[], patch: number[]): BorderLink[] {
  const open = new Map<number, BorderLink>();
  for (const first of patch.map((face) => 3 * face)) {
    const turn = table.signedDoubleArea(faces[first], faces[first + 1], faces[first + 2]);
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

/** Points on the way from a border's corners to the middles of their faces, clear of the border. */
function probesOf(
  table: NodeTable,
  faces: number[],
  border: BorderLink[],
  share: number,
): number[][] {
  const step = Math.ceil(border.length / MAX_PROBES);
  const chosen = border.filter(({ count }, at) => count !== 0 && at % step === 0);
  return chosen.map(({ from, face }) =>
    [table.x, table.y].map((along) => {
      const middle = (along[faces[face]] + along[faces[face + 1]] + along[faces[face + 2]]) / 3;
      return along[from] + share * (middle - along[from]);
    }),
  );
}
