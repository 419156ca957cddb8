import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import type { Link, NodeTable } from './node-table.js';
import type { Cycle } from './trace-cycles.js';

/** A cycle that encloses something. */
export interface Ring {
  /** Counter-clockwise. */
  nodes: number[];
  area: number;
  /** In the node table's plane coordinates. */
  box: Box;
  /**
   * What its faces' winding implies: 1 if the solid is inside, -1 if outside, 0 if they disagree.
   */
  winding: number;
  /** The instance that it was cut from, or -1 if it took several. */
  part: number;
  /** For a hole, the ring that it is cut out of. */
  holeIn: Ring | null;
  bridges: Link[];
}

export function lengthOf(table: NodeTable, nodes: number[], isClosed: boolean): number {
  let length = isClosed ? table.distance(nodes[0], nodes[nodes.length - 1]) : 0;
  for (let at = 1; at < nodes.length; at++) length += table.distance(nodes[at - 1], nodes[at]);
  return length;
}

/** Leaves out cycles that are no wider than rounding: they run along a wall and back. */
export function toRings(table: NodeTable, cycles: Cycle[], part = -1): Ring[] {
  return cycles.flatMap(({ nodes, links }) => {
    const box = emptyBox();
    let area = 0;
    nodes.forEach((node, at) => {
      growBox(box, [table.x[node], table.y[node], 0]);
      if (at > 1) area += table.signedDoubleArea(nodes[0], nodes[at - 1], node) / 2;
    });
    if (Math.abs(area) <= table.roundingError * lengthOf(table, nodes, true)) return [];
    const along = links.filter(({ from }, at) => from === nodes[at]).length;
    const winding = (Number(along === links.length) - Number(along === 0)) * Math.sign(area);
    if (area < 0) nodes.reverse();
    const bridges = links.filter(({ isBridge }) => isBridge);
    return { nodes, area: Math.abs(area), box, winding, part, holeIn: null, bridges };
  });
}

/** Whether a point is inside a ring, by the even-odd rule. */
export function ringContains(
  { x, y }: NodeTable,
  { nodes, box }: Ring,
  atX: number,
  atY: number,
): boolean {
  if (atX < box.min[0] || atX > box.max[0] || atY < box.min[1] || atY > box.max[1]) return false;
  let isInside = false;
  let from = nodes[nodes.length - 1];
  for (const to of nodes) {
    if (y[from] > atY !== y[to] > atY) {
      const crossing = x[from] + ((atY - y[from]) / (y[to] - y[from])) * (x[to] - x[from]);
      if (crossing > atX) isInside = !isInside;
    }
    from = to;
  }
  return isInside;
}

/** For each ring, the others whose boxes overlap its own. */
export function neighboursOf(rings: Ring[]): Map<Ring, Ring[]> {
  const neighbours = new Map(rings.map((ring) => [ring, [] as Ring[]]));
  const sorted = rings.toSorted((a, b) => a.box.min[0] - b.box.min[0]);
  sorted.forEach((ring, at) => {
    const { min, max } = ring.box;
    for (let next = at + 1; next < sorted.length && sorted[next].box.min[0] < max[0]; next++) {
      const other = sorted[next];
      if (other.box.min[1] >= max[1] || other.box.max[1] <= min[1]) continue;
      neighbours.get(ring)!.push(other);
      neighbours.get(other)!.push(ring);
    }
  });
  return neighbours;
}
