import { Box3, Vector3, type Matrix4, type Ray } from 'three';
import { MAX_COORDINATE, type AabbTree } from '../index.js';

const rowX = /* @__PURE__ */ new Vector3();
const rowY = /* @__PURE__ */ new Vector3();
const rowZ = /* @__PURE__ */ new Vector3();
const box = /* @__PURE__ */ new Box3();

/**
 * Takes a ray into an object's own space, by Cramer's rule, which is cheaper than a general inverse.
 *
 * @returns The local length of a world unit along the ray; 0 if no ray is left, as under a scale of 0.
 */
export function toLocalRay(ray: Ray, { elements: m }: Matrix4, target: Ray): number {
  const { origin, direction } = target;
  // The rows of the inverse, times the determinant.
  rowX.set(m[5] * m[10] - m[6] * m[9], m[6] * m[8] - m[4] * m[10], m[4] * m[9] - m[5] * m[8]);
  rowY.set(m[9] * m[2] - m[10] * m[1], m[10] * m[0] - m[8] * m[2], m[8] * m[1] - m[9] * m[0]);
  rowZ.set(m[1] * m[6] - m[2] * m[5], m[2] * m[4] - m[0] * m[6], m[0] * m[5] - m[1] * m[4]);
  const inverse = 1 / (m[0] * rowX.x + m[1] * rowX.y + m[2] * rowX.z);

  origin.set(ray.origin.x - m[12], ray.origin.y - m[13], ray.origin.z - m[14]);
  origin.set(rowX.dot(origin) * inverse, rowY.dot(origin) * inverse, rowZ.dot(origin) * inverse);
  const along = ray.direction;
  direction.set(rowX.dot(along) * inverse, rowY.dot(along) * inverse, rowZ.dot(along) * inverse);
  const length = direction.length();
  if (!(origin.manhattanLength() <= MAX_COORDINATE && length > 0 && length < Infinity)) return 0;
  direction.divideScalar(length);
  return length / along.length();
}

/** Every primitive within `margin` of a ray, and some of their neighbours, by ascending id. */
export function idsNearRay(tree: AabbTree, ray: Ray, margin: number): number[] {
  const ids: number[] = [];
  tree.traverse({
    enter({ min, max }) {
      box.min.fromArray(min);
      box.max.fromArray(max);
      return ray.intersectsBox(box.expandByScalar(margin));
    },
    visit: (id) => void ids.push(id),
  });
  return ids.sort((a, b) => a - b);
}

/** Covers float32 rounding of what lies in a box, and float64 rounding of a ray to it. */
export function roundingMargin({ min, max }: Box3, { origin }: Ray): number {
  const reach = Math.max(min.manhattanLength(), max.manhattanLength());
  return 2 ** -22 * (reach + origin.manhattanLength());
}
