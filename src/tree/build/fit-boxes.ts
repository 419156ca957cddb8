import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import { float32Above, float32Below } from '../../geometry/rounding.js';
import type { Vec3 } from '../../geometry/vector.js';
import {
  AXIS_WORDS,
  CHILDREN,
  HIGH_X,
  LINK,
  NODE_WORDS,
  NO_CHILD,
} from '../../kernel/node-format.js';
import { firstSlot, leafSize, leafStart, type TreeData } from '../data/tree-data.js';
import { isFloat32, readBox, type Primitives } from '../primitives/primitives.js';

/** The tight box of every slot, in the primitives' coordinates and the layout of the nodes. */
export function tightBoxes(
  { links, order }: Pick<TreeData, 'links' | 'order'>,
  primitives: Primitives,
): Float64Array {
  const tight = new Float64Array(links.length);
  const box = emptyBox();
  const part = emptyBox();
  // Children come after their parents, so one backward sweep has them ready.
  for (let node = links.length - NODE_WORDS; node >= 0; node -= NODE_WORDS) {
    for (let slot = node; slot < node + CHILDREN; slot++) {
      const link = links[slot + LINK];
      for (let axis = 0; axis < 3; axis++) {
        box.min[axis] = Infinity;
        box.max[axis] = -Infinity;
      }
      if (leafSize(link) === 0 && link !== NO_CHILD) growByNode(box, tight, firstSlot(link));
      for (let place = leafStart(link); place < leafStart(link) + leafSize(link); place++) {
        readBox(primitives, order[place], part);
        growBox(box, part.min, part.max);
      }
      for (let axis = 0; axis < 3; axis++) {
        tight[slot + axis * AXIS_WORDS] = box.min[axis];
        tight[slot + axis * AXIS_WORDS + HIGH_X] = box.max[axis];
      }
    }
  }
  return tight;
}

function growByNode({ min, max }: Box, boxes: Float64Array, node: number): void {
  for (let axis = 0; axis < 3; axis++) {
    for (let at = node + axis * AXIS_WORDS; at < node + axis * AXIS_WORDS + CHILDREN; at++) {
      min[axis] = Math.min(min[axis], boxes[at]);
      max[axis] = Math.max(max[axis], boxes[at + HIGH_X]);
    }
  }
}

/** Sets a tree's origin and boxes from where its primitives are now. If reading throws, sets nothing. */
export function fitBoxes(data: TreeData, primitives: Primitives): void {
  const tight = tightBoxes(data, primitives);
  const whole = emptyBox();
  growByNode(whole, tight, 0);
  const { boxes, preciseBoxes } = data;
  data.origin = isFloat32(primitives) ? [0, 0, 0] : originFor(whole);

  for (let node = 0; node < tight.length; node += NODE_WORDS) {
    for (let axis = 0; axis < 3; axis++) {
      for (let at = node + axis * AXIS_WORDS; at < node + axis * AXIS_WORDS + CHILDREN; at++) {
        const low = tight[at] - data.origin[axis];
        const high = tight[at + HIGH_X] - data.origin[axis];
        boxes[at] = float32Below(low);
        boxes[at + HIGH_X] = float32Above(high);
        if (!preciseBoxes) continue;
        preciseBoxes[at] = low;
        preciseBoxes[at + HIGH_X] = high;
      }
    }
  }
}

/**
 * The middle of the box, on each axis where it is further from zero than it is wide. Every
 * coordinate is then within a factor of two of the origin, so subtracting is exact (Sterbenz).
 */
export function originFor({ min, max }: Box): Vec3 {
  return min.map((low, axis) => {
    const high = max[axis];
    const isFar = low <= high && (low > 0 ? high <= 2 * low : high < 0 && low >= 2 * high);
    return isFar ? (low + high) / 2 : 0;
  }) as Vec3;
}
