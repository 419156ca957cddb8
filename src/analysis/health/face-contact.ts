// The tests on two faces of different shells. Those may be shells of one surface, or of two.

import { closestBetween } from '../../geometry/closest-between.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import { blankVector, dot, type Vec3 } from '../../geometry/vector.js';
import { outwardNormal, type Surface } from '../../tree/surface/surface.js';
import { leastHeightOf, readFace } from '../../tree/surface/welded-mesh.js';
import { pointOver } from '../../tree/surface/windings.js';
import { toleranceBetween } from '../surface-of.js';
import { penetrationDepth } from '../triangle-contact.js';
import { testOf } from './faces-cross.js';

/**
 * Winding numbers are sampled this many tolerances off a face, beyond anything that only touches
 * it.
 */
export const PROBE_HEIGHT = 2;
/** A face that is fewer tolerances wide than this is too narrow to probe from. */
const PROBED_WIDTH = 16;

/** How deeply two faces cross, which is negative for a gap. Null unless they touch, to a tolerance. */
export function depthOfContact(a: Corners, b: Corners, tolerance: number): number | null {
  const depth = penetrationDepth(a, b, -tolerance);
  if (tolerance === 0) return testOf(a).meets(b) ? depth : null;
  if (depth < -tolerance) return null;
  // Sharp corners can be far apart although no separating axis shows a wide gap.
  return depth < 0 && closestBetween(a, b).distance > Math.sqrt(3) * tolerance ? null : depth;
}

export const faceSameWay = (one: Surface, first: number, other: Surface, second: number): boolean =>
  dot(outwardNormal(one, first, blankVector()), outwardNormal(other, second, blankVector())) > 0;

/** A point just in front of a face and one just behind it. None for a face that is too narrow. */
export function probePoints(surface: Surface, face: number): Vec3[] {
  const width = leastHeightOf(readFace(surface, face, blankCorners()));
  const tolerance = toleranceBetween(surface, face) || width * 2 ** -24;
  const heights = width > PROBED_WIDTH * tolerance ? [PROBE_HEIGHT, -PROBE_HEIGHT] : [];
  return heights.map((height) => pointOver(surface, face, height * tolerance));
}
