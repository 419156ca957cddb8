// This class decides whether the kernel serves a tree, and which walks it takes. When it declines, the
// caller walks the same tree in TypeScript and gets the same answer.

import type { NearestShape, OverlapShape, SweptShape } from '../../geometry/culling-shape.js';
import { maxAbs, maxNorm, subtract, type Vec3 } from '../../geometry/vector.js';
import type { Allocation } from '../../kernel/allocations.js';
import { BuildInstance, type PackedTree } from '../../kernel/build-instance.js';
import {
  BOX,
  CULL_RATIO,
  DIRECTION,
  HALF_AXIS,
  HALF_SIZE,
  IS_PLACED,
  MAX_SCALE,
  PLANE,
  POSITION,
  RADIUS,
  ROUNDING_ERROR,
  SHAPE,
  SPHERE,
  TREE_EXTENT,
} from '../../kernel/mailbox.js';
import { CHILDREN, LINK, NO_CHILD } from '../../kernel/node-format.js';
import { QueryInstance, type TreeLayout } from '../../kernel/query-instance.js';
import type { RefitChange } from '../build/partial-refit.js';
import type { TreeData } from '../data/tree-data.js';
import { cornerCountOf, type MeshPrimitives } from '../primitives/mesh-primitives.js';
import { isFloat32, type Primitives } from '../primitives/primitives.js';
import type { QueryOptions } from '../search/tree-source.js';
import type { NearestVisitor, OverlapVisitor } from '../search/walks.js';
import { kernelMeshOf } from './kernel-build.js';
import { kernelFailure } from './kernel-support.js';
import { copyLeaves, copyNodes } from './partial-copy.js';
import type { Placement } from './placement.js';

/** Whether the WebAssembly kernel speeds up a tree's queries. Answers are the same either way. */
export type KernelStatus = { used: true } | { used: false; reason: string };

/** What a kernel function returns when it leaves the query to TypeScript. */
export const DECLINED = Symbol('declined');

/** A tree that may answer direct queries for a whole source, and the matrix that moves it, if any. */
export interface DirectTarget {
  readonly tree: KernelTree;
  readonly placement: Placement | null;
  /** For a cloud: the target that is quickest for so many closest points. Its answers are the same. */
  forClosestPoints?: (count: number) => DirectTarget;
}

/** Float32 squares and their sums stay finite for coordinates up to this. */
const MAX_EXTENT = 2 ** 56;

/** From this many times the tree's extent away, float32 is too coarse to cull small triangles. */
const MAX_SHAPE_DISTANCE = 1024;

/** With scales more uneven than this, a ball in the mesh's own space culls too little. */
const MAX_ANISOTROPY_FOR_POINTS = 1.5;

/** With scales more uneven than this, the inverse matrix has too few correct digits. */
const MAX_ANISOTROPY = 2 ** 12;

const SHAPES = { plane: PLANE, sphere: SPHERE, box: BOX };

let instance: QueryInstance;

/** A tree's copy in the kernel's memory: its nodes, and the float32 corners of each leaf. */
export class KernelTree implements TreeLayout {
  nodes = 0;
  leaves = 0;
  readonly cornerCount: number;
  /** Whether the copy's float32 corners equal the mesh's. Direct queries need that. */
  isExact = false;
  /** The largest absolute coordinate, relative to the origin. */
  private extent = NaN;
  private allocation: Allocation | null = null;

  constructor(
    private readonly primitives: Primitives,
    private readonly data: TreeData,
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

  /** Returns false if the kernel declines. */
  walkNearest(visitor: NearestVisitor, placement: Placement | null): boolean {
    const shape = visitor.cullingShape;
    if (!shape || visitor.counts) return false;
    const isPoint = shape.type === 'point';
    const anisotropy = placement ? placement.anisotropy : 1;
    if (!(anisotropy < (isPoint ? MAX_ANISOTROPY_FOR_POINTS : MAX_ANISOTROPY))) return false;
    if (!this.writeShape(shape, placement)) return false;
    if (shape.type === 'swept' && !this.writeSolid(shape, placement)) return false;

    const { kernel, mailbox } = instance;
    if (isPoint) mailbox[CULL_RATIO] = shape.isNearestOnly ? anisotropy : Infinity;
    const walk = isPoint
      ? kernel.walkPoint
      : shape.type === 'ray'
        ? kernel.walkRay
        : kernel.walkSweep;
    instance.walkNearest(walk, this, visitor, placement);
    return true;
  }

  /** Returns whether the visitor stopped the walk. */
  walkOverlaps(visitor: OverlapVisitor, placement: Placement | null): boolean | typeof DECLINED {
    const shape = visitor.cullingShape;
    if (!shape || visitor.counts) return DECLINED;
    if (shape.type === 'swept') return this.walkSweptVolume(shape, visitor, placement);
    // A matrix keeps a plane flat, but it distorts a sphere or a box.
    const isUsable = placement
      ? shape.type === 'plane' && placement.anisotropy < MAX_ANISOTROPY
      : this.isNear(shape.position);
    if (!isUsable || !this.writeShape(shape, placement)) return DECLINED;
    instance.mailbox[SHAPE] = SHAPES[shape.type];
    return instance.walkOverlaps(this, visitor, placement);
  }

  /** Returns the mailbox for a direct query, or null if the kernel declines. */
  beginDirect(options: QueryOptions | undefined, placement: Placement | null): Float64Array | null {
    if (options?.counts || !this.isReady() || !this.isExact) return null;
    if (placement && !(placement.anisotropy < MAX_ANISOTROPY)) return null;
    const { mailbox } = instance;
    mailbox[TREE_EXTENT] = this.extent;
    mailbox[ROUNDING_ERROR] = mailbox[IS_PLACED] = 0;
    mailbox[MAX_SCALE] = mailbox[CULL_RATIO] = 1;
    placement?.writeTo(mailbox);
    return mailbox;
  }

  /** Answers the rays that have been written to the mailbox. */
  castRays(count: number): void {
    if (count === 1) instance.kernel.castRay(this.nodes, this.leaves);
    else instance.kernel.castRayBatch(this.nodes, this.leaves, count);
  }

  /** Answers the points that have been written to the mailbox. */
  findClosestPoints(count: number): void {
    instance.kernel.closestPointBatch(this.nodes, this.leaves, this.cornerCount, count);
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
    copyNodes(instance.words, this, data, change.nodes);
    const count = copyLeaves(instance.floats, this, data, change.leafSlots, coordinates);
    if (!((primitives as MeshPrimitives).positions instanceof Float32Array)) {
      this.isExact &&= coordinates
        .subarray(0, count)
        .every((value) => Math.fround(value) === value);
    }
    this.measureExtent();
  }

  dispose(): void {
    if (this.allocation) instance.allocations.free(this.allocation);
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
  private isReady(): boolean {
    return this.hasCopy() && this.extent < MAX_EXTENT && !instance.isBusy;
  }

  /** A box's centre was rounded, so the size of its coordinates adds to the distance. */
  private isNear(position: Vec3): boolean {
    const distance = maxNorm(subtract(position, this.data.origin)) + maxNorm(position) * 2 ** -20;
    return distance < MAX_SHAPE_DISTANCE * this.extent;
  }

  /** Returns false if the kernel is not ready, or the shape is too far away for float32. */
  private writeShape(shape: NearestShape | OverlapShape, placement: Placement | null): boolean {
    if (!this.isReady()) return false;
    const { origin } = this.data;
    const position = placement ? placement.localPosition(shape) : shape.position;
    const roundingError = placement ? placement.roundingError(shape) : 0;
    const x = position[0] - origin[0];
    const y = position[1] - origin[1];
    const z = position[2] - origin[2];
    if (!(maxAbs(x, y, z) + this.extent + roundingError < MAX_EXTENT)) return false;

    const { mailbox } = instance;
    mailbox[POSITION] = x;
    mailbox[POSITION + 1] = y;
    mailbox[POSITION + 2] = z;
    if (shape.type !== 'point') {
      const vector = placement ? placement.localVector(shape) : shape.vector;
      for (let axis = 0; axis < 3; axis++) mailbox[DIRECTION + axis] = vector[axis];
    }
    mailbox[TREE_EXTENT] = this.extent;
    mailbox[ROUNDING_ERROR] = roundingError;
    mailbox[MAX_SCALE] = placement ? placement.maxScale : 1;
    return true;
  }

  /** Call this after `writeShape`. Returns false if float32 would be too coarse for the solid. */
  private writeSolid(shape: SweptShape, placement: Placement | null): boolean {
    const { mailbox } = instance;
    if (placement) {
      placement.moveSolid(shape, mailbox);
    } else {
      for (let axis = 0; axis < 3; axis++) {
        mailbox[HALF_AXIS + axis] = shape.halfAxis[axis];
        mailbox[HALF_SIZE + axis] = shape.halfSize[axis];
      }
      mailbox[RADIUS] = shape.radius;
    }
    let size = mailbox[RADIUS];
    for (let axis = 0; axis < 3; axis++) {
      size +=
        Math.abs(mailbox[POSITION + axis]) +
        Math.abs(mailbox[HALF_AXIS + axis]) +
        mailbox[HALF_SIZE + axis];
    }
    return size < Math.min(MAX_SHAPE_DISTANCE * this.extent, MAX_EXTENT);
  }

  /** An overlap walk for a swept solid is a nearest-first walk whose limit stays at the solid's length. */
  private walkSweptVolume(
    shape: SweptShape,
    visitor: OverlapVisitor,
    placement: Placement | null,
  ): boolean | typeof DECLINED {
    const forwarder = {
      cullingShape: shape,
      limit: shape.length,
      distanceTo: () => 0,
      visit(id: number): void {
        if (visitor.visit(id, false)) forwarder.limit = -1;
      },
    };
    return this.walkNearest(forwarder, placement) ? forwarder.limit < 0 : DECLINED;
  }

  private allocate(isEvictable: boolean): void {
    const packed = this.pack();
    const nodeBytes = this.data.links.byteLength;
    instance ??= new QueryInstance();
    const block = instance.allocate(nodeBytes + packed.leaves.byteLength);
    this.allocation = block && instance.allocations.register(this, block, isEvictable);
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
    instance.words.set(this.data.links, this.nodes / 4);
    instance.words.set(leaves, this.leaves / 4);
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
