import type { AabbTree, MeshPrimitives } from '../index.js';
import { LINK, NODE_ROWS, NODE_WORDS } from '../kernel/node-format.js';
import type { RefitChange } from '../tree/build/partial-refit.js';
import { leafSize, leafStart } from '../tree/data/tree-data.js';
import { vertexAt } from '../tree/primitives/mesh-primitives.js';
import {
  ROW_WORDS,
  type RecordArray,
  type RecordArrayFactory,
  type WordRange,
} from './record-array.js';
import { boxRadius, leafDepths } from './tree-measures.js';

// A triangle is stored by coordinate, in leaf order, and relative to its tree's origin:
//   (ax, bx, cx, id)  (ay, by, cy, depth of its leaf)  (az, bz, cz, -)
export const TRIANGLE_ROWS = 3;
export const TRIANGLE_WORDS = TRIANGLE_ROWS * ROW_WORDS;
const ID_WORD = 3;
const DEPTH_WORD = 7;

/** Where one mesh lies in the arrays. */
export interface MeshEntry {
  firstNode: number;
  firstTriangle: number;
  radius: number;
  /** The tree's `revision` when it was last copied. */
  revision: number;
}

/** The primitives of a tree if they are triangles, which are all that the shaders know. */
export function trianglesOf(tree: AabbTree): MeshPrimitives | undefined {
  const primitives = tree.primitives as Partial<MeshPrimitives>;
  return primitives.kind === 'triangles' ? (primitives as MeshPrimitives) : undefined;
}

/** The nodes and triangles of any number of meshes, one mesh after another. */
export class PackedMeshes<Records extends RecordArray = RecordArray> {
  readonly nodes: Records;
  readonly triangles: Records;
  /** Replaced whenever the meshes are laid out anew. A refit keeps every mesh in its place. */
  entries: ReadonlyMap<AabbTree, MeshEntry> = new Map();
  triangleCount = 0;
  private isLaidOut = false;

  constructor(createRecords: RecordArrayFactory<Records>) {
    this.nodes = createRecords('tree nodes');
    this.triangles = createRecords('distinct triangles');
  }

  /** Copies the trees. If these very trees are here already, it copies only what was refitted. */
  update(trees: readonly AabbTree[]): void {
    const { entries } = this;
    const isSameSet = trees.length === entries.size && trees.every((tree) => entries.has(tree));
    if (!this.isLaidOut || !isSameSet) return this.layOut(trees);
    for (const [tree, entry] of entries) {
      if (entry.revision === tree.revision) continue;
      const changes = tree.changesSince(entry.revision);
      if (changes) this.copyChanges(tree, entry, changes);
      else this.copyRefitted(tree, entry);
      entry.radius = boxRadius(tree.data);
      entry.revision = tree.revision;
    }
  }

  dispose(): void {
    this.nodes.dispose();
    this.triangles.dispose();
  }

  private layOut(trees: readonly AabbTree[]): void {
    const entries = new Map<AabbTree, MeshEntry>();
    let firstNode = 0;
    let firstTriangle = 0;
    for (const tree of trees) {
      const { data, revision } = tree;
      entries.set(tree, { firstNode, firstTriangle, radius: boxRadius(data), revision });
      firstNode += data.links.length / NODE_WORDS;
      firstTriangle += data.order.length;
    }
    this.triangles.reserve(firstTriangle, TRIANGLE_ROWS);
    // The old triangles may be gone now, so if the nodes do not fit, the next update starts again.
    this.isLaidOut = false;
    this.nodes.reserve(firstNode, NODE_ROWS);
    for (const [tree, entry] of entries) {
      this.nodes.words.set(tree.data.links, entry.firstNode * NODE_WORDS);
      this.writeCorners(tree, entry, 0, tree.data.order.length);
      this.writeIds(tree, entry);
    }
    this.entries = entries;
    this.triangleCount = firstTriangle;
    this.isLaidOut = true;
  }

  private copyRefitted(tree: AabbTree, entry: MeshEntry): void {
    const { links, order } = tree.data;
    this.nodes.markChanged([this.writeNodes(tree, entry, 0, links.length)]);
    this.triangles.markChanged([this.writeCorners(tree, entry, 0, order.length)]);
  }

  private copyChanges(tree: AabbTree, entry: MeshEntry, changes: RefitChange[]): void {
    const nodes = new Set(changes.flatMap((change) => [...change.nodes]));
    this.nodes.markChanged(
      Array.from(nodes, (node) => this.writeNodes(tree, entry, node, node + NODE_WORDS)),
    );
    const leafSlots = new Set(changes.flatMap((change) => change.leafSlots));
    this.triangles.markChanged(
      Array.from(leafSlots, (slot) => {
        const link = tree.data.links[slot + LINK];
        return this.writeCorners(tree, entry, leafStart(link), leafStart(link) + leafSize(link));
      }),
    );
  }

  /** Copies a range of the tree's own words, and returns where they went. */
  private writeNodes(tree: AabbTree, entry: MeshEntry, start: number, end: number): WordRange {
    const offset = entry.firstNode * NODE_WORDS;
    this.nodes.words.set(tree.data.links.subarray(start, end), offset + start);
    return [offset + start, offset + end];
  }

  /** Copies the triangles of a range of the tree's `order`, and returns where they went. */
  private writeCorners(tree: AabbTree, entry: MeshEntry, start: number, end: number): WordRange {
    const mesh = trianglesOf(tree)!;
    const { positions, dimensions } = mesh;
    const { order, origin } = tree.data;
    const { floats } = this.triangles;
    const offset = entry.firstTriangle * TRIANGLE_WORDS;
    for (let place = start; place < end; place++) {
      const record = offset + place * TRIANGLE_WORDS;
      for (let corner = 0; corner < 3; corner++) {
        const vertex = vertexAt(mesh, order[place] * 3 + corner);
        for (let axis = 0; axis < 3; axis++) {
          const coordinate = axis < dimensions ? positions[vertex * dimensions + axis] : 0;
          floats[record + axis * ROW_WORDS + corner] = coordinate - origin[axis];
        }
      }
    }
    return [offset + start * TRIANGLE_WORDS, offset + end * TRIANGLE_WORDS];
  }

  /** A refit keeps the hierarchy, so ids and depths are written only once. */
  private writeIds({ data }: AabbTree, { firstTriangle }: MeshEntry): void {
    const { words } = this.triangles;
    const depths = leafDepths(data);
    for (let place = 0; place < depths.length; place++) {
      const record = (firstTriangle + place) * TRIANGLE_WORDS;
      words[record + ID_WORD] = data.order[place];
      words[record + DEPTH_WORD] = depths[place];
    }
  }
}
