import { copyVector, maxAbs, reach, subtract, type Vec3 } from '../geometry/vector.js';
import type { Block } from './heap.js';
import { Leases, type Lease } from './leases.js';
import { BLUR, DIRECTION, POSITION, REACH, SHAPE, SPREAD, STRETCH } from './mailbox.js';
import { Walker, type KernelCollector, type KernelVisitor, type Layout } from './walker.js';

/** What the kernel's copy is made from. */
export interface CopySource {
  links: Uint32Array;
  leaves: Uint32Array;
  cornerCount: number;
  isExact: boolean;
  origin: Vec3;
  /** No coordinate, taken from the origin, exceeds this. */
  reach: number;
}

/** For a tree in a scene, whose queries have been taken into its own space. See `mailbox.ts`. */
export interface Placement {
  firstId: number;
  stretch: number;
  blur: number;
}

/** Float32 squares and their sums stay finite for coordinates up to this. */
const MAX_REACH = 2 ** 56;

/** From this many times its reach, the band of doubt about a shape is as wide as a fine triangle. */
const NEAR_REACHES = 1024;

let walker: Walker;
let leases: Leases;

/**
 * A tree's nodes and float32 corners, in the kernel's memory. To walk it, `aim` it first; if that
 * declines, walk the same tree in TypeScript.
 */
export class KernelCopy implements Layout {
  readonly nodes: number;
  readonly leaves: number;
  readonly cornerCount: number;
  /** Once it has ended, the copy must not be used. */
  readonly lease: Lease;
  isExact = false;
  private readonly origin: Vec3 = [NaN, NaN, NaN];
  private reach = NaN;
  private firstId: number | null = null;

  private constructor(block: Block, source: CopySource, isOnTrial: boolean) {
    this.nodes = block.address;
    this.leaves = block.address + source.links.byteLength;
    this.cornerCount = source.cornerCount;
    this.lease = leases.start(this, block, isOnTrial);
    this.update(source);
  }

  /** Null if the kernel's memory is full. */
  static create(source: CopySource, isOnTrial: boolean): KernelCopy | null {
    walker ??= new Walker();
    leases ??= new Leases((block) => walker.free(block));
    const block = walker.allocate(source.links.byteLength + source.leaves.byteLength);
    return block && new KernelCopy(block, source, isOnTrial);
  }

  /** Copies the same tree again, after its vertices moved. */
  update(source: CopySource): void {
    walker.words.set(source.links, this.nodes / 4);
    walker.words.set(source.leaves, this.leaves / 4);
    copyVector(source.origin, this.origin);
    this.reach = source.reach;
    this.isExact = source.isExact;
  }

  /** Returns false during another walk, and for a query too far away for float32. */
  aim(position: Vec3, direction: Vec3 | null, placement: Placement | null): boolean {
    const x = position[0] - this.origin[0];
    const y = position[1] - this.origin[1];
    const z = position[2] - this.origin[2];
    const blur = placement ? placement.blur : 0;
    if (walker.isBusy || !(maxAbs(x, y, z) + this.reach + blur < MAX_REACH)) return false;
    const { mailbox } = walker;
    mailbox[POSITION] = x;
    mailbox[POSITION + 1] = y;
    mailbox[POSITION + 2] = z;
    for (let axis = 0; direction && axis < 3; axis++) mailbox[DIRECTION + axis] = direction[axis];
    mailbox[REACH] = this.reach;
    mailbox[BLUR] = blur;
    mailbox[STRETCH] = placement ? placement.stretch : 1;
    this.firstId = placement && placement.firstId;
    return true;
  }

  /**
   * Whether a shape about this point is worth a walk in float32. From further away all primitives
   * would be in doubt. The point may be off by its last bits, as the middle of a box is.
   */
  isNear(point: Vec3): boolean {
    return (
      reach(subtract(point, this.origin)) + reach(point) * 2 ** -20 < NEAR_REACHES * this.reach
    );
  }

  /** The mailbox, for a run of queries to be written to and read from; null if the kernel declines. */
  openRun(): Float64Array | null {
    if (!this.isExact || walker.isBusy || !(this.reach < MAX_REACH)) return null;
    const { mailbox } = walker;
    mailbox[REACH] = this.reach;
    mailbox[BLUR] = 0;
    mailbox[STRETCH] = mailbox[SPREAD] = 1;
    return mailbox;
  }

  castRun(count: number): void {
    if (count === 1) walker.kernel.castOne(this.nodes, this.leaves);
    else walker.kernel.castRun(this.nodes, this.leaves, count);
  }

  approachRun(count: number): void {
    walker.kernel.approachRun(this.nodes, this.leaves, this.cornerCount, count);
  }

  walkRay(visitor: KernelVisitor): void {
    walker.walkNearest(walker.kernel.walkRay, this, visitor, this.firstId);
  }

  /** For `spread`, see `mailbox.ts`. */
  walkPoint(visitor: KernelVisitor, spread: number): void {
    walker.mailbox[SPREAD] = spread;
    walker.walkNearest(walker.kernel.walkPoint, this, visitor, this.firstId);
  }

  /** For `shape`, see `mailbox.ts`. Returns whether the collector stopped the walk. */
  walkOverlaps(collector: KernelCollector, shape: number): boolean {
    walker.mailbox[SHAPE] = shape;
    return walker.walkOverlaps(this, collector, this.firstId);
  }

  dispose(): void {
    leases.end(this.lease);
  }
}
