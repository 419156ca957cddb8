import { Overlap, boxesMeet, type Box } from '../../geometry/box.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import type { Polygon } from '../../geometry/polygon.js';
import { advance } from '../../geometry/vector.js';
import type { TreeSource } from '../../tree/search/tree-source.js';

/** Tries the primitives that come within `margin` of a box, until one of them splits a piece. */
export function findCutter(
  source: TreeSource,
  { min, max }: Box,
  margin: number,
  split: (corners: Corners) => Polygon[] | null,
): Polygon[] | null {
  const near = { min: advance(min, [1, 1, 1], -margin), max: advance(max, [1, 1, 1], margin) };
  const corners = blankCorners();
  let halves: Polygon[] | null = null;
  source.walkOverlaps({
    locate: (box) => (boxesMeet(box, near) ? Overlap.Crossing : Overlap.Outside),
    visit: (id) => (halves = split(source.readCorners(id, corners))) !== null,
  });
  return halves;
}
