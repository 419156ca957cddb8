import { addTo } from '../../geometry/multimap.js';
import type { Link, NodeTable } from './node-table.js';

/** Nodes in order. The last is joined to the first. */
export interface Cycle {
  nodes: number[];
  /** The link that leaves each node, which may run either way. */
  links: Link[];
}

export interface Traced {
  cycles: Cycle[];
  /** The links that are on none of them. */
  loose: Link[];
}

/** Angles that differ by less than this many radians count as equal. */
const SAME_ANGLE = 2 ** -24;

/** The links at each node. */
export function linksByNode(links: Link[]): Map<number, Link[]> {
  const linksAt = new Map<number, Link[]>();
  for (const link of links) {
    addTo(linksAt, link.from, link);
    addTo(linksAt, link.to, link);
  }
  return linksAt;
}

export const otherEnd = ({ from, to }: Link, node: number): number => from + to - node;

/** Takes a link off the lists of both its nodes. */
export function removeLink(linksAt: Map<number, Link[]>, link: Link): void {
  for (const node of [link.from, link.to]) {
    const own = linksAt.get(node)!;
    own.splice(own.indexOf(link), 1);
  }
}

/**
 * Sorts links into cycles, whichever way they run, and those that are on none. Where several meet,
 * starting on the far left and always turning right peels the outermost cycle first. So a fin or a
 * partition inside a solid is left over, and does not take a share of the outline.
 */
export function traceCycles(table: NodeTable, links: Link[]): Traced {
  const { x, y } = table;
  const linksAt = linksByNode(links);
  const cycles: Cycle[] = [];
  const loose: Link[] = [];
  const placeOnPath = new Map<number, number>();

  for (const start of [...linksAt.keys()].sort((a, b) => x[a] - x[b] || y[a] - y[b])) {
    const path = [start];
    const steps: Link[] = [];
    placeOnPath.set(start, 0);
    while (path.length > 0) {
      const node = path[path.length - 1];
      const link = rightmost(table, linksAt.get(node)!, node, path.at(-2));
      if (!link) {
        placeOnPath.delete(path.pop()!);
        if (steps.length > 0) loose.push(steps.pop()!);
        continue;
      }
      removeLink(linksAt, link);
      steps.push(link);
      const next = otherEnd(link, node);
      const place = placeOnPath.get(next);
      if (place === undefined) {
        placeOnPath.set(next, path.length);
        path.push(next);
        continue;
      }
      const nodes = [next, ...path.splice(place + 1)];
      for (const passed of nodes.slice(1)) placeOnPath.delete(passed);
      cycles.push({ nodes, links: steps.splice(place) });
    }
  }
  return { cycles, loose };
}

/**
 * The link that turns furthest right. Among coincident links it prefers one that runs forward, and
 * a U-turn comes last.
 */
function rightmost(
  { x, y }: NodeTable,
  choices: Link[],
  node: number,
  previous: number | undefined,
): Link | undefined {
  if (choices.length < 2) return choices[0];
  const inX = previous === undefined ? 1 : x[node] - x[previous];
  const inY = previous === undefined ? 0 : y[node] - y[previous];
  const angleOf = (link: Link): number => {
    const outX = x[otherEnd(link, node)] - x[node];
    const outY = y[otherEnd(link, node)] - y[node];
    const angle = Math.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
    return (angle < SAME_ANGLE - Math.PI ? Math.PI : angle) + (link.to === node ? SAME_ANGLE : 0);
  };
  return choices.reduce((best, link) => (angleOf(link) < angleOf(best) ? link : best));
}
