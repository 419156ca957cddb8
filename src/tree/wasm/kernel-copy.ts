import { maxNorm } from '../../geometry/vector.js';
import type { Allocation } from '../../kernel/allocations.js';
import { BuildInstance, type PackedTree } from '../../kernel/build-instance.js';
import { CHILDREN, LINK, NO_CHILD } from '../../kernel/node-format.js';
import { QueryInstance, type TreeLayout } from '../../kernel/query-instance.js';
import type { RefitChange } from '../build/partial-refit.js';
import type { TreeData } from '../data/tree-data.js';
import { cornerCountOf, type MeshPrimitives } from '../primitives/mesh-primitives.js';
import { isFloat32, type Primitives } from '../primitives/primitives.js';
import { kernelMeshOf } from './kernel-build.js';
import { kernelFailure } from './kernel-support.js';
import { copyLeaves, copyNodes } from './partial-copy.js';

/** Whether the WebAssembly kernel speeds up a tree's queries. Answers are the same either way. */
export type KernelStatus = { used: true } | { used: false; reason: string };

/** Float32 squares and their sums stay finite for coordinates up to this. */
export const MAX_EXTENT = 2 ** 56;

/** Holds the copies of all trees. It exists once any tree has a copy. */
export let queryInstance: QueryInstance;

/** A tree's copy in the kernel's memory: its nodes, and the float32 corners of each leaf. */
export class KernelCopy implements TreeLayout {
  nodes = 0;
  leaves = 0;
  readonly cornerCount: number;
  /** Whether the copy's float32 corners equal the mesh's. Direct queries need that. */
  isExact = false;
  /** The largest absolute coordinate, relative to the origin. */
  protected extent = NaN;
  private allocation: Allocation | null = null;

  constructor(
    private readonly primitives: Primitives,
    protected readonly data: TreeData,
  ) {
    this.cornerCount = primitives.kind === 'custom' ? 0 : cornerCountOf(primitives);
    if (!this.unsupportedReason()) this.allocate(true);
  }

  get status(): KernelStatus {
    const reason = this.unsupportedReason() ?? this.unavailableReason();
    return reason ? { used: false, reason } : { used: true };
  }

  get bytes(): number {
    return this.hasCopy() ? this.allocation!.block.bytes : 0;
  }

  /** Fits the tree's boxes and updates the copy in one pass. Returns false if the kernel declines. */
  refit(): boolean {
    if (!this.hasCopy() || !this.hasExactValues()) return false;
    const packed = this.pack();
    this.data.links.set(packed.links);
    this.upload(packed);
    return true;
  }

  /** Updates the copy after TypeScript has fitted the tree's boxes. */
  update(): void {
    if (this.hasCopy()) this.upload(this.pack());
  }

  /**
   * Updates part of the copy after TypeScript has fitted those boxes. `coordinates` holds the corners
   * of each primitive of each changed leaf in turn, three numbers to a corner.
   */
  updatePart(change: RefitChange, coordinates: Float64Array): void {
    // An evicted copy is made afresh when it is next needed.
    if (!this.allocation || this.allocation.isFreed) return;
    const { data, primitives } = this;
    copyNodes(queryInstance.words, this, data, change.nodes);
    const count = copyLeaves(queryInstance.floats, this, data, change.leafSlots, coordinates);
    if (!((primitives as MeshPrimitives).positions instanceof Float32Array)) {
      this.isExact &&= coordinates
        .subarray(0, count)
        .every((value) => Math.fround(value) === value);
    }
    this.measureExtent();
  }

  dispose(): void {
    if (this.allocation) queryInstance.allocations.free(this.allocation);
    this.allocation = null;
  }

  private unsupportedReason(): string | null {
    if (this.primitives.kind === 'custom') return 'The primitives are custom';
    if (this.primitives.count === 0) return 'The tree is empty';
    return this.data.preciseBoxes ? "The tree was built with boxes: 'float64'" : kernelFailure();
  }

  private unavailableReason(): string | null {
    if (!this.hasCopy()) return "The kernel's memory is full";
    return this.extent < MAX_EXTENT ? null : 'The mesh is too large for float32 arithmetic';
  }

  /** A copy that was evicted is made again. */
  private hasCopy(): boolean {
    // If the buffers have been transferred since, the walk in TypeScript will say so.
    if (this.allocation?.isFreed && this.data.links.length === 0) this.dispose();
    if (this.allocation?.isFreed) this.allocate(false);
    return this.allocation !== null;
  }

  /** The kernel is busy while it waits for a visitor, which may be making this query. */
  protected isReady(): boolean {
    return this.hasCopy() && this.extent < MAX_EXTENT && !queryInstance.isBusy;
  }

  private allocate(isEvictable: boolean): void {
    const packed = this.pack();
    const nodeBytes = this.data.links.byteLength;
    queryInstance ??= new QueryInstance();
    const block = queryInstance.allocate(nodeBytes + packed.leaves.byteLength);
    this.allocation = block && queryInstance.allocations.register(this, block, isEvictable);
    if (!block) return;
    this.nodes = block.address;
    this.leaves = block.address + nodeBytes;
    this.upload(packed);
  }

  private pack(): PackedTree {
    const { primitives, data } = this;
    return BuildInstance.get().pack(kernelMeshOf(primitives as MeshPrimitives, data.origin), data);
  }

  private upload({ leaves }: PackedTree): void {
    queryInstance.words.set(this.data.links, this.nodes / 4);
    queryInstance.words.set(leaves, this.leaves / 4);
    this.isExact = this.hasExactValues();
    this.measureExtent();
  }

  /** A tree that was saved for float64 arrays may have an origin, and be opened on float32 ones. */
  private hasExactValues(): boolean {
    return maxNorm(this.data.origin) === 0 && isFloat32(this.primitives);
  }

  /** The root's boxes are relative to the origin. Those of its unused slots are infinite. */
  private measureExtent(): void {
    const { boxes, links } = this.data;
    this.extent = 0;
    for (let at = 0; at < LINK; at++) {
      if (links[LINK + (at % CHILDREN)] === NO_CHILD) continue;
      this.extent = Math.max(this.extent, Math.abs(boxes[at]));
    }
  }
}
