import type { Query } from '../../geometry/queries.js';
import type { SceneSource } from '../sources/scene-source.js';
import { OverlapSearch } from './overlap-search.js';
import type { Counts } from './walks.js';

/** The visible instances that have a primitive which meets a query, in no order. */
export function instancesMeeting(source: SceneSource, query: Query, counts?: Counts): number[] {
  const found: number[] = [];
  const anyPrimitive = new OverlapSearch(source, query, counts, () => true);
  source.walkInstances({
    counts,
    locate: (box) => anyPrimitive.locate(box),
    visit(index, isInside) {
      // The top level holds no empty instance, so a box that is inside has a primitive that is.
      if (isInside || source.walkInstance(index, anyPrimitive, 0, false)) found.push(index);
      return false;
    },
  });
  return found;
}
