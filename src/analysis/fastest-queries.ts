import { Overlap, boxHolds } from '../geometry/box.js';
import { blankCorners } from '../geometry/corners.js';
import { centreOf } from '../geometry/polygon.js';
import { Queryable } from '../tree/queryable.js';
import type { TreeSource } from '../tree/search/tree-source.js';
import { perRevision, type AnyTree } from './any-tree.js';
import { orientedSourceOf } from './oriented-source.js';

const SAMPLES = 64;
/** The kernel tests about this many triangles in the time of one whole walk by oriented boxes. */
const CROWD = 160;

class OrientedTree extends Queryable {
  constructor(readonly source: TreeSource) {
    super();
  }
}

/**
 * What to ask for the many closest points and rays of an analysis: the tree itself or, if its boxes
 * overlap as those of slivers do, the same primitives under oriented boxes. The answers are equal.
 */
export const fastestQueriesOf = perRevision((tree: AnyTree): Queryable =>
  isCrowded(tree.source) ? new OrientedTree(orientedSourceOf(tree)) : tree,
);

/** Whether the centre of a typical primitive lies in the leaves of very many others. */
function isCrowded(source: TreeSource): boolean {
  if (source.size <= CROWD) return false;
  const corners = blankCorners();
  let count = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    // Steps of the golden ratio keep out of time with any pattern in the order of the faces.
    const id = Math.floor(((sample * 0.6180339887) % 1) * source.size);
    if (!source.isSearched(id) || source.cornerCount(id) === 1) continue;
    const centre = centreOf(source.readCorners(id, corners));
    // A few very crowded samples must not decide for the whole.
    const most = count + 8 * CROWD;
    source.walkOverlaps({
      locate: (box) => (boxHolds(box, centre) ? Overlap.Crossing : Overlap.Outside),
      visit: () => ++count >= most,
    });
  }
  return count > SAMPLES * CROWD;
}
