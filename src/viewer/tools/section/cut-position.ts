import type { Box, Vec3 } from 'boxwood-bvh';
import { planeAxes, type PlaneAxes } from 'boxwood-bvh/analysis';
import { Vector3 } from 'three';
import { cornersOf } from '../../../report/box-edges.js';
import type { Cut } from '../../workspace/cut.js';

/** The axis that a direction is nearest to. */
export function nearestAxis(direction: number[]): number {
  const sizes = direction.map(Math.abs);
  return sizes.indexOf(Math.max(...sizes));
}

/** The axis that a cut is perpendicular to, or -1. */
export function axisOf({ normal }: Cut): number {
  return normal.filter((value) => value !== 0).length === 1 ? nearestAxis(normal) : -1;
}

/**
 * The unit normal along which positions are measured. Flipping the cut does not change it, so on an
 * axis a position is that coordinate.
 */
function measuringAxisOf({ normal }: Cut): Vector3 {
  return new Vector3(...normal).normalize().multiplyScalar(Math.sign(normal[nearestAxis(normal)]));
}

export const positionOf = (cut: Cut): number => measuringAxisOf(cut).dot(new Vector3(...cut.point));

/** The positions at which the plane enters and leaves a box. */
export function spanOf(cut: Cut, bounds: Box): [number, number] {
  const positions = cornersOf(bounds).map((point) => positionOf({ ...cut, point }));
  return [Math.min(...positions), Math.max(...positions)];
}

/** On an axis it is exact, so a typed height can put the plane right on a face. */
export function movedTo(cut: Cut, position: number): Cut {
  const point = new Vector3(...cut.point);
  if (axisOf(cut) >= 0) point.setComponent(axisOf(cut), position);
  else point.addScaledVector(measuringAxisOf(cut), position - positionOf(cut));
  return { point: point.toArray(), normal: cut.normal };
}

/**
 * Axes for a drawing in the model's coordinates, whichever side the cut keeps. A level cut is seen
 * from above, and any other from the side on which a coordinate rises to the right.
 */
export function drawingAxes(cut: Cut, upward: Vec3): PlaneAxes {
  const normal = measuringAxisOf(cut);
  const axes = planeAxes(normal.toArray(), upward);
  const runsBackwards = axes.right[nearestAxis(axes.right)] < 0;
  return runsBackwards ? planeAxes(normal.negate().toArray(), upward) : axes;
}
