import { IDENTITY, readMatrix } from '../../geometry/matrix.js';
import type { ConvexQuery, Query } from '../../geometry/queries.js';
import type { PlacedSource } from '../sources/placed-source.js';
import type { SceneSource } from '../sources/scene-source.js';
import { ConvexWalk, MAX_HALF_SPACES } from './convex-walk.js';
import { OverlapSearch } from './overlap-search.js';
import type { Counts } from './walks.js';

/**
 * The visible instances that have a primitive which meets a query, in no order. No box is empty, so
 * one that lies inside the query decides for its instance.
 */
export function instancesMeeting(source: SceneSource, query: Query, counts?: Counts): number[] {
  const anyPrimitive = new OverlapSearch(source, query, counts, () => true);
  if (query.type === 'convex' && query.planes.length <= MAX_HALF_SPACES) {
    return instancesInConvex(source, query, anyPrimitive);
  }
  const found: number[] = [];
  source.walkInstances({
    counts,
    locate: (box) => anyPrimitive.locate(box),
    visit(index, isInside) {
      if (isInside || source.walkInstance(index, anyPrimitive, 0, false)) found.push(index);
      return false;
    },
  });
  return found;
}

/** Moves the planes to each instance, which is cheaper and tighter than moving its boxes to them. */
function instancesInConvex(
  source: SceneSource,
  { planes }: ConvexQuery,
  exact: OverlapSearch,
): number[] {
  const { counts } = exact;
  const [outer, inner] = [new ConvexWalk(planes, counts), new ConvexWalk(planes, counts)];
  let instance: PlacedSource;
  const meets = (id: number, mask: number): boolean => {
    if (mask === 0) return true;
    instance.tree.source.readCorners(id, inner.corners);
    const answer = inner.meetsCorners(mask);
    if (answer === null) return exact.visit(instance.firstId + id, false);
    if (counts) counts.primitives++;
    return answer;
  };

  const found: number[] = [];
  const all = 2 ** planes.length - 1;
  outer.place(readMatrix(IDENTITY), source.roughBounds(), all);
  outer.walk(source.topNodes, all, (index, mask) => {
    if (mask !== 0) {
      instance = source.instances[index];
      const { box, data } = instance.tree.source;
      inner.place(instance.matrix, box, mask);
      if (!inner.walk(data, mask, meets)) return false;
    }
    found.push(index);
    return false;
  });
  return found;
}
