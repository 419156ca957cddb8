import type { Box, SceneTree } from 'boxwood-bvh';
import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments } from 'three';
import { edgesOf } from '../../../report/box-edges.js';

/** More than this are a solid mass of lines, and slow to collect. */
export const MAX_BOXES = 20_000;
const NUMBERS_PER_BOX = 12 * 2 * 3;

/** The depth of the deepest box, counted through the top level, an instance and its mesh. */
export function deepestLevel({ topLevel, instances }: SceneTree): number {
  const meshDepth = instances.reduce((deepest, { tree }) => Math.max(deepest, tree.data.depth), 0);
  return topLevel.depth + 1 + meshDepth;
}

/** The outlines of the boxes on one level of a tree. */
export class LevelBoxes extends LineSegments<BufferGeometry, LineBasicMaterial> {
  constructor() {
    const look = { color: 'white', opacity: 0.55, transparent: true, toneMapped: false };
    super(undefined, new LineBasicMaterial(look));
  }

  /** Level 0 shows none. Returns how many boxes are shown, which is at most `MAX_BOXES`. */
  show(tree: SceneTree, level: number): number {
    const boxes: Box[] = [];
    tree.traverse({
      enter(box, depth) {
        if (boxes.length === MAX_BOXES) return false;
        if (depth === level) boxes.push(box);
        return depth < level;
      },
    });

    const { origin } = tree.topLevel;
    const positions = new Float32Array(boxes.length * NUMBERS_PER_BOX);
    boxes.forEach((box, place) => {
      const ends = edgesOf(box).flatMap((end) => end.map((at, axis) => at - origin[axis]));
      positions.set(ends, place * NUMBERS_PER_BOX);
    });
    this.position.fromArray(origin);
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setAttribute(
      'position',
      new BufferAttribute(positions, 3),
    );
    return boxes.length;
  }
}
