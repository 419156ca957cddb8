import { Overlap, exportBox, type Box } from '../../geometry/box.js';
import type { Dimensions } from '../../geometry/vector.js';
import type { TreeSource, Vector } from './tree-source.js';
import type { Counts } from './walks.js';

/** A query of the caller's own: CGAL's traversal traits. It may query again, or throw. */
export interface Visitor<D extends Dimensions = 3> {
  /**
   * Whether to look inside a box. Return `'inside'` to visit every primitive in the box without being
   * asked about the smaller boxes within it. The root's children have depth 1.
   */
  enter(box: Box<Vector<D>>, depth: number): boolean | 'inside';
  /**
   * Called for each primitive in a leaf that was entered. `isInside` is true if `enter` returned
   * `'inside'` for a box around it. Returning true stops the walk.
   */
  visit?(id: number, isInside: boolean): boolean | void;
  /**
   * If given, the children of a node are taken lowest first, and `enter` is asked about each only
   * when its turn comes, so it sees what the earlier ones found.
   */
  priority?(box: Box<Vector<D>>): number;
}

export function traverse<D extends Dimensions>(
  source: TreeSource,
  visitor: Visitor<D>,
  counts: Counts | undefined,
): void {
  const copy = (box: Box): Box<Vector<D>> => exportBox(box, source.dimensions) as Box<Vector<D>>;
  source.walkOverlaps({
    counts,
    priority: visitor.priority && ((box) => visitor.priority!(copy(box))),
    locate(box, depth) {
      const answer = visitor.enter(copy(box), depth);
      if (!answer) return Overlap.Outside;
      return answer === 'inside' ? Overlap.Inside : Overlap.Crossing;
    },
    visit(id, isInside) {
      if (counts) counts.primitives++;
      return visitor.visit?.(id, isInside) === true;
    },
  });
}
