import { emptyBox, growBox, isInRange, type Box } from '../../geometry/box.js';
import { MAX_COORDINATE, dominantAxis, maxNorm, subtract } from '../../geometry/vector.js';
import { CHILDREN, LINK, MAX_LEAF_SIZE, NO_CHILD } from '../../kernel/node-format.js';
import { buildTreeData } from '../build/build-tree-data.js';
import { originFor } from '../build/fit-boxes.js';
import { firstSlot, leafSize, leafStart, readChildBox, type TreeData } from '../data/tree-data.js';
import { segments } from '../primitives/mesh-primitives.js';
import { Nodes } from './nodes.js';

/** The box of an id, or null to leave the id out. It need only be valid until the next call. */
export type BoxReader = (id: number) => Box | null;

const scratch = emptyBox();
const centres = new Float64Array(MAX_LEAF_SIZE);

/** Builds by the surface-area heuristic, over the ids below `idCount` that have a box. */
export function buildNodes(idCount: number, boxOf: BoxReader): Nodes {
  const nodes = new Nodes(idCount);
  const ids: number[] = [];
  const corners = new Float64Array(6 * idCount);
  const whole = emptyBox();
  for (let id = 0; id < idCount; id++) {
    const box = boxOf(id);
    if (!box) continue;
    for (let axis = 0, at = 6 * ids.length; axis < 3; axis++, at++) {
      corners[at] = box.min[axis];
      corners[at + 3] = box.max[axis];
    }
    growBox(whole, box.min, box.max);
    ids.push(id);
  }
  if (ids.length === 0) return nodes;

  // The builder sees only boxes, so their diagonals will do. Rounding them affects only the grouping.
  const origin = originFor(whole);
  const positions = new Float32Array(6 * ids.length);
  positions.set(corners.subarray(0, positions.length));
  const isPlain = maxNorm(origin) === 0 && isInRange(whole);
  for (let at = 0; !isPlain && at < positions.length; at++) {
    const value = corners[at] - origin[at % 3];
    positions[at] = Math.min(Math.max(value, -MAX_COORDINATE), MAX_COORDINATE);
  }
  new NodeCopier(buildTreeData(segments({ positions })), ids, corners, nodes).copyNode(0, 0);
  // A few instances are built as one leaf, which would leave the root with a single child.
  if (nodes.childCount(0) === 1 && nodes.nodeAt(0)) {
    nodes.dissolve(nodes.nodeAt(0));
    nodes.fit(0);
  }
  return nodes;
}

/** Copies the hierarchy of a built tree, and gives each primitive a leaf of its own. */
class NodeCopier {
  constructor(
    private readonly built: TreeData,
    private readonly ids: number[],
    private readonly corners: Float64Array,
    private readonly nodes: Nodes,
  ) {}

  copyNode(from: number, to: number): void {
    const { built, nodes } = this;
    for (let child = 0; child < CHILDREN; child++) {
      const link = built.links[from + child + LINK];
      if (link === NO_CHILD) continue;
      if (leafSize(link) > CHILDREN) this.sortLeaf(from + child);
      if (leafSize(link) > 0) this.copyRange(leafStart(link), leafSize(link), to + child);
      else this.copyNode(firstSlot(link), nodes.pushDown(to + child));
    }
    nodes.fit(to);
  }

  /** Fills a slot with a range of `order`, in as few nodes as will hold it. */
  private copyRange(start: number, count: number, slot: number): void {
    const { nodes } = this;
    if (count === 1) return this.copyLeaf(start, slot);
    const node = nodes.pushDown(slot);
    for (let child = 0, done = 0; done < count; child++) {
      const laterSlots = CHILDREN - 1 - child;
      const size = Math.min(Math.max(count - done - laterSlots, 1), CHILDREN);
      if (size === 1) this.copyLeaf(start + done, node + child);
      else this.copyRange(start + done, size, node + child);
      done += size;
    }
    nodes.fit(node);
  }

  private copyLeaf(at: number, slot: number): void {
    const { corners } = this;
    const { min, max } = scratch;
    const place = this.built.order[at];
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = corners[6 * place + axis];
      max[axis] = corners[6 * place + axis + 3];
    }
    this.nodes.setLeaf(slot, this.ids[place], scratch);
  }

  /** Sorts a leaf's primitives along its longest axis, so that neighbours share a node. */
  private sortLeaf(slot: number): void {
    const { built, corners } = this;
    const { order } = built;
    const { min, max } = readChildBox(built, slot, scratch);
    const axis = dominantAxis(subtract(max, min));
    const link = built.links[slot + LINK];
    const start = leafStart(link);
    for (let next = 0; next < leafSize(link); next++) {
      const place = order[start + next];
      const centre = corners[6 * place + axis] + corners[6 * place + axis + 3];
      let at = next;
      for (; at > 0 && centres[at - 1] > centre; at--) {
        centres[at] = centres[at - 1];
        order[start + at] = order[start + at - 1];
      }
      centres[at] = centre;
      order[start + at] = place;
    }
  }
}
