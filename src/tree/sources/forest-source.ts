// A changing set as a few static trees of doubling sizes (Bentley and Saxe 1980). A primitive is
// rebuilt about once for each doubling, and a query walks a logarithmic number of trees.

import { emptyBox, exportBox } from '../../geometry/box.js';
import { buildTreeData } from '../build/build-tree-data.js';
import type { TreeData } from '../data/tree-data.js';
import { custom } from '../primitives/custom-primitives.js';
import { readBox, type Primitives } from '../primitives/primitives.js';
import type { TreeSource } from '../search/tree-source.js';
import {
  ForwardingVisitor,
  walkNearest,
  walkOverlaps,
  type NearestVisitor,
  type OverlapVisitor,
} from '../search/walks.js';
import { PrimitiveReader } from './single-source.js';

interface Level {
  data: TreeData;
  /** The number of edits when the tree was built. Its entry for an id that changed later is stale. */
  edits: number;
}

export class ForestSource extends PrimitiveReader implements TreeSource {
  readonly directTarget = null;
  private edits = 0;
  /** For each id in the set, the number of the edit that last inserted or updated it. */
  private readonly putAt = new Map<number, number>();
  /** Ids that have been inserted or updated, but are in no tree yet. */
  private readonly waiting = new Set<number>();
  /** Largest first. Replaced, never changed, so that a walk survives an edit by its visitor. */
  private trees: readonly Level[] = [];

  constructor(private readonly primitives: Primitives) {
    super(primitives);
  }

  get size(): number {
    return this.putAt.size;
  }

  roughBounds(): null {
    return null;
  }

  has(id: number): boolean {
    return this.putAt.has(id);
  }

  isSearched(id: number): boolean {
    return this.has(id);
  }

  /** An entry for the id in an older tree stays there, and is ignored from now on. */
  put(id: number): void {
    this.putAt.set(id, ++this.edits);
    this.waiting.add(id);
  }

  delete(id: number): boolean {
    this.waiting.delete(id);
    return this.putAt.delete(id);
  }

  clear(): void {
    this.putAt.clear();
    this.waiting.clear();
    this.trees = [];
  }

  walkOverlaps(visitor: OverlapVisitor): void {
    this.currentTrees().some((tree) =>
      walkOverlaps(tree.data, {
        counts: visitor.counts,
        priority: visitor.priority,
        locate: (box, depth) => visitor.locate(box, depth),
        visit: (id, isInside) => this.isCurrent(tree, id) && visitor.visit(id, isInside),
      }),
    );
  }

  walkNearest(visitor: NearestVisitor): void {
    for (const tree of this.currentTrees()) {
      const visit = (id: number): void => {
        if (this.isCurrent(tree, id)) visitor.visit(id);
      };
      walkNearest(tree.data, new ForwardingVisitor(visitor, visit));
    }
  }

  private isCurrent(tree: Level, id: number): boolean {
    return (this.putAt.get(id) ?? Infinity) <= tree.edits;
  }

  /** Gives the waiting ids a tree, merged with all that are not much larger than it. */
  private currentTrees(): readonly Level[] {
    const entries = this.trees.reduce(
      (sum, { data }) => sum + data.order.length,
      this.waiting.size,
    );
    const isMostlyStale = entries > 2 * this.size;
    if (this.waiting.size === 0 && !isMostlyStale) return this.trees;

    const ids = [...this.waiting];
    const kept = [...this.trees];
    while (kept.length > 0 && (isMostlyStale || kept.at(-1)!.data.order.length <= 2 * ids.length)) {
      const merged = kept.pop()!;
      for (const id of merged.data.order) if (this.isCurrent(merged, id)) ids.push(id);
    }
    if (ids.length > 0) kept.push(this.buildLevel(ids));
    this.waiting.clear();
    return (this.trees = kept);
  }

  private buildLevel(ids: number[]): Level {
    const { primitives, dimensions } = this;
    const scratch = emptyBox();
    const data = buildTreeData(
      custom({
        ids,
        dimensions,
        box: (id) => exportBox(readBox(primitives, id, scratch), dimensions),
      }),
    );
    return { data, edits: this.edits };
  }
}
