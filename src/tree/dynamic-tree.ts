import { emptyBox } from '../geometry/box.js';
import type { Dimensions } from '../geometry/vector.js';
import { checkId, readCustomBox } from './primitives/custom-primitives.js';
import { checkMesh, cornerCountOf } from './primitives/mesh-primitives.js';
import { idAt, type Primitives } from './primitives/primitives.js';
import { Queryable } from './queryable.js';
import { ForestSource } from './sources/forest-source.js';

/**
 * A tree over a changing set of primitives. Queries always see the latest edits; each edit
 * costs logarithmic time on average. Like `AabbTree` it reads primitives in place, by id, and plain
 * arrays may grow.
 *
 * @example
 * const positions: number[] = [];
 * const tree = new DynamicTree(points({ positions }));
 * positions.push(1, 2, 3);
 * tree.insert(0);
 */
export class DynamicTree<D extends Dimensions = 3> extends Queryable<D> {
  /** @internal */
  readonly source: ForestSource;

  /** Starts with all the primitives that the set has now. */
  constructor(readonly primitives: Primitives<D>) {
    super();
    this.source = new ForestSource(primitives);
    for (let place = 0; place < primitives.count; place++) this.insert(idAt(primitives, place));
  }

  /** Whether a primitive is in the tree. */
  has(id: number): boolean {
    return this.source.has(id);
  }

  /** Adds a primitive that is not in the tree yet. */
  insert(id: number): void {
    if (this.has(id)) throw new RangeError(`Primitive ${id} is already in the tree: use update`);
    this.put(id);
  }

  /** Call this after a primitive has moved. */
  update(id: number): void {
    if (!this.has(id)) throw new RangeError(`Primitive ${id} is not in the tree: use insert`);
    this.put(id);
  }

  /** Returns whether the primitive was in the tree. */
  remove(id: number): boolean {
    return this.source.delete(id);
  }

  /** Removes every primitive. */
  clear(): void {
    this.source.clear();
  }

  /** Checks the primitive now, so that a later query does not fail for it. */
  private put(id: number): void {
    const { primitives } = this;
    if (primitives.kind === 'custom') {
      checkId(id);
      readCustomBox(primitives, id, emptyBox());
    } else {
      const { indices, positions, dimensions } = primitives;
      const corners = indices?.length ?? positions.length / dimensions;
      checkId(id, Math.floor(corners / cornerCountOf(primitives)) - 1);
      checkMesh(primitives, id, 1);
    }
    this.source.put(id);
  }
}
