import { blankCorners, type Corners } from '../../geometry/corners.js';
import type { Polygon } from '../../geometry/polygon.js';
import type { OrientedSource } from '../oriented-source.js';

/** Tries the primitives that come within `margin` of a polygon on every axis, until one splits a piece. */
export function findCutter(
  source: OrientedSource,
  polygon: Polygon,
  margin: number,
  split: (corners: Corners) => Polygon[] | null,
): Polygon[] | null {
  const corners = blankCorners();
  let halves: Polygon[] | null = null;
  source.walkAround(
    polygon,
    Math.sqrt(3) * margin,
    (id) => (halves = split(source.readCorners(id, corners))) !== null,
  );
  return halves;
}
