// A sphere leaves each triangle of a floor upward. For a box, the shortest way out of a single triangle may
// be sideways, into its neighbour. So a box's touches are judged together.

import { faceNormal, type Corners } from '../corners.js';
import { heightOver, type Plane } from '../polygon.js';
import {
  blankVector,
  cross,
  equal,
  flip,
  negate,
  normalize,
  subtract,
  type Dimensions,
  type Vec3,
} from '../vector.js';
import { contactPlaneOf, isBehind, toleranceOf } from './contact-planes.js';
import type { MovingShape } from './moving-shape.js';
import type { Touch } from './touch.js';

/** Gives all the touches of a flat region that region's normal, unless one of their own ways out is shorter for all. */
export function mergeFlatRegions(
  shape: MovingShape,
  touches: Touch[],
  dimensions: Dimensions,
): void {
  const merged = new Set<Touch>();
  for (const touch of touches) {
    shape.prepareFor(touch.corners);
    for (const side of merged.has(touch) ? [] : sidesOf(touch.corners, dimensions)) {
      const { normal } = side;
      const gapOf = (direction: Vec3, { corners }: Touch): number =>
        shape.gapAlong(direction, corners);
      if (gapOf(negate(normal), touch) > gapOf(normal, touch)) flip(normal);
      const gap = gapOf(normal, touch);
      const tolerance = toleranceOf(shape, contactPlaneOf(shape, { ...touch, normal, gap }));
      const region = touches.filter(({ corners }) =>
        hasSideIn(side, corners, tolerance, dimensions),
      );
      const isShorter = (way: Touch): boolean =>
        region.every((each) => gapOf(way.normal, each) > gap + tolerance);
      for (const each of region) if (dimensions === 3) merged.add(each);
      if (region.some(isShorter)) continue;
      for (const each of region) {
        each.normal = normal;
        each.gap = gapOf(normal, each);
        merged.add(each);
      }
      break;
    }
  }
}

/**
 * Puts first a touch that lies behind no other's plane. The side of a floor tile is buried in that way, and
 * the top of the tile is not.
 */
export function exposedFirst<Each extends Touch>(shape: MovingShape, touches: Each[]): Each[] {
  const covers = (touch: Touch, other: Touch): boolean => {
    shape.prepareFor(touch.corners);
    return isBehind(shape, contactPlaneOf(shape, touch), other.corners);
  };
  let exposed = touches[0];
  for (const other of touches)
    if (!covers(exposed, other) && covers(other, exposed)) exposed = other;
  return exposed ? [exposed, ...touches.filter((touch) => touch !== exposed)] : [];
}

/** The plane of a triangle in 3D, or the lines of the edges in 2D. */
function sidesOf(corners: Corners, dimensions: Dimensions): Plane[] {
  const sides =
    dimensions === 3
      ? [{ point: corners[0], normal: faceNormal(corners, blankVector()) }]
      : corners.map((point, at) => ({
          point,
          normal: normalize(cross(subtract(corners[(at + 1) % 3], point), [0, 0, 1])),
        }));
  return sides.filter(({ normal }) => !Number.isNaN(normal[0]));
}

function hasSideIn(
  plane: Plane,
  corners: Corners,
  tolerance: number,
  dimensions: Dimensions,
): boolean {
  const onPlane = corners.filter((corner) => Math.abs(heightOver(plane, corner)) <= tolerance);
  return (
    onPlane.length === 3 ||
    (dimensions === 2 && onPlane.length === 2 && !equal(onPlane[0], onPlane[1]))
  );
}
