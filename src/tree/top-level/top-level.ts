import { HALVING_DEPTH } from '../../kernel/node-format.js';
import type { TreeData } from '../data/tree-data.js';
import { buildNodes, type BoxReader } from './build-nodes.js';
import { putLeaf, removeLeaf } from './edits.js';
import type { Nodes } from './nodes.js';
import { packNodes } from './pack-nodes.js';

/** An edit costs about as much as this many leaves of a build. */
const EDIT_COST = 16;

/** A build has a fixed cost too, which is about that of this many edits. */
const FEW_EDITS = 8;

/**
 * A tree over boxes that move, appear and disappear, with one box in each leaf. Changes are applied
 * at the next walk: one by one, or by a build if so many have gathered that a build is quicker.
 */
export class TopLevel {
  /** Null while a build is due. */
  private nodes: Nodes | null = null;
  private readonly changed = new Set<number>();
  private packedCopy: TreeData | null = null;
  /** Edits may deepen the tree up to this. */
  private maxDepth = 0;
  /** The nodes of each walk in progress. They must not be edited. */
  private readonly walked: Nodes[] = [];

  /** @param idCount The ids below this are read without a call of `markChanged`. */
  constructor(
    private readonly boxOf: BoxReader,
    private idCount = 0,
  ) {}

  /** The nodes for a walk that cannot change any box. See `Nodes` for how they differ from a tree's. */
  get data(): TreeData {
    return this.update().data;
  }

  /** The same hierarchy as an ordinary tree. It is a copy, which later changes leave as it is. */
  get packed(): TreeData {
    const nodes = this.update();
    return (this.packedCopy ??= packNodes(nodes));
  }

  /** The id of the only box, or null if there are none or several. */
  get onlyId(): number | null {
    const nodes = this.update();
    return nodes.leafCount === 1 ? this.packed.order[0] : null;
  }

  markChanged(id: number): void {
    this.idCount = Math.max(this.idCount, id + 1);
    this.packedCopy = null;
    if (!this.nodes) return;
    this.changed.add(id);
    if (this.changed.size > FEW_EDITS + this.nodes.leafCount / EDIT_COST) this.nodes = null;
  }

  /** Runs a walk whose visitor may change boxes and query again. Its nodes stay as they are. */
  walk<Visitor>(walk: (data: TreeData, visitor: Visitor) => unknown, visitor: Visitor): void {
    const nodes = this.update();
    this.walked.push(nodes);
    try {
      walk(nodes.data, visitor);
    } finally {
      this.walked.pop();
    }
  }

  /** If `boxOf` throws, the changes stay listed, and the next call tries them again. */
  private update(): Nodes {
    const { nodes, changed } = this;
    if (nodes && changed.size === 0) return nodes;
    if (!nodes || this.walked.includes(nodes)) return this.build();
    for (const id of changed) {
      const box = this.boxOf(id);
      if (box) putLeaf(nodes, id, box);
      else removeLeaf(nodes, id);
    }
    changed.clear();
    return nodes.data.depth > this.maxDepth ? this.build() : nodes;
  }

  private build(): Nodes {
    this.nodes = buildNodes(this.idCount, this.boxOf);
    this.changed.clear();
    this.maxDepth = Math.max(this.nodes.data.depth + 2, HALVING_DEPTH);
    return this.nodes;
  }
}
