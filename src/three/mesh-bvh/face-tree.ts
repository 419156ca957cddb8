import type { Box3, GeometryGroup, Triangle, Vector3 } from 'three';
import { AabbTree, triangles, type MeshPrimitives } from '../../index.js';
import {
  CHILDREN,
  HIGH_X,
  HIGH_Y,
  HIGH_Z,
  LINK,
  LOW_X,
  LOW_Y,
  LOW_Z,
  NODE_ROWS,
  NODE_WORDS,
  NO_CHILD,
} from '../../kernel/node-format.js';
import { firstSlot, leafSize, leafStart } from '../../tree/data/tree-data.js';
import { cornerCountOf, vertexAt } from '../../tree/primitives/mesh-primitives.js';
import { STRIDES, drawMode } from '../geometry-primitives.js';
import type { GeometryReader } from '../geometry-reader.js';
import type { VisitLog } from './visit-log.js';

/** The number by which callbacks know the child in a slot. The root has no slot, and is 0. */
export const nodeIndexOf = (slot: number): number =>
  1 + (slot % CHILDREN) + (slot - (slot % CHILDREN)) / NODE_ROWS;

export const slotOf = (nodeIndex: number): number =>
  Math.floor((nodeIndex - 1) / CHILDREN) * NODE_WORDS + ((nodeIndex - 1) % CHILDREN);

/**
 * A tree as three-mesh-bvh's callbacks see it: numbered by the geometry's faces, and without the
 * faces that lie between its groups.
 *
 * A *place* is an index into the tree's `order`, and the primitives under any node have consecutive
 * places. Callbacks never see a place. Code for three-mesh-bvh may use an offset as a face, or pass it
 * to `resolveTriangleIndex` first, and both are right only if every offset is a face. So a node is
 * reported as several runs of consecutive faces.
 */
export class FaceTree {
  /** `whole` itself, unless there are faces between the groups. */
  readonly tree: AabbTree;
  readonly links: Uint32Array;
  readonly order: Uint32Array;
  /** The face at each place. */
  readonly faces: Uint32Array;
  /** Kept from the first `shapecast` on. */
  visits: VisitLog | null = null;
  private readonly boxes: Float32Array;
  private readonly positions: ArrayLike<number>;
  /** The index in the order of the places, so that a leaf's part of it is in one cache line or two. */
  private vertices: Uint32Array | null = null;
  private readonly firstFace: number;
  /** If faces are left out: a 1 for each id of `whole` that is not, and those ids in order. */
  private readonly grouped: { flags: Uint8Array; ids: Uint32Array } | null;
  private revision: number;
  /** The start and the count of each of the geometry's groups, as of the construction. */
  private readonly groupRanges: number[];
  /** For each node, its first place and the place after its last. */
  private nodeRanges: Uint32Array | null = null;

  constructor(
    readonly whole: AabbTree,
    { object, start }: GeometryReader,
  ) {
    const mode = drawMode(object);
    this.firstFace = Math.floor(start / STRIDES[mode]);
    this.grouped = groupedIds(
      mode === 'triangles' ? object.geometry.groups : [],
      start,
      whole.size,
    );
    this.tree = this.grouped ? buildOver(whole, this.grouped.ids) : whole;
    this.revision = whole.revision;
    this.groupRanges = object.geometry.groups.flatMap((group) => [group.start, group.count]);
    ({ links: this.links, order: this.order, boxes: this.boxes } = this.tree.data);
    this.positions = (this.tree.primitives as MeshPrimitives).positions;
    const isRenumbered = this.grouped !== null || this.firstFace > 0;
    this.faces = isRenumbered ? this.order.map((id) => this.faceOf(id)) : this.order;
  }

  get hasGaps(): boolean {
    return this.grouped !== null;
  }

  /** Whether these are still the groups that it was made for. */
  hasGroups(groups: GeometryGroup[]): boolean {
    const { groupRanges } = this;
    if (2 * groups.length !== groupRanges.length) return false;
    for (let at = 0; at < groups.length; at++) {
      if (groups[at].start !== groupRanges[2 * at] || groups[at].count !== groupRanges[2 * at + 1])
        return false;
    }
    return true;
  }

  /** Follows a refit of `whole`. */
  update(): void {
    if (this.hasGaps && this.revision !== this.whole.revision) this.tree.refit();
    this.revision = this.whole.revision;
  }

  /** Frees what was built here. */
  dispose(): void {
    if (this.hasGaps) this.tree.dispose();
  }

  /** The face that has this id in `tree`. */
  faceOf(id: number): number {
    return this.firstFace + (this.grouped ? this.grouped.ids[id] : id);
  }

  hasFace(face: number): boolean {
    return this.grouped?.flags[face - this.firstFace] !== 0;
  }

  /** Where the run of consecutive faces that starts at `place` ends, at the latest at `end`. */
  runEnd(place: number, end: number): number {
    const { faces } = this;
    let next = place + 1;
    while (next < end && faces[next] === faces[next - 1] + 1) next++;
    return next;
  }

  /** The faces under a link, as runs of consecutive ones. */
  runsOf(link: number): { offset: number; count: number }[] {
    const runs = [];
    const end = this.endOf(link);
    for (let place = this.startOf(link), next; place < end; place = next) {
      next = this.runEnd(place, end);
      runs.push({ offset: this.faces[place], count: next - place });
    }
    return runs;
  }

  /** The first place under a link. */
  startOf(link: number): number {
    return leafSize(link) > 0 ? leafStart(link) : this.rangeBound(link, 0);
  }

  /** The place after the last one under a link. */
  endOf(link: number): number {
    return leafSize(link) > 0 ? leafStart(link) + leafSize(link) : this.rangeBound(link, 1);
  }

  /** The slots in use of the node whose first slot is given. */
  childSlots(first: number): number[] {
    const slots = [first, first + 1, first + 2, first + 3];
    return slots.filter((slot) => this.links[slot + LINK] !== NO_CHILD);
  }

  /** The adapter's positions are float32, so the tree's origin is zero. */
  readBox(slot: number, target: Box3): Box3 {
    const { boxes } = this;
    const { min, max } = target;
    min.x = boxes[slot + LOW_X];
    max.x = boxes[slot + HIGH_X];
    min.y = boxes[slot + LOW_Y];
    max.y = boxes[slot + HIGH_Y];
    min.z = boxes[slot + LOW_Z];
    max.z = boxes[slot + HIGH_Z];
    return target;
  }

  /** @param corner The corner's number among those of all primitives, in the order of their places. */
  readCorner(corner: number, target: Vector3): Vector3 {
    const { positions } = this;
    const at = 3 * (this.vertices ?? this.orderVertices())[corner];
    target.x = positions[at];
    target.y = positions[at + 1];
    target.z = positions[at + 2];
    return target;
  }

  readTriangle<Target extends Triangle>(place: number, target: Target): Target {
    this.readCorner(3 * place, target.a);
    this.readCorner(3 * place + 1, target.b);
    this.readCorner(3 * place + 2, target.c);
    return target;
  }

  private orderVertices(): Uint32Array {
    const { order } = this;
    const mesh = this.tree.primitives as MeshPrimitives;
    const corners = cornerCountOf(mesh);
    const vertices = (this.vertices = new Uint32Array(corners * order.length));
    for (let place = 0; place < order.length; place++) {
      for (let corner = 0; corner < corners; corner++) {
        vertices[corners * place + corner] = vertexAt(mesh, corners * order[place] + corner);
      }
    }
    return vertices;
  }

  private rangeBound(link: number, side: 0 | 1): number {
    return (this.nodeRanges ?? this.findNodeRanges())[(2 * firstSlot(link)) / NODE_WORDS + side];
  }

  /** Parents precede their children, so a backward sweep has each child's range when it is needed. */
  private findNodeRanges(): Uint32Array {
    const { links } = this;
    const ranges = (this.nodeRanges = new Uint32Array((2 * links.length) / NODE_WORDS));
    for (let node = ranges.length / 2 - 1; node >= 0; node--) {
      let [start, end] = [this.order.length, 0];
      for (let slot = node * NODE_WORDS; slot < node * NODE_WORDS + CHILDREN; slot++) {
        if (links[slot + LINK] === NO_CHILD) continue;
        start = Math.min(start, this.startOf(links[slot + LINK]));
        end = Math.max(end, this.endOf(links[slot + LINK]));
      }
      ranges[2 * node] = start;
      ranges[2 * node + 1] = end;
    }
    return ranges;
  }
}

/** Null if there are no groups, or if they hold all `count` triangles from the index `first`. */
function groupedIds(
  groups: GeometryGroup[],
  first: number,
  count: number,
): { flags: Uint8Array; ids: Uint32Array } | null {
  if (groups.length === 0) return null;
  const flags = new Uint8Array(count);
  const idAt = (element: number): number => Math.max(Math.ceil((element - first) / 3), 0);
  for (const group of groups) flags.fill(1, idAt(group.start), idAt(group.start + group.count));
  if (!flags.includes(0)) return null;
  return { flags, ids: Uint32Array.from(flags.keys()).filter((id) => flags[id]) };
}

function buildOver(whole: AabbTree, ids: Uint32Array): AabbTree {
  const mesh = whole.primitives as MeshPrimitives<3>;
  const indices = new Uint32Array(3 * ids.length).map((_, corner) =>
    vertexAt(mesh, 3 * ids[Math.floor(corner / 3)] + (corner % 3)),
  );
  return AabbTree.build(triangles({ positions: mesh.positions, indices }));
}
