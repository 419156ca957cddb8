// Most faces whose boxes intersect are neighbours on a smooth or flat surface. Projected along one
// axis they lie side by side, which proves them disjoint far more cheaply than the full test.

import type { Corners } from '../../geometry/corners.js';
import { turn } from '../../geometry/span.js';
import type { Vec3 } from '../../geometry/vector.js';

/** Whether the projections share no more than the first `shared` corners. False when in doubt. */
export function projectionsAreApart(a: Corners, b: Corners, shared: number, axis: number): boolean {
  const aTurn = turn(a[0], a[1], a[2], axis);
  const bTurn = turn(b[0], b[1], b[2], axis);
  if (shared === 0)
    return hasSeparatingEdge(a, aTurn, b, axis) || hasSeparatingEdge(b, bTurn, a, axis);
  if (shared === 2) return aTurn * bTurn < 0;
  return (
    shared === 1 &&
    isOutsideWedge(a, aTurn, b[1], axis) &&
    isOutsideWedge(a, aTurn, b[2], axis) &&
    isOutsideWedge(b, bTurn, a[1], axis)
  );
}

/** Whether all of `other` lies beyond one edge of `own`. */
function hasSeparatingEdge(own: Corners, ownTurn: number, other: Corners, axis: number): boolean {
  for (let edge = 0; edge < 3; edge++) {
    const from = own[edge];
    const to = own[(edge + 1) % 3];
    let beyond = 0;
    while (beyond < 3 && ownTurn * turn(from, to, other[beyond], axis) < 0) beyond++;
    if (beyond === 3) return true;
  }
  return false;
}

/** The wedge is the angle at the triangle's first corner. */
const isOutsideWedge = (own: Corners, ownTurn: number, point: Vec3, axis: number): boolean =>
  ownTurn * turn(own[0], own[1], point, axis) < 0 ||
  ownTurn * turn(own[2], own[0], point, axis) < 0;
