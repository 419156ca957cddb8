import type { AnyTree } from '../analysis/any-tree.js';
import type { SectionLoop } from '../analysis/section/section.js';
import { ray } from '../geometry/queries.js';
import type { Projection } from './projection.js';
import { between, distanceBetween, type Vec2 } from './rect.js';

/**
 * The test point lies this far along an outline's longest side, and this fraction of that side's
 * length inside it.
 */
const ALONG = Math.SQRT1_2;
const INSIDE = 1e-4;

/**
 * Whether an outline encloses empty space, such as a pit in terrain or a scanned room. Rays cast up
 * and down from there hit front faces, whereas from inside a solid they hit back faces.
 */
export function isHollow(tree: AnyTree, outline: SectionLoop, projection: Projection): boolean {
  const place = justInside(outline.points.map((point) => projection.toPlan(point)));
  const probe = projection.toWorld(place, projection.heightOf(outline.points[0]));
  const rays = [1, -1].map((sign) => ray(probe, projection.toWorld([0, 0], sign)));
  const seen = (side: 'front' | 'back'): number =>
    rays.flatMap((viewRay) => tree.allHits(viewRay, { side })).length;
  return seen('front') > seen('back');
}

function justInside(ring: Vec2[]): Vec2 {
  let [from, to] = ring;
  let area = 0;
  const [originX, originY] = ring[0];
  ring.forEach((end, at) => {
    const start = ring.at(at - 1)!;
    area += (start[0] - originX) * (end[1] - originY) - (end[0] - originX) * (start[1] - originY);
    if (distanceBetween(start, end) > distanceBetween(from, to)) [from, to] = [start, end];
  });
  const [x, y] = between(from, to, ALONG);
  const step = Math.sign(area) * INSIDE;
  return [x - step * (to[1] - from[1]), y + step * (to[0] - from[0])];
}
