import { emptyBox, growBox } from '../../geometry/box.js';
import { float32Above, float32Below } from '../../geometry/rounding.js';
import { MAX_COORDINATE, type Vec3 } from '../../geometry/vector.js';
import {
  AXIS_WORDS,
  CHILDREN,
  HIGH_X,
  LINK,
  MAX_LEAF_SIZE,
  NODE_WORDS,
} from '../../kernel/node-format.js';
import { firstSlot, forEachChild, leafSize, leafStart, type TreeData } from '../data/tree-data.js';
import { readCustomBox, type CustomPrimitives } from '../primitives/custom-primitives.js';
import { checkMesh, cornerCountOf, type MeshPrimitives } from '../primitives/mesh-primitives.js';
import type { Primitives } from '../primitives/primitives.js';

/** The parts of a tree that one `refit(ids)` rewrote. */
export interface RefitChange {
  /** The slots of the leaves whose primitives were read again. */
  leafSlots: number[];
  /** The first slots of the nodes in which a box was rewritten. Each comes after its parent. */
  nodes: number[];
}

const box = emptyBox();

/** Refits the leaves of some primitives and the nodes above them. Its tables take about 5 bytes a primitive. */
export class PartialRefit {
  /** After `refit` of a mesh: x, y and z of each corner of each primitive of each changed leaf. */
  coordinates = new Float64Array();
  /** The low and the high corner of each changed leaf. */
  private leafBoxes = new Float64Array();
  /** For each primitive, the slot of its leaf. Custom ids may be sparse, so they use a map. */
  private readonly leafSlots: Uint32Array | Map<number, number>;
  /** For each node, the slot that links to it. */
  private readonly parentSlots: Uint32Array;
  /** For each node, a bit for each of its leaves that is listed, and `NODE_MARK` if it is listed itself. */
  private readonly marks: Uint8Array;

  constructor(
    { links, order }: TreeData,
    private readonly primitives: Primitives,
  ) {
    const slots =
      primitives.kind === 'custom' ? new Map<number, number>() : new Uint32Array(order.length);
    this.leafSlots = slots;
    this.parentSlots = new Uint32Array(links.length / NODE_WORDS);
    this.marks = new Uint8Array(this.parentSlots.length);
    forEachChild(links, (slot, link) => {
      if (leafSize(link) === 0) this.parentSlots[firstSlot(link) / NODE_WORDS] = slot;
      for (let place = leafStart(link); place < leafStart(link) + leafSize(link); place++) {
        if (slots instanceof Map) slots.set(order[place], slot);
        else slots[order[place]] = slot;
      }
    });
  }

  /**
   * Changes nothing if it throws. It also changes nothing, and returns null, if a primitive has moved
   * so far that the tree needs a new origin.
   */
  refit(data: TreeData, ids: ArrayLike<number>): RefitChange | null {
    const change = this.findChange(ids);
    const { leafSlots } = change;
    this.readLeaves(data, leafSlots);
    if (!this.suitsOrigin(data.origin, leafSlots.length)) return null;
    for (let at = 0; at < leafSlots.length; at++) this.writeLeafBox(data, leafSlots[at], 6 * at);
    // The first node is the root, which has no parent.
    for (let at = change.nodes.length - 1; at > 0; at--) {
      const node = change.nodes[at];
      const slot = this.parentSlots[node / NODE_WORDS];
      mergeChildBoxes(data.boxes, node, slot);
      if (data.preciseBoxes) mergeChildBoxes(data.preciseBoxes, node, slot);
    }
    return change;
  }

  private findChange(ids: ArrayLike<number>): RefitChange {
    const { marks, parentSlots, leafSlots: table } = this;
    const leafSlots: number[] = [];
    const nodes: number[] = [];
    try {
      for (let at = 0; at < ids.length; at++) {
        const id = ids[at];
        const slot = table instanceof Map ? table.get(id) : table[id];
        if (typeof slot !== 'number') throw new RangeError(`There is no primitive ${id}`);
        let node = (slot / NODE_WORDS) | 0;
        const leafMark = 1 << (slot % CHILDREN);
        if (marks[node] & leafMark) continue;
        marks[node] |= leafMark;
        leafSlots.push(slot);
        const chainStart = nodes.length;
        // The root is its own parent in the table, so this loop ends there.
        for (; !(marks[node] & NODE_MARK); node = (parentSlots[node] / NODE_WORDS) | 0) {
          marks[node] |= NODE_MARK;
          nodes.push(node * NODE_WORDS);
        }
        reverseFrom(nodes, chainStart);
      }
    } finally {
      for (const node of nodes) marks[node / NODE_WORDS] = 0;
    }
    return { leafSlots, nodes };
  }

  private readLeaves({ links, order }: TreeData, slots: number[]): void {
    const { primitives } = this;
    if (this.leafBoxes.length < 6 * slots.length) {
      this.leafBoxes = new Float64Array(2 * 6 * slots.length);
      this.coordinates = new Float64Array(2 * 9 * MAX_LEAF_SIZE * slots.length);
    }
    let to = 0;
    for (let index = 0; index < slots.length; index++) {
      const link = links[slots[index] + LINK];
      if (primitives.kind === 'custom') this.readCustomLeaf(primitives, order, link, 6 * index);
      else to = this.readMeshLeaf(primitives, order, link, 6 * index, to);
    }
  }

  /** Appends the leaf's corners to `coordinates` at `to`, and returns where they end. */
  private readMeshLeaf(
    mesh: MeshPrimitives,
    order: Uint32Array,
    link: number,
    at: number,
    to: number,
  ): number {
    const { coordinates, leafBoxes } = this;
    const { positions, indices, dimensions } = mesh;
    const cornerCount = cornerCountOf(mesh);
    let lowX = Infinity;
    let lowY = Infinity;
    let lowZ = Infinity;
    let highX = -Infinity;
    let highY = -Infinity;
    let highZ = -Infinity;
    const end = leafStart(link) + leafSize(link);
    for (let place = leafStart(link); place < end; place++) {
      const first = order[place] * cornerCount;
      for (let corner = first; corner < first + cornerCount; corner++, to += 3) {
        const from = (indices ? indices[corner] : corner) * dimensions;
        const x = (coordinates[to] = +positions[from]);
        const y = (coordinates[to + 1] = +positions[from + 1]);
        const z = (coordinates[to + 2] = dimensions === 3 ? +positions[from + 2] : 0);
        lowX = Math.min(lowX, x);
        lowY = Math.min(lowY, y);
        lowZ = Math.min(lowZ, z);
        highX = Math.max(highX, x);
        highY = Math.max(highY, y);
        highZ = Math.max(highZ, z);
      }
    }
    // A bad index or coordinate shows in the box. `checkMesh` then finds it and throws.
    if (!(Math.max(-lowX, -lowY, -lowZ, highX, highY, highZ) <= MAX_COORDINATE)) {
      for (let place = leafStart(link); place < end; place++) checkMesh(mesh, order[place], 1);
    }
    leafBoxes[at] = lowX;
    leafBoxes[at + 1] = lowY;
    leafBoxes[at + 2] = lowZ;
    leafBoxes[at + 3] = highX;
    leafBoxes[at + 4] = highY;
    leafBoxes[at + 5] = highZ;
    return to;
  }

  private readCustomLeaf(
    primitives: CustomPrimitives,
    order: Uint32Array,
    link: number,
    at: number,
  ): void {
    const whole = emptyBox();
    for (let place = leafStart(link); place < leafStart(link) + leafSize(link); place++) {
      readCustomBox(primitives, order[place], box);
      growBox(whole, box.min, box.max);
    }
    this.leafBoxes.set([...whole.min, ...whole.max], at);
  }

  /** Subtracting the origin is exact for values within a factor of two of it. See `originFor`. */
  private suitsOrigin(origin: Vec3, leafCount: number): boolean {
    for (let axis = 0; axis < 3; axis++) {
      for (let at = axis; origin[axis] !== 0 && at < 6 * leafCount; at += 3) {
        const ratio = this.leafBoxes[at] / origin[axis];
        if (!(ratio > 0.5 && ratio < 2)) return false;
      }
    }
    return true;
  }

  private writeLeafBox({ boxes, preciseBoxes, origin }: TreeData, slot: number, at: number): void {
    for (let axis = 0; axis < 3; axis++) {
      const low = this.leafBoxes[at + axis] - origin[axis];
      const high = this.leafBoxes[at + 3 + axis] - origin[axis];
      boxes[slot + axis * AXIS_WORDS] = float32Below(low);
      boxes[slot + axis * AXIS_WORDS + HIGH_X] = float32Above(high);
      if (!preciseBoxes) continue;
      preciseBoxes[slot + axis * AXIS_WORDS] = low;
      preciseBoxes[slot + axis * AXIS_WORDS + HIGH_X] = high;
    }
  }
}

const NODE_MARK = 1 << CHILDREN;

function reverseFrom(list: number[], start: number): void {
  for (let end = list.length - 1; start < end; start++, end--) {
    const first = list[start];
    list[start] = list[end];
    list[end] = first;
  }
}

/** Sets the box in `slot` to the union of a node's four boxes. */
function mergeChildBoxes(boxes: Float32Array | Float64Array, node: number, slot: number): void {
  for (let row = 0; row < 3 * AXIS_WORDS; row += AXIS_WORDS) {
    const low = node + row;
    const high = low + HIGH_X;
    boxes[slot + row] = Math.min(boxes[low], boxes[low + 1], boxes[low + 2], boxes[low + 3]);
    boxes[slot + row + HIGH_X] = Math.max(
      boxes[high],
      boxes[high + 1],
      boxes[high + 2],
      boxes[high + 3],
    );
  }
}
