import type { Box3, Matrix4, Ray } from 'three';
import { MAX_COORDINATE } from '../index.js';

/**
 * A tree is searched over a range this much wider than the raycaster's. The exact `near` and `far`
 * are applied afterwards, in world space.
 */
export const RANGE_SLACK = 2 ** -10;

/**
 * Transforms a ray into an object's own space, by Cramer's rule, which is cheaper than a general
 * inverse.
 *
 * @returns The local length of a world unit along the ray; 0 if no ray is left, as under a scale of
 * 0.
 */
export function toLocalRay(ray: Ray, { elements: m }: Matrix4, target: Ray): number {
  // The inverse by row and column, times the determinant.
  const xx = m[5] * m[10] - m[6] * m[9];
  const xy = m[6] * m[8] - m[4] * m[10];
  const xz = m[4] * m[9] - m[5] * m[8];
  const yx = m[9] * m[2] - m[10] * m[1];
  const yy = m[10] * m[0] - m[8] * m[2];
  const yz = m[8] * m[1] - m[9] * m[0];
  const zx = m[1] * m[6] - m[2] * m[5];
  const zy = m[2] * m[4] - m[0] * m[6];
  const zz = m[0] * m[5] - m[1] * m[4];
  const inverse = 1 / (m[0] * xx + m[1] * xy + m[2] * xz);

  const { origin, direction } = target;
  const ox = ray.origin.x - m[12];
  const oy = ray.origin.y - m[13];
  const oz = ray.origin.z - m[14];
  origin.x = (xx * ox + xy * oy + xz * oz) * inverse;
  origin.y = (yx * ox + yy * oy + yz * oz) * inverse;
  origin.z = (zx * ox + zy * oy + zz * oz) * inverse;
  const { x, y, z } = ray.direction;
  direction.x = (xx * x + xy * y + xz * z) * inverse;
  direction.y = (yx * x + yy * y + yz * z) * inverse;
  direction.z = (zx * x + zy * y + zz * z) * inverse;

  const length = direction.length();
  if (!(origin.manhattanLength() <= MAX_COORDINATE && length > 0 && length < Infinity)) return 0;
  direction.divideScalar(length);
  return length / ray.direction.length();
}

/** Covers float32 rounding of what lies in a box, and float64 rounding of a ray to it. */
export function roundingMargin({ min, max }: Box3, { origin }: Ray): number {
  const reach = Math.max(min.manhattanLength(), max.manhattanLength());
  return 2 ** -22 * (reach + origin.manhattanLength());
}
