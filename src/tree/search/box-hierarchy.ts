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

// The numbers in `records` for each entry.
const RECORD_SIZE = 4;
/** For a node or a leaf, its link. For a primitive, its id within its mesh. */
const OWN_LINK = 0;
/** Zero until the entry is opened. */
const FIRST_CHILD = 1;
const CHILD_COUNT = 2;
/** A place in `meshes`, or `TOP_LEVEL`. */
const MESH = 3;
const TOP_LEVEL = -1;

/** A tree and its primitives, under a matrix. Their ids are counted from `firstId`. */
export interface PlacedMesh {
  data: TreeData;
  primitives: MeshPrimitives;
  matrix?: Float64Array | null;
  firstId?: number;
}

/** A tree whose ids stand for meshes, as a scene's top level does. */
export interface TopLevel {
  data: TreeData;
  meshAt: (id: number) => PlacedMesh;
}

const box = emptyBox();
const placedBox = emptyBox();
const corners = blankCorners();

/**
 * The nodes, leaves and primitives of a tree or a scene as numbered entries, each with its box in
 * world space. A walk over pairs returns to an entry many times, so its children are computed once,
 * when it is first opened. Entry 0 is the root, and children are numbered consecutively after their
 * parent.
 */
export class BoxHierarchy {
  boxes = new Float64Array(64 * ENTRY_SIZE);
  /** The number of entries so far. */
  count = 0;
  private records = new Int32Array(64 * RECORD_SIZE);
  private readonly meshes: Required<PlacedMesh>[] = [];

  constructor(private readonly root: PlacedMesh | TopLevel) {
    if ('meshAt' in root) this.addBox(rootBox(root.data), 0, TOP_LEVEL);
    else this.addMesh(root);
  }

  get isEmpty(): boolean {
    return this.root.data.order.length === 0;
  }

  isPrimitive(entry: number): boolean {
    return this.boxes[ENTRY_SIZE * entry + SIZE] < 0;
  }

  /** The id of an entry that is a primitive. */
  idOf(entry: number): number {
    const at = RECORD_SIZE * entry;
    return this.meshes[this.records[at + MESH]].firstId + this.records[at + OWN_LINK];
  }

  /** Zero until the entry is opened. */
  childCount(entry: number): number {
    return this.records[RECORD_SIZE * entry + CHILD_COUNT];
  }

  /** Returns the number of the entry's first child. It may replace `boxes` by a larger array. */
  open(entry: number): number {
    return this.records[RECORD_SIZE * entry + FIRST_CHILD] || this.addChildren(entry);
  }

  openAll(): void {
    for (let entry = 0; entry < this.count; entry++) if (!this.isPrimitive(entry)) this.open(entry);
  }

  /** The world corners of an entry that is a primitive. */
  readCorners(entry: number, target: Corners): Corners {
    const at = RECORD_SIZE * entry;
    return readPlaced(this.meshes[this.records[at + MESH]], this.records[at + OWN_LINK], target);
  }

  private addChildren(entry: number): number {
    const at = RECORD_SIZE * entry;
    const link = this.records[at + OWN_LINK];
    const mesh = this.records[at + MESH];
    const { data } = mesh === TOP_LEVEL ? this.root : this.meshes[mesh];
    const first = this.count;
    for (let place = leafStart(link); place < leafStart(link) + leafSize(link); place++) {
      const id = data.order[place];
      if (mesh === TOP_LEVEL) this.addMesh((this.root as TopLevel).meshAt(id));
      else this.add(boxOfCorners(readPlaced(this.meshes[mesh], id, corners), box), id, mesh, -1);
    }
    for (let child = 0; leafSize(link) === 0 && child < CHILDREN; child++) {
      const slot = firstSlot(link) + child;
      const below = data.links[slot + LINK];
      if (below !== NO_CHILD) this.addBox(readChildBox(data, slot, box), below, mesh);
    }
    this.records[at + FIRST_CHILD] = first;
    this.records[at + CHILD_COUNT] = this.count - first;
    return first;
  }

  private addMesh({ data, primitives, matrix = null, firstId = 0 }: PlacedMesh): void {
    this.meshes.push({ data, primitives, matrix, firstId });
    this.addBox(rootBox(data), 0, this.meshes.length - 1);
  }

  private addBox(local: Box, link: number, mesh: number): void {
    const matrix = mesh === TOP_LEVEL ? null : this.meshes[mesh].matrix;
    const placed = matrix ? transformBox(matrix, local, placedBox) : local;
    const { min, max } = placed;
    const size = max[0] - min[0] + (max[1] - min[1]) + (max[2] - min[2]);
    // The root of an empty tree has no size, but must not pass for a primitive.
    this.add(placed, link, mesh, size > 0 ? size : 0);
  }

  private add({ min, max }: Box, link: number, mesh: number, size: number): void {
    const entry = this.count++;
    const at = ENTRY_SIZE * entry;
    if (at === this.boxes.length) this.grow();
    const { boxes, records } = this;
    for (let axis = 0; axis < 3; axis++) {
      boxes[at + LOW + axis] = min[axis];
      boxes[at + HIGH + axis] = max[axis];
    }
    boxes[at + SIZE] = size;
    records[RECORD_SIZE * entry + OWN_LINK] = link;
    records[RECORD_SIZE * entry + MESH] = mesh;
  }

  private grow(): void {
    const { boxes, records } = this;
    (this.boxes = new Float64Array(2 * boxes.length)).set(boxes);
    (this.records = new Int32Array(2 * records.length)).set(records);
  }
}

function readPlaced({ primitives, matrix }: PlacedMesh, id: number, target: Corners): Corners {
  readCorners(primitives, id, target);
  for (let at = 0; matrix && at < 3; at++) transformPoint(matrix, target[at], target[at]);
  return target;
}
