// Faces that were meshed apart share no edge where they meet, so their seam is found by distance.

import { AabbTree } from '../../tree/aabb-tree.js';
import { segments } from '../../tree/primitives/mesh-primitives.js';
import { MAX_CRACK_FRACTION } from './close-cracks.js';
import type { Link, NodeTable } from './node-table.js';

export function linkTree({ x, y }: NodeTable, links: Link[]): AabbTree<2> {
  const positions = Float64Array.from(
    links.flatMap(({ from, to }) => [x[from], y[from], x[to], y[to]]),
  );
  return AabbTree.build(segments({ positions, dimensions: 2 }));
}

export const middleOf = ({ x, y }: NodeTable, { from, to }: Link): number[] => [
  (x[from] + x[to]) / 2,
  (y[from] + y[to]) / 2,
];

/** How wide a crack beside some links may be, in a mesh of this size. */
export function maxCrackWidth(table: NodeTable, links: Link[], size: number): number {
  const length = links.reduce((sum, { from, to }) => sum + table.distance(from, to), 0);
  return MAX_CRACK_FRACTION * Math.min(size, length);
}

/** The links that do not run along any of `others`, across a crack. `size` is that of the mesh. */
export function linksAwayFrom(
  table: NodeTable,
  links: Link[],
  others: Link[],
  size: number,
): Link[] {
  if (links.length === 0 || others.length === 0) return links;
  const tree = linkTree(table, others);
  const { distances } = tree.closestPoints(links.flatMap((link) => middleOf(table, link)));
  tree.dispose();
  const gap = maxCrackWidth(table, others, size);
  return links.filter((_, at) => distances[at] > gap);
}
