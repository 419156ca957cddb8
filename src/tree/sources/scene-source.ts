import { Overlap, type Box } from '../../geometry/box.js';
import type { Corners } from '../../geometry/corners.js';
import { rootBox, type TreeData } from '../data/tree-data.js';
import type { TreeSource } from '../search/tree-source.js';
import {
  ForwardingVisitor,
  walkNearest,
  walkOverlaps,
  type NearestVisitor,
  type OverlapVisitor,
} from '../search/walks.js';
import { TopLevel } from '../top-level/top-level.js';
import type { DirectTarget } from '../wasm/kernel-tree.js';
import type { PlacedSource } from './placed-source.js';
import { refitCount, refitsSince } from './refit-log.js';

/** A scene as searches see it: a walk over the instances, and then one within each. */
export class SceneSource implements TreeSource {
  readonly dimensions = 3;
  readonly custom = null;
  readonly instances: PlacedSource[] = [];
  /** The next id to give out. Those of removed instances are never given out again. */
  size = 0;
  /** Each is called with the index of an instance that was added, changed or removed. */
  readonly listeners: ((index: number) => void)[] = [];
  private readonly top = new TopLevel((index) => this.searchedBox(index));
  /** For each tree's serial number, the indices of its instances. Made at the first refit of any tree. */
  private instancesOfTree: Map<number, Set<number>> | null = null;
  private changes = 0;
  private seenRefits = refitCount();
  private lastFound = 0;

  get revision(): number {
    this.followRefits();
    return this.changes;
  }

  get topLevel(): TreeData {
    this.followRefits();
    return this.top.packed;
  }

  /** The top level without the copy that `topLevel` makes. It is valid until the scene changes. */
  get topNodes(): TreeData {
    this.followRefits();
    return this.top.data;
  }

  get directTarget(): DirectTarget | null {
    const only = this.instances.length === 1 ? this.instances[0] : null;
    this.followRefits();
    return only?.visible ? only.directTarget : null;
  }

  roughBounds(): Box {
    return rootBox(this.topNodes);
  }

  /** Returns the instance's index. */
  append(instance: PlacedSource): number {
    const index = this.instances.push(instance) - 1;
    this.size = instance.firstId + instance.tree.size;
    this.listInstance(index);
    this.markChanged(index);
    return index;
  }

  /** Leaves `placeholder` in the place of an instance. */
  remove(index: number, placeholder: PlacedSource): void {
    const { serial } = this.instances[index].tree.source;
    const indices = this.instancesOfTree?.get(serial);
    indices?.delete(index);
    if (indices?.size === 0) this.instancesOfTree!.delete(serial);
    this.instances[index] = placeholder;
    this.markChanged(index);
  }

  markChanged(index: number): void {
    this.changes++;
    this.top.markChanged(index);
    for (const listener of this.listeners) listener(index);
  }

  /** Updates the boxes of the instances whose trees have been refitted. */
  followRefits(): void {
    if (this.seenRefits === refitCount()) return;
    const { instances } = this;
    if (!this.instancesOfTree) {
      this.instancesOfTree = new Map();
      for (let index = 0; index < instances.length; index++) this.listInstance(index);
    }
    for (const serial of new Set(refitsSince(this.seenRefits) ?? this.instancesOfTree.keys())) {
      for (const index of this.instancesOfTree.get(serial) ?? []) {
        if (instances[index].followRefit()) this.markChanged(index);
      }
    }
    this.seenRefits = refitCount();
  }

  /** The index of the instance that an id belongs to. */
  find(id: number): number {
    const { instances } = this;
    if (instances[this.lastFound].holds(id)) return this.lastFound;
    let low = 0;
    for (let high = instances.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (instances[middle].firstId <= id) low = middle;
      else high = middle - 1;
    }
    return (this.lastFound = low);
  }

  has(id: number): boolean {
    return (
      Number.isInteger(id) && id < this.size && id >= 0 && this.instances[this.find(id)].holds(id)
    );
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

  /** Walks the top level alone, so `visitor` is given the indices of visible instances. */
  walkInstances(visitor: OverlapVisitor): void {
    this.followRefits();
    this.top.walk(walkOverlaps, visitor);
  }

  /** Like `PlacedSource.walkOverlaps`. It also spares `find` its search for the ids that follow. */
  walkInstance(index: number, visitor: OverlapVisitor, depth: number, isInside: boolean): boolean {
    this.lastFound = index;
    return this.instances[index].walkOverlaps(visitor, depth, isInside);
  }

  walkOverlaps(visitor: OverlapVisitor): void {
    // A leaf is visited straight after it is located.
    let leafDepth = 0;
    this.walkInstances({
      counts: visitor.counts,
      priority: visitor.priority,
      locate: (box, depth) => visitor.locate(box, (leafDepth = depth)),
      visit: (index, isInside) => {
        // The visitor may have hidden or removed the instance since the walk began.
        const { box, visible } = this.instances[index];
        if (!visible) return false;
        const overlap = isInside ? Overlap.Inside : visitor.locate(box, leafDepth + 1);
        if (overlap === Overlap.Outside) return false;
        return this.walkInstance(index, visitor, leafDepth + 1, overlap === Overlap.Inside);
      },
    });
  }

  walkNearest(visitor: NearestVisitor): void {
    const { instances } = this;
    this.followRefits();
    const visit = (index: number): void => {
      this.lastFound = index;
      if (instances[index].visible) instances[index].walkNearest(visitor);
    };
    const only = this.top.onlyId;
    if (only === null) this.top.walk(walkNearest, new ForwardingVisitor(visitor, visit));
    else visit(only);
  }

  private searchedBox(index: number): Box | null {
    const instance = this.instances[index];
    return instance.visible ? instance.checkedBox : null;
  }

  private listInstance(index: number): void {
    const { instancesOfTree } = this;
    const { tree, removed } = this.instances[index];
    if (!instancesOfTree || removed) return;
    const { serial } = tree.source;
    instancesOfTree.set(serial, (instancesOfTree.get(serial) ?? new Set<number>()).add(index));
  }
}
