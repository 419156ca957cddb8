// A changing set as a few static trees of doubling sizes (Bentley and Saxe 1980). A primitive is
// rebuilt about once for each doubling, and a query walks a logarithmic number of trees.

import { emptyBox, exportBox } from '../../geometry/box.js';
import { buildTreeData } from '../build/build-tree-data.js';
import { custom } from '../primitives/custom-primitives.js';
import { readBox, type Primitives } from '../primitives/primitives.js';
import type { Searchable } from '../search/searchable.js';
import type { TreeData } from '../data/tree-data.js';
import { PrimitiveReader } from './single-source.js';
import {
  walkNearest,
  walkOverlaps,
  type NearestVisitor,
  type OverlapVisitor,
} from '../search/walks.js';

interface Planted {
  data: TreeData;
  /** The count of edits when it was built. Its entry for an id that was put since is stale. */
  edits: number;
}

export class Forest extends PrimitiveReader implements Searchable {
  readonly wholeCopy = null;
  private edits = 0;
  /** For each id that is held, the edit that last put it. */
  private readonly putAt = new Map<number, number>();
  /** Put, but in no tree yet. */
  private readonly waiting = new Set<number>();
  /** Largest first. Replaced, never changed, so that a walk survives an edit by its visitor. */
  private trees: readonly Planted[] = [];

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

  /** An entry for the id in an older tree stays there, and is passed over from now on. */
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

  walkRay(visitor: NearestVisitor): void {
    for (const tree of this.currentTrees()) {
      const current: NearestVisitor & { limit: number } = {
        limit: visitor.limit,
        counts: visitor.counts,
        distanceTo: (box) => visitor.distanceTo(box),
        visit: (id) => {
          if (this.isCurrent(tree, id)) visitor.visit(id);
          current.limit = visitor.limit;
        },
      };
      walkNearest(tree.data, current);
    }
  }

  walkPoint(visitor: NearestVisitor): void {
    this.walkRay(visitor);
  }

  private isCurrent(tree: Planted, id: number): boolean {
    return (this.putAt.get(id) ?? Infinity) <= tree.edits;
  }

  /** Gives the waiting ids a tree, merged with all that are not much larger than it. */
  private currentTrees(): readonly Planted[] {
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
    if (ids.length > 0) kept.push(this.plant(ids));
    this.waiting.clear();
    return (this.trees = kept);
  }

  private plant(ids: number[]): Planted {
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
