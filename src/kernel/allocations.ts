// The garbage collector does not see the kernel's memory fill up, and it reports dropped trees only
// between tasks. A loop that builds trees and never disposes of them would therefore use all of it.
// To prevent that, a new tree's block is evictable: it is freed once enough newer blocks exist. A
// tree that is queried after its eviction is still in use, so it gets a new block, which it keeps.

import type { Block } from './heap.js';

/** An evictable block is freed when newer evictable blocks add up to this many bytes. */
const EVICTION_BYTES = 64 * 2 ** 20;

export interface Allocation {
  readonly block: Block;
  isFreed: boolean;
}

/** Frees each block once: on request, when its owner is garbage-collected, or on eviction. */
export class Allocations {
  /** Oldest first. */
  private readonly evictable = new Set<Allocation>();
  private evictableBytes = 0;
  private readonly collected = new FinalizationRegistry<Allocation>((held) => this.free(held));

  constructor(private readonly freeBlock: (block: Block) => void) {}

  register(owner: object, block: Block, isEvictable: boolean): Allocation {
    const allocation = { block, isFreed: false };
    this.collected.register(owner, allocation, allocation);
    if (!isEvictable) return allocation;
    this.evictable.add(allocation);
    this.evictableBytes += block.bytes;
    for (const oldest of this.evictable) {
      if (this.evictableBytes - oldest.block.bytes < EVICTION_BYTES) break;
      this.free(oldest);
    }
    return allocation;
  }

  free(allocation: Allocation): void {
    if (allocation.isFreed) return;
    allocation.isFreed = true;
    this.collected.unregister(allocation);
    if (this.evictable.delete(allocation)) this.evictableBytes -= allocation.block.bytes;
    this.freeBlock(allocation.block);
  }
}
