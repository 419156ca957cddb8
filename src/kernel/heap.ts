import { align, reserve, type Kernel } from './instance.js';
import { PREFETCH_BYTES } from './node-format.js';

export interface Block {
  readonly address: number;
  readonly bytes: number;
}

/** Hands out blocks of a kernel's memory, first fit. */
export class Heap {
  /** Free blocks below `top`, by address. No two touch, and none touches `top`. */
  private readonly gaps: Block[] = [];
  private top: number;

  constructor(private readonly kernel: Kernel) {
    this.top = align(kernel.heapStart());
  }

  /** Null if the memory cannot grow enough. */
  allocate(size: number): Block | null {
    const bytes = align(size);
    const index = this.gaps.findIndex((gap) => gap.bytes >= bytes);
    if (index >= 0) {
      const gap = this.gaps[index];
      if (gap.bytes === bytes) this.gaps.splice(index, 1);
      else this.gaps[index] = { address: gap.address + bytes, bytes: gap.bytes - bytes };
      return { address: gap.address, bytes };
    }
    const address = this.top;
    const end = address + bytes + PREFETCH_BYTES;
    // Each growth is slow and prompts a garbage collection, so take an eighth more if it is there.
    const fits = end <= this.kernel.memory.buffer.byteLength;
    if (!fits && !reserve(this.kernel, end * 1.125) && !reserve(this.kernel, end)) return null;
    this.top += bytes;
    return { address, bytes };
  }

  free(block: Block): void {
    const { gaps } = this;
    let start = block.address;
    let end = start + block.bytes;
    let index = gaps.findLastIndex((gap) => gap.address < start) + 1;
    if (gaps[index]?.address === end) end += gaps.splice(index, 1)[0].bytes;
    if (index > 0 && gaps[index - 1].address + gaps[index - 1].bytes === start) {
      start = gaps.splice(--index, 1)[0].address;
    }
    if (end === this.top) this.top = start;
    else gaps.splice(index, 0, { address: start, bytes: end - start });
  }
}
