import type { AnyTree } from '../analysis/any-tree.js';
import { boxAround } from '../geometry/box.js';
import { box, ray } from '../geometry/queries.js';
import type { Vec3 } from '../geometry/vector.js';
import type { Projection } from './projection.js';
import type { Vec2 } from './rect.js';
import { linesAndPointsOf } from './tiles/lines-and-points.js';

/**
 * The height of the first surface below `ceiling`, or null if there is none. Points and lines
 * within `radius` count too.
 */
export function surfaceHeight(
  tree: AnyTree,
  projection: Projection,
  [x, y]: Vec2,
  ceiling: number,
  radius = 0,
): number | null {
  const viewRay = ray(projection.toWorld([x, y], ceiling), projection.toWorld([0, 0], -1));
  const hit = tree.firstIntersection(viewRay);
  let height = hit ? projection.heightOf(hit.point) : -Infinity;
  const { min, max } = boxAround([
    projection.toWorld([x - radius, y - radius], height),
    projection.toWorld([x + radius, y + radius], ceiling),
  ]);
  for (const { shape } of linesAndPointsOf(tree).allIntersections(box(min, max))) {
    height = Math.max(height, ...shape.points.map((point) => projection.heightOf(point as Vec3)));
  }
  return height === -Infinity ? null : height;
}
