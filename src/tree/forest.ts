// A changing set as a few static trees of doubling sizes (Bentley and Saxe 1980). A primitive is
// rebuilt about once for each doubling, and a query walks a logarithmic number of trees.

import { emptyBox, exportBox } from '../geometry/box.js';
import { buildTreeData } from './build-tree-data.js';
import { custom } from './custom-primitives.js';
import { readBox, type Primitives } from './primitives.js';
import type { Searchable } from './searchable.js';
import type { TreeData } from './tree-data.js';
import { PrimitiveReader } from './tree-source.js';
import { walkNearest, walkOverlaps, type NearestVisitor, type OverlapVisitor } from './walks.js';

export class Forest extends PrimitiveReader implements Searchable {
  readonly wholeCopy = null;
  /** The tree that holds each id as it is now, or null while it waits for one. */
  private readonly homes = new Map<number, TreeData | null>();
  private readonly waiting = new Set<number>();
  /** Largest first. Replaced, never changed, so that a walk survives an edit by its visitor. */
  private trees: readonly TreeData[] = [];

  constructor(private readonly primitives: Primitives) {
    super(primitives);
  }

  get size(): number {
    return this.homes.size;
  }

  roughBounds(): null {
    return null;
  }

  has(id: number): boolean {
    return this.homes.has(id);
  }

  isSearched(id: number): boolean {
    return this.has(id);
  }

  /** An entry for the id in an older tree stays there, and is passed over from now on. */
  put(id: number): void {
    this.homes.set(id, null);
    this.waiting.add(id);
  }

  delete(id: number): boolean {
    this.waiting.delete(id);
    return this.homes.delete(id);
  }

  clear(): void {
    this.homes.clear();
    this.waiting.clear();
    this.trees = [];
  }

  walkOverlaps(visitor: OverlapVisitor): void {
    this.currentTrees().some((tree) =>
      walkOverlaps(tree, {
        counts: visitor.counts,
        priority: visitor.priority,
        locate: (box, depth) => visitor.locate(box, depth),
        visit: (id, isInside) => this.homes.get(id) === tree && visitor.visit(id, isInside),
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
          if (this.homes.get(id) === tree) visitor.visit(id);
          current.limit = visitor.limit;
        },
      };
      walkNearest(tree, current);
    }
  }

  walkPoint(visitor: NearestVisitor): void {
    this.walkRay(visitor);
  }

  /** Gives the waiting ids a tree, merged with all that are not much larger than it. */
  private currentTrees(): readonly TreeData[] {
    const entries = this.trees.reduce((sum, tree) => sum + tree.order.length, this.waiting.size);
    const isMostlyStale = entries > 2 * this.homes.size;
    if (this.waiting.size === 0 && !isMostlyStale) return this.trees;

    const ids = [...this.waiting];
    const kept = [...this.trees];
    while (kept.length > 0 && (isMostlyStale || kept.at(-1).order.length <= 2 * ids.length)) {
      const merged = kept.pop()!;
      for (const id of merged.order) if (this.homes.get(id) === merged) ids.push(id);
    }
    if (ids.length > 0) kept.push(this.plant(ids));
    this.waiting.clear();
    return (this.trees = kept);
  }

  private plant(ids: number[]): TreeData {
    const { primitives, dimensions } = this;
    const scratch = emptyBox();
    const tree = buildTreeData(
      custom({
        ids,
        dimensions,
        box: (id) => exportBox(readBox(primitives, id, scratch), dimensions),
      }),
    );
    for (const id of ids) this.homes.set(id, tree);
    return tree;
  }
}
