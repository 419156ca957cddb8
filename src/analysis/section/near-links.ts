// Faces that were meshed apart share no edge where they meet, so their seam is found by distance.

import { AabbTree } from '../../tree/aabb-tree.js';
import { segments } from '../../tree/primitives/mesh-primitives.js';
import { CRACK } from './close-cracks.js';
import type { Link, Sketch } from './sketch.js';

export function linkTree({ x, y }: Sketch, links: Link[]): AabbTree<2> {
  const positions = Float64Array.from(
    links.flatMap(({ from, to }) => [x[from], y[from], x[to], y[to]]),
  );
  return AabbTree.build(segments({ positions, dimensions: 2 }));
}

export const middleOf = ({ x, y }: Sketch, { from, to }: Link): number[] => [
  (x[from] + x[to]) / 2,
  (y[from] + y[to]) / 2,
];

/** How wide a crack beside some links may be, in a mesh of this size. */
export function crackBeside(sketch: Sketch, links: Link[], size: number): number {
  const length = links.reduce((sum, { from, to }) => sum + sketch.distance(from, to), 0);
  return CRACK * Math.min(size, length);
}

/** The links that do not run along any of `others`, across a crack. `size` is that of the mesh. */
export function clearOf(sketch: Sketch, links: Link[], others: Link[], size: number): Link[] {
  if (links.length === 0 || others.length === 0) return links;
  const tree = linkTree(sketch, others);
  const { distances } = tree.closestPoints(links.flatMap((link) => middleOf(sketch, link)));
  tree.dispose();
  const gap = crackBeside(sketch, others, size);
  return links.filter((_, at) => distances[at] > gap);
}
