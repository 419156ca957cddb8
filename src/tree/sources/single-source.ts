import type { Box } from '../../geometry/box.js';
import type { Corners } from '../../geometry/corners.js';
import type { Dimensions } from '../../geometry/vector.js';
import { dropRepeats } from '../build/drop-repeats.js';
import { fitBoxes } from '../build/fit-boxes.js';
import { PartialRefit, type RefitChange } from '../build/partial-refit.js';
import { rootBox, type TreeData } from '../data/tree-data.js';
import type { CustomPrimitives } from '../primitives/custom-primitives.js';
import {
  checkMesh,
  cornerCountOf,
  readCorners,
  type MeshPrimitives,
} from '../primitives/mesh-primitives.js';
import type { Primitives } from '../primitives/primitives.js';
import type { TreeSource } from '../search/tree-source.js';
import {
  walkNearest,
  walkOverlaps,
  type NearestVisitor,
  type OverlapVisitor,
} from '../search/walks.js';
import { DECLINED, KernelTree, type DirectTarget } from '../wasm/kernel-tree.js';
import { logRefit } from './refit-log.js';

/** The part of `TreeSource` that reads one set of primitives. */
export class PrimitiveReader {
  readonly dimensions: Dimensions;
  readonly custom: CustomPrimitives | null;
  protected readonly mesh: MeshPrimitives | null;

  constructor(primitives: Primitives) {
    this.dimensions = primitives.dimensions;
    this.custom = primitives.kind === 'custom' ? primitives : null;
    this.mesh = primitives.kind === 'custom' ? null : primitives;
  }

  cornerCount(): number {
    return cornerCountOf(this.mesh!);
  }

  readCorners(id: number, target: Corners): Corners {
    return readCorners(this.mesh!, id, target);
  }

  isMirrored(): boolean {
    return false;
  }
}

/** Looking for repeated points reads every node, so it waits for this many queries after a change. */
const QUERIES_BEFORE_LOOKING = 16;

/** One tree as searches see it: walked by the kernel where it can be, otherwise in TypeScript. */
export class SingleSource extends PrimitiveReader implements TreeSource {
  private static made = 0;
  /** Stands for this tree in the log of refits. */
  readonly serial = SingleSource.made++;
  readonly kernel: KernelTree;
  readonly directTarget: DirectTarget | null;
  private isDisposed = false;
  /** For a cloud, the result of `forClosestPoints`, once it is known. */
  private withoutRepeats: SingleSource | null = null;
  private closestQueries = 0;
  private knownBox: Box | null = null;
  private partialRefit: PartialRefit | null = null;
  private customIds: Set<number> | null = null;

  constructor(
    private readonly primitives: Primitives,
    private readonly tree: TreeData,
  ) {
    super(primitives);
    this.kernel = new KernelTree(primitives, tree);
    const target: DirectTarget = { tree: this.kernel, placement: null };
    if (primitives.kind === 'points') {
      target.forClosestPoints = (count) => this.forClosestPoints(count).directTarget!;
    }
    this.directTarget = this.dimensions === 3 ? target : null;
  }

  get data(): TreeData {
    if (this.isDisposed) throw new Error('This tree has been disposed of');
    if (this.tree.links.length === 0) throw new Error("This tree's buffers have been transferred");
    return this.tree;
  }

  get size(): number {
    return this.primitives.count;
  }

  /** The same box as `roughBounds`, shared by all callers. */
  get box(): Readonly<Box> {
    const { data } = this;
    return (this.knownBox ??= rootBox(data));
  }

  roughBounds(): Box {
    return rootBox(this.data);
  }

  has(id: number): boolean {
    if (this.custom) return (this.customIds ??= new Set(this.data.order)).has(id);
    return Number.isInteger(id) && id >= 0 && id < this.mesh!.count;
  }

  isSearched(id: number): boolean {
    return this.has(id);
  }

  walkOverlaps(visitor: OverlapVisitor): void {
    if (this.kernel.walkOverlaps(visitor, null) === DECLINED) walkOverlaps(this.data, visitor);
  }

  walkNearest(visitor: NearestVisitor): void {
    const source = this.forVisitor(visitor);
    if (!source.kernel.walkNearest(visitor, null)) walkNearest(source.data, visitor);
  }

  /** The source that a visitor should walk: this one, unless it wants only a cloud's closest point. */
  forVisitor({ cullingShape: shape }: NearestVisitor): SingleSource {
    return shape?.type === 'point' && shape.isNearestOnly ? this.forClosestPoints(1) : this;
  }

  /** This source or, for a cloud that repeats a point many times, one without those repeats. */
  private forClosestPoints(queries: number): SingleSource {
    const { mesh } = this;
    if (mesh?.kind !== 'points') return this;
    const { data } = this;
    if (!this.withoutRepeats && (this.closestQueries += queries) >= QUERIES_BEFORE_LOOKING) {
      const pruned = dropRepeats(data, mesh);
      this.withoutRepeats = pruned ? new SingleSource(mesh, pruned) : this;
    }
    return this.withoutRepeats ?? this;
  }

  private forgetRepeats(): void {
    if (this.withoutRepeats !== this) this.withoutRepeats?.dispose();
    this.withoutRepeats = null;
    this.closestQueries = 0;
  }

  /** Returns null, which stands for a change to the whole tree. */
  refit(): null {
    const { data, primitives, mesh, kernel } = this;
    if (!kernel.refit()) {
      if (mesh) checkMesh(mesh);
      fitBoxes(data, primitives);
      kernel.update();
    }
    this.noteRefit();
    return null;
  }

  /** Returns what changed, or null if the whole tree had to be refitted. */
  refitPart(ids: ArrayLike<number>): RefitChange | null {
    this.partialRefit ??= new PartialRefit(this.data, this.primitives);
    const change = this.partialRefit.refit(this.data, ids);
    if (!change) return this.refit();
    this.kernel.updatePart(change, this.partialRefit.coordinates);
    this.noteRefit();
    return change;
  }

  dispose(): void {
    this.partialRefit = null;
    this.forgetRepeats();
    this.kernel.dispose();
    this.isDisposed = true;
  }

  private noteRefit(): void {
    this.knownBox = null;
    this.forgetRepeats();
    logRefit(this.serial);
  }
}
