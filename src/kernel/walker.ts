// The one kernel that holds the copies of all trees, since each WebAssembly memory reserves
// gigabytes of addresses. It has one stack, so it runs one walk at a time.

import type { Corners } from '../geometry/corners.js';
import type { Vec3 } from '../geometry/vector.js';
import { Heap, type Block } from './heap.js';
import { instantiateKernel, type Walk } from './instance.js';
import { LIMIT, MAILBOX_SIZE } from './mailbox.js';

/** What a nearest-first walk in the kernel reports to. */
export interface KernelVisitor {
  /** How far to search. Visiting may lower it; below 0 it ends a ray's walk. */
  readonly limit: number;
  readonly corners: Corners;
  /** With `isLoaded`, `corners` already holds the primitive. */
  visit(id: number, isLoaded?: boolean): void;
}

/** What an overlap walk in the kernel reports to. */
export interface KernelCollector {
  /** `isSure` if the primitive is known to meet the query. Returns true to stop the walk. */
  visit(id: number, isSure: boolean): boolean;
}

/** Where a tree's copy is, and how to read it. */
export interface Layout {
  readonly nodes: number;
  readonly leaves: number;
  readonly cornerCount: number;
  /** The copy has the very corners of the mesh, which then need not be fetched from afar. */
  readonly isExact: boolean;
}

export class Walker {
  readonly kernel = instantiateKernel({
    visitPrimitive: (address, rowBytes) => this.visitPrimitive(address >>> 2, rowBytes >>> 2),
    takeLanes: (column, sure, doubtful) => this.takeLanes(column >>> 2, sure, doubtful),
  });
  // Views of the memory, renewed when it grows.
  words = new Uint32Array();
  mailbox = new Float64Array();
  private floats = new Float32Array();

  private readonly heap = new Heap(this.kernel);
  /** Blocks that a visitor gave up, and that the walk may still be reading. */
  private readonly freedDuringWalk: Block[] = [];

  // The walk in progress.
  isBusy = false;
  private visitor: KernelVisitor | null = null;
  private collector: KernelCollector | null = null;
  private isStopped = false;
  private firstId = 0;
  /** Of the corners to load for the visitor; 0 if it has to read its own. */
  private loadedCount = 0;

  /** Null if the memory is full. */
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

  free(block: Block): void {
    if (this.isBusy) this.freedDuringWalk.push(block);
    else this.heap.free(block);
  }

  /** With a `firstId`, the tree stands in a scene: its ids are raised, and its corners are moved. */
  walkNearest(walk: Walk, layout: Layout, visitor: KernelVisitor, firstId: number | null): void {
    this.visitor = visitor;
    this.loadedCount = layout.isExact && firstId === null ? layout.cornerCount : 0;
    this.mailbox[LIMIT] = visitor.limit;
    this.run(walk, layout, firstId);
  }

  /** Returns whether the collector stopped the walk. */
  walkOverlaps(layout: Layout, collector: KernelCollector, firstId: number | null): boolean {
    this.collector = collector;
    this.isStopped = false;
    this.run(this.kernel.walkOverlaps, layout, firstId);
    return this.isStopped;
  }

  private run(walk: Walk, { nodes, leaves, cornerCount }: Layout, firstId: number | null): void {
    this.isBusy = true;
    this.firstId = firstId ?? 0;
    try {
      walk(nodes, leaves, cornerCount);
    } finally {
      this.isBusy = false;
      this.visitor = this.collector = null;
      while (this.freedDuringWalk.length > 0) this.heap.free(this.freedDuringWalk.pop()!);
    }
  }

  /** In words, and in the layout of `assembly/leaf.ts`. */
  private visitPrimitive(at: number, row: number): void {
    const { loadedCount } = this;
    const visitor = this.visitor!;
    if (loadedCount > 0) {
      const { corners } = visitor;
      this.loadCorner(at + row, row, corners[0]);
      this.loadCorner(at + (1 + 3 * (loadedCount >> 1)) * row, row, corners[1]);
      this.loadCorner(at + (3 * loadedCount - 2) * row, row, corners[2]);
    }
    visitor.visit(this.firstId + this.words[at], loadedCount > 0);
    this.mailbox[LIMIT] = visitor.limit;
  }

  private loadCorner(at: number, row: number, target: Vec3): void {
    const { floats } = this;
    target[0] = floats[at];
    target[1] = floats[at + row];
    target[2] = floats[at + 2 * row];
  }

  private takeLanes(column: number, sure: number, doubtful: number): boolean {
    for (let lanes = sure | doubtful; lanes; lanes &= lanes - 1) {
      const bit = lanes & -lanes;
      const id = this.firstId + this.words[column + 31 - Math.clz32(bit)];
      if (this.collector!.visit(id, (sure & bit) !== 0)) return (this.isStopped = true);
    }
    return false;
  }
}
