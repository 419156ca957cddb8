import { emptyBox, type Box } from '../../geometry/box.js';
import { blankCorners, boxOfCorners, type Corners } from '../../geometry/corners.js';
import { transformBox, transformPoint } from '../../geometry/matrix.js';
import { CHILDREN, LINK, NO_CHILD } from '../../kernel/node-format.js';
import {
  firstSlot,
  leafSize,
  leafStart,
  readChildBox,
  rootBox,
  type TreeData,
} from '../data/tree-data.js';
import { readCorners, type MeshPrimitives } from '../primitives/mesh-primitives.js';

/** The numbers in `boxes` for each entry: the low corner, the high corner and the size. */
export const ENTRY_SIZE = 7;
export const LOW = 0;
export const HIGH = 3;
/** The sum of the box's sides, or -1 for a primitive. */
export const SIZE = 6;

const box = emptyBox();
const placedBox = emptyBox();
const corners = blankCorners();

/**
 * A tree's nodes, leaves and primitives as numbered entries, each with its box under a matrix. A walk
 * over pairs returns to an entry many times, so its children are computed once, when it is first
 * opened. Entry 0 is the root, and children are numbered consecutively after their parent.
 */
export class BoxHierarchy {
  boxes = new Float64Array(256 * ENTRY_SIZE);
  /** For a node or a leaf, its link. For a primitive, its id. */
  readonly links: number[] = [];
  /** For each entry, the number of its first child, or 0 until it is opened. */
  readonly firstChild: number[] = [];
  readonly childCount: number[] = [];

  constructor(
    private readonly data: TreeData,
    private readonly mesh: MeshPrimitives,
    private readonly matrix: Float64Array | null = null,
  ) {
    this.addBox(rootBox(data), 0);
  }

  get isEmpty(): boolean {
    return this.data.order.length === 0;
  }

  isPrimitive(entry: number): boolean {
    return this.boxes[ENTRY_SIZE * entry + SIZE] < 0;
  }

  /** Returns the number of the entry's first child. It may replace `boxes` by a larger array. */
  open(entry: number): number {
    if (this.firstChild[entry] > 0) return this.firstChild[entry];
    const { data, links } = this;
    const link = links[entry];
    const first = links.length;
    for (let place = leafStart(link); place < leafStart(link) + leafSize(link); place++) {
      const id = data.order[place];
      this.add(boxOfCorners(this.readCorners(id, corners), box), id, -1);
    }
    for (let child = 0; leafSize(link) === 0 && child < CHILDREN; child++) {
      const slot = firstSlot(link) + child;
      const below = data.links[slot + LINK];
      if (below !== NO_CHILD) this.addBox(readChildBox(data, slot, box), below);
    }
    this.firstChild[entry] = first;
    this.childCount[entry] = links.length - first;
    return first;
  }

  readCorners(id: number, target: Corners): Corners {
    readCorners(this.mesh, id, target);
    const { matrix } = this;
    for (let at = 0; matrix && at < 3; at++) transformPoint(matrix, target[at], target[at]);
    return target;
  }

  private addBox(local: Box, link: number): void {
    const placed = this.matrix ? transformBox(this.matrix, local, placedBox) : local;
    const { min, max } = placed;
    const size = max[0] - min[0] + (max[1] - min[1]) + (max[2] - min[2]);
    // The root of an empty tree has no size, but must not pass for a primitive.
    this.add(placed, link, size > 0 ? size : 0);
  }

  private add({ min, max }: Box, link: number, size: number): void {
    const at = ENTRY_SIZE * this.links.length;
    if (at === this.boxes.length) {
      const larger = new Float64Array(2 * at);
      larger.set(this.boxes);
      this.boxes = larger;
    }
    for (let axis = 0; axis < 3; axis++) {
      this.boxes[at + LOW + axis] = min[axis];
      this.boxes[at + HIGH + axis] = max[axis];
    }
    this.boxes[at + SIZE] = size;
    this.links.push(link);
    this.firstChild.push(0);
    this.childCount.push(0);
  }
}
