// Garbage collection cannot feel the kernel's memory fill, and reports dropped trees only between
// tasks. So a loop that builds trees and never disposes of them would use it all up. Instead, a new
// tree has its block on trial, and loses it once enough newer ones are in use. If it is queried after
// that, it is alive: it is copied again, and then keeps its block.

import type { Block } from './heap.js';

/** A block on trial is taken back when this many bytes of newer ones are on trial too. */
const TRIAL_BYTES = 64 * 2 ** 20;

export interface Lease {
  readonly block: Block;
  isEnded: boolean;
}

/** Frees each block once: when asked, when its holder is collected, or when its trial runs out. */
export class Leases {
  /** Oldest first. */
  private readonly onTrial = new Set<Lease>();
  private bytesOnTrial = 0;
  private readonly collected = new FinalizationRegistry<Lease>((lease) => this.end(lease));

  constructor(private readonly free: (block: Block) => void) {}

  start(holder: object, block: Block, isOnTrial: boolean): Lease {
    const lease = { block, isEnded: false };
    this.collected.register(holder, lease, lease);
    if (!isOnTrial) return lease;
    this.onTrial.add(lease);
    this.bytesOnTrial += block.bytes;
    for (const oldest of this.onTrial) {
      if (this.bytesOnTrial - oldest.block.bytes < TRIAL_BYTES) break;
      this.end(oldest);
    }
    return lease;
  }

  end(lease: Lease): void {
    if (lease.isEnded) return;
    lease.isEnded = true;
    this.collected.unregister(lease);
    if (this.onTrial.delete(lease)) this.bytesOnTrial -= lease.block.bytes;
    this.free(lease.block);
  }
}
