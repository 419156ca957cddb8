import { lengthOf } from './rings.js';
import type { Link, NodeTable } from './node-table.js';
import { linksByNode, traceCycles, type Traced } from './trace-cycles.js';

/**
 * CAD faces that were meshed one by one leave cracks that are wider than the resolution. They are
 * bridged only to close a loop, up to this share of both the mesh's size and the loop's length.
 */
export const MAX_CRACK_FRACTION = 2 ** -10;

/** Like `traceCycles`, but also closes cycles that cracks interrupt. `size` is the mesh's size. */
export function traceClosingCracks(table: NodeTable, links: Link[], size: number): Traced {
  const { cycles, loose: open } = traceCycles(table, links);

  const negligible = table.resolution + table.roundingError;
  const bridges = findBridges(table, open, Math.max(MAX_CRACK_FRACTION * size, negligible));
  const widthOf = ({ from, to }: Link): number => table.distance(from, to);
  for (const bridge of bridges) bridge.isBridge = widthOf(bridge) > negligible;

  const traced = traceCycles(table, [...open, ...bridges]);

  const loose = [traced.loose];
  for (const cycle of traced.cycles) {
    const widest = MAX_CRACK_FRACTION * lengthOf(table, cycle.nodes, true);
    if (cycle.links.some((link) => link.isBridge && widthOf(link) > widest))
      loose.push(cycle.links);
    else cycles.push(cycle);
  }
  return { cycles, loose: loose.flat().filter((link) => !link.isBridge) };
}

/** Pairs loose ends that are within `gap` of each other, nearest first. */
function findBridges(table: NodeTable, links: Link[], gap: number): Link[] {
  const { x } = table;
  const ends = [...linksByNode(links)].filter(([, own]) => own.length === 1);
  ends.sort(([a], [b]) => x[a] - x[b]);
  const pairs: Link[] = [];
  ends.forEach(([node, [link]], at) => {
    for (let next = at + 1; next < ends.length && x[ends[next][0]] - x[node] <= gap; next++) {
      const [other, [otherLink]] = ends[next];
      if (otherLink === link || table.distance(node, other) > gap) continue;
      pairs.push(link.to === node ? { from: node, to: other } : { from: other, to: node });
    }
  });
  pairs.sort((a, b) => table.distance(a.from, a.to) - table.distance(b.from, b.to));

  const taken = new Set<number>();
  return pairs.filter(({ from, to }) => {
    if (taken.has(from) || taken.has(to)) return false;
    taken.add(from).add(to);
    return true;
  });
}
