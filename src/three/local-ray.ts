import { Box3, Matrix4, Ray } from 'three';
import { MAX_COORDINATE, type AabbTree } from '../index.js';

const inverse = /* @__PURE__ */ new Matrix4();
const box = /* @__PURE__ */ new Box3();

/**
 * Takes a ray into an object's own space, with the roundings of three.js. False if no ray is left,
 * as under a scale of zero.
 */
export function toLocalRay(ray: Ray, matrixWorld: Matrix4, target: Ray): boolean {
  const { origin, direction } = target.copy(ray).applyMatrix4(inverse.copy(matrixWorld).invert());
  return origin.manhattanLength() <= MAX_COORDINATE && direction.lengthSq() > 0;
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
