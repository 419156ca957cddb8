import type { Vec3 } from '../../geometry/vector.js';
import { EdgeKind, kindOfEdge } from '../../tree/surface/edge-rings.js';
import { checkTree, partAt, perRevision, type AnyTree } from '../any-tree.js';
import { joinedMeshOf } from '../surface-of.js';
import { traceClosingCracks } from './close-cracks.js';
import { coveredArea } from './covered-area.js';
import { cutParts, type Piece } from './cut-parts.js';
import { CuttingPlane, planeAxes, type PlaneLike } from './cutting-plane.js';
import { findHoles } from './find-holes.js';
import { lengthOf, toRings, type Ring } from './rings.js';
import { NodeTable, type Link } from './node-table.js';
import { traceChains } from './trace-chains.js';

export interface SectionLoop {
  /**
   * In order; a closed loop does not repeat its first. Seen from the side that the normal points
   * to, an outline runs counter-clockwise and a hole clockwise.
   */
  points: Vec3[];
  closed: boolean;
  length: number;
  /** Negative for a hole, and 0 for an open chain. */
  area: number;
  /** For a hole, the index of the loop that it is cut out of. */
  holeIn: number | null;
  /** The instance that it was cut from: 0 for a single tree, and -1 if pieces had to be joined. */
  instance: number;
  /** The total length of the gaps that were bridged to close it: 0 for a true loop. */
  bridged: number;
  /** The two ends of each of those gaps. */
  gaps: [Vec3, Vec3][];
}

export interface Section {
  /** Closed loops, largest first, and then open chains. */
  loops: SectionLoop[];
  /** The area of the solids minus their holes. An area where parts overlap counts once. */
  area: number;
  /** The length of all loops and chains. */
  perimeter: number;
}

/**
 * What a plane cuts from the triangles of a tree. Faces that lie in the plane, to the
 * resolution, belong to the section, whichever side the solid is on. An open mesh gives open chains,
 * though a crack of under a thousandth of the mesh's size and of the loop's length is bridged.
 *
 * @example
 * const { loops, area } = section(tree, plane([0, 0, 1.2], [0, 0, 1]));
 */
export function section(tree: AnyTree, plane: PlaneLike): Section {
  checkTree(tree);
  const cutter = new CuttingPlane(plane);
  const table = new NodeTable(planeAxes(cutter.normal));
  const pieces = cutParts(tree, cutter, table);
  const models = [...new Set(pieces.map(({ model }) => model))];
  const byModel = models.map((model) => pieces.filter((piece) => piece.model === model));
  const traced = byModel.map((own) => traceParts(own, table));
  const rings = traced.flatMap((own) => own.rings);
  const chains = traced.flatMap((own) => own.chains);
  rings.sort((a, b) => b.area - a.area);
  findHoles(table, rings, (part) => isWoundAlike(partAt(tree, part).tree));
  const loops = [...closedLoops(table, rings), ...chains];
  const perimeter = loops.reduce((sum, { length }) => sum + length, 0);
  return { loops, area: coveredArea(table, rings), perimeter };
}

const isWoundAlike = perRevision((tree: AnyTree): boolean => {
  const { faces, rings } = joinedMeshOf(tree);
  return rings.every((_, edge) => kindOfEdge(faces, rings, edge) !== EdgeKind.Inconsistent);
});

/**
 * Traces the pieces of one model. Each closes its own loops first, so that parts which touch stay
 * distinct.
 */
function traceParts(pieces: Piece[], table: NodeTable): { rings: Ring[]; chains: SectionLoop[] } {
  const rings: Ring[] = [];
  const leftOver: Link[][] = [];
  const partOfNode = new Map<number, number>();
  let largestOpen = 0;
  for (const { cut, part, size } of pieces) {
    const traced = cut.outlines(size).map((links) => traceClosingCracks(table, links, size));
    const cycles = traced.flatMap((it) => it.cycles);
    const loose = traced.flatMap((it) => it.loose);
    for (const ring of toRings(table, cycles, part)) {
      rings.push(cut.isTwoSided ? { ...ring, winding: 0 } : ring);
    }
    for (const { from, to } of loose) partOfNode.set(from, part).set(to, part);
    if (loose.length > 0) largestOpen = Math.max(largestOpen, size);
    leftOver.push(loose);
  }

  const joined = traceClosingCracks(table, leftOver.flat(), largestOpen);
  const chains = traceChains(joined.loose).map((nodes) => {
    const [part, ...others] = new Set(nodes.map((node) => partOfNode.get(node)!));
    return openLoop(table, nodes, others.length > 0 ? -1 : part);
  });
  return {
    rings: rings.concat(toRings(table, joined.cycles)),
    chains: chains.filter(({ length }) => length > 4 * table.roundingError),
  };
}

function closedLoops(table: NodeTable, rings: Ring[]): SectionLoop[] {
  const places = new Map(rings.map((ring, place) => [ring, place]));
  return rings.map(({ nodes, area, holeIn, part, bridges }) => ({
    points: (holeIn ? nodes.toReversed() : nodes).map((node) => table.pointOf(node)),
    closed: true,
    length: lengthOf(table, nodes, true),
    area: holeIn ? -area : area,
    holeIn: holeIn && places.get(holeIn)!,
    instance: part,
    bridged: bridges.reduce((sum, { from, to }) => sum + table.distance(from, to), 0),
    gaps: bridges.map(({ from, to }) => [table.pointOf(from), table.pointOf(to)]),
  }));
}

function openLoop(table: NodeTable, nodes: number[], instance: number): SectionLoop {
  const points = nodes.map((node) => table.pointOf(node));
  const length = lengthOf(table, nodes, false);
  return { points, closed: false, length, area: 0, holeIn: null, instance, bridged: 0, gaps: [] };
}
