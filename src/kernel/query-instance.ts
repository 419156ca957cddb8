// One kernel instance holds the copies of all trees, because each WebAssembly memory reserves
// gigabytes of address space. It has a single stack, so it runs one walk at a time.

import type { Corners } from '../geometry/corners.js';
import { transformPoint } from '../geometry/matrix.js';
import type { Vec3 } from '../geometry/vector.js';
import { Allocations } from './allocations.js';
import { Heap, type Block } from './heap.js';
import { instantiateKernel, type Walk } from './instance.js';
import { LIMIT, MAILBOX_SIZE } from './mailbox.js';

/** Receives the primitives that a nearest-first walk in the kernel could not cull. */
interface NearestReceiver {
  readonly limit: number;
  readonly corners?: Corners;
  visit(id: number, isLoaded?: boolean): void;
}

/** Receives the primitives that an overlap walk in the kernel could not cull. */
interface OverlapReceiver {
  readonly corners?: Corners;
  visit(id: number, isInside: boolean, isLoaded?: boolean): boolean;
}

/** For an instance of a scene: what is added to each id, and the matrix that moves each corner. */
interface Place {
  readonly firstId: number;
  readonly matrix: Float64Array;
}

/** Where a tree's copy is in the kernel's memory, and how to read it. */
export interface TreeLayout {
  readonly nodes: number;
  readonly leaves: number;
  readonly cornerCount: number;
  /** Whether the copy's float32 corners equal the mesh's, so that a visitor can be given them. */
  readonly isExact: boolean;
}

export class QueryInstance {
  readonly kernel = instantiateKernel({
    visitPrimitive: (address, rowBytes) => this.visitPrimitive(address >>> 2, rowBytes >>> 2),
    visitLanes: (column, rowBytes, sure, possible) =>
      this.visitLanes(column >>> 2, rowBytes >>> 2, sure, possible),
  });
  // Views of the memory, renewed when it grows.
  words = new Uint32Array();
  mailbox = new Float64Array();
  floats = new Float32Array();

  readonly allocations = new Allocations((block) => this.free(block));
  private readonly heap = new Heap(this.kernel);
  /** Blocks of trees that a visitor disposed of. The walk may still be reading them. */
  private readonly freedDuringWalk: Block[] = [];

  // The walk in progress.
  isBusy = false;
  private visitor: NearestReceiver | null = null;
  private collector: OverlapReceiver | null = null;
  private isStopped = false;
  private firstId = 0;
  private matrix: Float64Array | null = null;
  /** How many corners to load for the visitor; 0 if it must read them from the mesh. */
  private loadedCount = 0;

  /** Returns null if the memory is full. */
  allocate(bytes: number): Block | null {
    const block = this.heap.allocate(bytes);
    const { buffer } = this.kernel.memory;
    if (buffer !== this.words.buffer) {
      this.words = new Uint32Array(buffer);
      this.floats = new Float32Array(buffer);
      this.mailbox = new Float64Array(buffer, this.kernel.mailboxAddress(), MAILBOX_SIZE);
    }
    return block;
  }

  private free(block: Block): void {
    if (this.isBusy) this.freedDuringWalk.push(block);
    else this.heap.free(block);
  }

  walkNearest(walk: Walk, layout: TreeLayout, visitor: NearestReceiver, place: Place | null): void {
    this.visitor = visitor;
    this.loadedCount = layout.isExact && visitor.corners ? layout.cornerCount : 0;
    this.mailbox[LIMIT] = visitor.limit;
    this.run(walk, layout, place);
  }

  /** Returns whether the collector stopped the walk. */
  walkOverlaps(layout: TreeLayout, collector: OverlapReceiver, place: Place | null): boolean {
    this.collector = collector;
    this.isStopped = false;
    this.loadedCount = layout.isExact && collector.corners ? layout.cornerCount : 0;
    this.run(this.kernel.walkOverlaps, layout, place);
    return this.isStopped;
  }

  private run(walk: Walk, { nodes, leaves, cornerCount }: TreeLayout, place: Place | null): void {
    this.isBusy = true;
    this.firstId = place ? place.firstId : 0;
    this.matrix = place && place.matrix;
    try {
      walk(nodes, leaves, cornerCount);
    } finally {
      this.isBusy = false;
      this.visitor = this.collector = null;
      while (this.freedDuringWalk.length > 0) this.heap.free(this.freedDuringWalk.pop()!);
    }
  }

  /** `at` is the id's position and `row` a row's length, in words. See `assembly/leaf.ts`. */
  private visitPrimitive(at: number, row: number): void {
    const { loadedCount } = this;
    const visitor = this.visitor!;
    if (loadedCount > 0) this.loadCorners(at, row, visitor.corners!);
    visitor.visit(this.firstId + this.words[at], loadedCount > 0);
    this.mailbox[LIMIT] = visitor.limit;
  }

  private loadCorners(at: number, row: number, corners: Corners): void {
    const { loadedCount } = this;
    this.loadCorner(at + row, row, corners[0]);
    this.loadCorner(at + (1 + 3 * (loadedCount >> 1)) * row, row, corners[1]);
    this.loadCorner(at + (3 * loadedCount - 2) * row, row, corners[2]);
  }

  private loadCorner(at: number, row: number, target: Vec3): void {
    const { floats } = this;
    target[0] = floats[at];
    target[1] = floats[at + row];
    target[2] = floats[at + 2 * row];
    if (this.matrix) transformPoint(this.matrix, target, target);
  }

  private visitLanes(column: number, row: number, sure: number, possible: number): boolean {
    const collector = this.collector!;
    const isLoaded = this.loadedCount > 0;
    for (let lanes = sure | possible; lanes; lanes &= lanes - 1) {
      const bit = lanes & -lanes;
      const at = column + 31 - Math.clz32(bit);
      if (isLoaded) this.loadCorners(at, row, collector.corners!);
      this.isStopped = collector.visit(this.firstId + this.words[at], (sure & bit) !== 0, isLoaded);
      if (this.isStopped) return true;
    }
    return false;
  }
}
