import { Overlap, type Box } from '../../geometry/box.js';
import type { Corners } from '../../geometry/corners.js';
import { buildTreeData } from '../build/build-tree-data.js';
import { rootBox, type TreeData } from '../data/tree-data.js';
import { custom } from '../primitives/custom-primitives.js';
import type { TreeSource } from '../search/tree-source.js';
import {
  ForwardingVisitor,
  walkNearest,
  walkOverlaps,
  type NearestVisitor,
  type OverlapVisitor,
} from '../search/walks.js';
import type { DirectTarget } from '../wasm/kernel-tree.js';
import type { PlacedSource } from './placed-source.js';
import { SingleSource } from './single-source.js';

/** A scene as searches see it: a walk over the instances, and then one within each. */
export class SceneSource implements TreeSource {
  readonly dimensions = 3;
  readonly custom = null;
  readonly instances: PlacedSource[] = [];
  /** Null after a change, so that many changes cost one build. */
  private built: TreeData | null = null;
  private changes = 0;
  private seenRefits = 0;
  private lastFound = 0;

  get size(): number {
    const last = this.instances.at(-1);
    return last ? last.firstId + last.tree.size : 0;
  }

  get revision(): number {
    this.followRefits();
    return this.changes;
  }

  get topLevel(): TreeData {
    this.followRefits();
    if (!this.built) {
      const { instances } = this;
      const ids = [...instances.keys()].filter(
        (at) => instances[at].visible && instances[at].tree.size,
      );
      this.built = buildTreeData(custom({ ids, box: (at) => instances[at].box }));
    }
    return this.built;
  }

  get directTarget(): DirectTarget | null {
    const only = this.instances.length === 1 ? this.instances[0] : null;
    this.followRefits();
    return only?.visible ? only.directTarget : null;
  }

  roughBounds(): Box {
    return rootBox(this.topLevel);
  }

  invalidate(): void {
    this.built = null;
    this.changes++;
  }

  private followRefits(): void {
    if (this.seenRefits === SingleSource.refits) return;
    for (const instance of this.instances) if (instance.followRefit()) this.invalidate();
    this.seenRefits = SingleSource.refits;
  }

  /** The index of the instance that an id belongs to. */
  find(id: number): number {
    const { instances } = this;
    const last = instances[this.lastFound];
    if (id >= last.firstId && id < last.firstId + last.tree.size) return this.lastFound;
    let low = 0;
    for (let high = instances.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (instances[middle].firstId <= id) low = middle;
      else high = middle - 1;
    }
    return (this.lastFound = low);
  }

  has(id: number): boolean {
    return Number.isInteger(id) && id >= 0 && id < this.size;
  }

  isSearched(id: number): boolean {
    return this.has(id) && this.instances[this.find(id)].visible;
  }

  cornerCount(id: number): number {
    return this.instances[this.find(id)].tree.source.cornerCount();
  }

  readCorners(id: number, target: Corners): Corners {
    const instance = this.instances[this.find(id)];
    return instance.readCorners(id - instance.firstId, target);
  }

  isMirrored(id: number): boolean {
    return this.instances[this.find(id)].isMirrored;
  }

  walkOverlaps(visitor: OverlapVisitor): void {
    // A leaf is visited straight after it is located.
    let leafDepth = 0;
    walkOverlaps(this.topLevel, {
      counts: visitor.counts,
      priority: visitor.priority,
      locate: (box, depth) => visitor.locate(box, (leafDepth = depth)),
      visit: (index, isInside) => {
        const instance = this.instances[index];
        const overlap = isInside ? Overlap.Inside : visitor.locate(instance.box, leafDepth + 1);
        if (overlap === Overlap.Outside) return false;
        return instance.walkOverlaps(visitor, leafDepth + 1, overlap === Overlap.Inside);
      },
    });
  }

  walkNearest(visitor: NearestVisitor): void {
    const { instances, topLevel } = this;
    if (topLevel.order.length === 1) return instances[topLevel.order[0]].walkNearest(visitor);
    const visit = (index: number): void => {
      const distance = visitor.distanceTo(instances[index].box);
      if (distance === Infinity || distance > visitor.limit) return;
      this.lastFound = index;
      instances[index].walkNearest(visitor);
    };
    walkNearest(topLevel, new ForwardingVisitor(visitor, visit));
  }
}
