import { maxAbs, type Vec3 } from '../geometry/vector.js';
import { Heap, type Block } from './heap.js';
import { instantiateKernel, type Kernel } from './instance.js';

/** What a walk in the kernel reports to. */
export interface KernelVisitor {
  /** How far to search. Visiting may lower it; below 0 it ends the walk. */
  readonly limit: number;
  visit(id: number): void;
}

/** What the kernel's copy is made from. */
export interface CopySource {
  links: Uint32Array;
  leaves: Uint32Array;
  cornerCount: number;
  origin: Vec3;
  /** No coordinate, taken from the origin, exceeds this. */
  reach: number;
}

/** Float32 squares and their sums stay finite for coordinates up to this. */
const MAX_REACH = 2 ** 56;

// One kernel holds the copies of all trees, since each memory reserves gigabytes of addresses.
let kernel: Kernel;
let heap: Heap;
let collected: FinalizationRegistry<Block>;

// The walk in progress. The kernel has one stack, so a query made from inside it is declined.
let visitor: KernelVisitor | null = null;
let idOffset = 0;
/** Blocks that a visitor gave up, and that the walk may still be reading. */
const freedDuringWalk: Block[] = [];

function start(): void {
  kernel = instantiateKernel({
    visitPrimitive(id) {
      visitor!.visit(idOffset + id);
      return visitor!.limit;
    },
  });
  heap = new Heap(kernel);
  collected = new FinalizationRegistry((block) => heap.free(block));
}

function endWalk(): void {
  visitor = null;
  while (freedDuringWalk.length > 0) heap.free(freedDuringWalk.pop()!);
}

/**
 * A tree's nodes and float32 corners, in the kernel's memory. Its walks return false when they
 * decline a query, and the caller then walks the same tree in TypeScript.
 */
export class KernelCopy {
  private readonly nodes: number;
  private readonly leaves: number;
  private readonly cornerCount: number;
  private readonly origin: Vec3 = [NaN, NaN, NaN];
  private reach = NaN;

  private constructor(
    readonly block: Block,
    source: CopySource,
  ) {
    this.nodes = block.address;
    this.leaves = block.address + source.links.byteLength;
    this.cornerCount = source.cornerCount;
    collected.register(this, block, this);
    this.update(source);
  }

  /** Null if the kernel's memory is full. */
  static create(source: CopySource): KernelCopy | null {
    if (!kernel) start();
    const block = heap.allocate(source.links.byteLength + source.leaves.byteLength);
    return block && new KernelCopy(block, source);
  }

  /** Copies the same tree again, after its vertices moved. */
  update(source: CopySource): void {
    const { buffer } = kernel.memory;
    new Uint32Array(buffer, this.nodes).set(source.links);
    new Uint32Array(buffer, this.leaves).set(source.leaves);
    source.origin.forEach((value, axis) => (this.origin[axis] = value));
    this.reach = source.reach;
  }

  /** See `walkRay` in the kernel. The visitor gets ids raised by `firstId`. */
  walkRay(to: KernelVisitor, firstId: number, from: Vec3, direction: Vec3, blur: number): boolean {
    const x = from[0] - this.origin[0];
    const y = from[1] - this.origin[1];
    const z = from[2] - this.origin[2];
    if (visitor || !(maxAbs(x, y, z) + this.reach + blur < MAX_REACH)) return false;
    visitor = to;
    idOffset = firstId;
    try {
      const { nodes, leaves, cornerCount, reach } = this;
      const dx = direction[0];
      const dy = direction[1];
      const dz = direction[2];
      kernel.walkRay(nodes, leaves, cornerCount, reach, x, y, z, dx, dy, dz, to.limit, blur);
    } finally {
      endWalk();
    }
    return true;
  }

  /** See `walkPoint` in the kernel. The visitor gets ids raised by `firstId`. */
  walkPoint(
    to: KernelVisitor,
    firstId: number,
    from: Vec3,
    stretch: number,
    blur: number,
  ): boolean {
    const x = from[0] - this.origin[0];
    const y = from[1] - this.origin[1];
    const z = from[2] - this.origin[2];
    if (visitor || !(maxAbs(x, y, z) + this.reach + blur < MAX_REACH)) return false;
    visitor = to;
    idOffset = firstId;
    try {
      const { nodes, leaves, cornerCount, reach } = this;
      kernel.walkPoint(nodes, leaves, cornerCount, reach, x, y, z, to.limit, stretch, blur);
    } finally {
      endWalk();
    }
    return true;
  }

  /** Call once, and use the copy no more. */
  dispose(): void {
    collected.unregister(this);
    if (visitor) freedDuringWalk.push(this.block);
    else heap.free(this.block);
  }
}
