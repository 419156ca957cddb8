import type { Vec3 } from 'boxwood-bvh';
import { Plane, Vector3, type Ray } from 'three';

/** What lies on the side that the normal points to is removed. */
export interface Cut {
  point: Vec3;
  normal: Vec3;
}

/** The cut as a three.js plane, whose positive side is the one that is kept. */
export function keptSide({ point, normal }: Cut): Plane {
  const inwards = new Vector3(...normal).normalize().negate();
  return new Plane().setFromNormalAndCoplanarPoint(inwards, new Vector3(...point));
}

/** The stretch of `viewRay` that the cut keeps, if any. */
export function keptRange(viewRay: Ray, cut: Cut): { near: number; far: number } | null {
  const plane = keptSide(cut);
  const height = plane.distanceToPoint(viewRay.origin);
  const climb = plane.normal.dot(viewRay.direction);
  if (climb > 0) return { near: Math.max(-height / climb, 0), far: Infinity };
  if (height < 0) return null;
  return { near: 0, far: climb < 0 ? -height / climb : Infinity };
}
