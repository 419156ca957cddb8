// The renderer empties `updateRanges` when it uploads them, which is usually before the next query.
// So the ranges of a buffer that has been seen to change are recorded as they are added.

import type { BufferAttribute, InterleavedBuffer } from 'three';
import type { DrawRange } from './geometry-primitives.js';

type Buffer = BufferAttribute | InterleavedBuffer;

class RangeLog {
  private version: number;
  /** The ranges that were added since `needsUpdate` was last set. */
  private pending: DrawRange[] = [];
  /**
   * Whether `pending` belongs to the next version. Ranges that the renderer or a query has already
   * seen may have been meant for the present one.
   */
  private isFresh = false;
  /** The ranges that led to the present version, or null if they are not known. */
  private applied: DrawRange[] | null = null;

  /** How many of `updateRanges` are accounted for. Any more were pushed to that array directly. */
  private knownCount: number;
  private hasUnknownRanges = false;

  constructor(private readonly buffer: Buffer) {
    this.version = buffer.version;
    this.knownCount = buffer.updateRanges.length;
    callBefore(buffer, 'addUpdateRange', (start, count) => {
      this.followVersion();
      this.pending.push({ start, count });
      this.isFresh = true;
      this.knownCount++;
    });
    callBefore(buffer, 'clearUpdateRanges', () => {
      this.followVersion();
      this.isFresh = false;
      this.knownCount = 0;
    });
  }

  since(version: number): DrawRange[] | null {
    this.followVersion();
    this.isFresh = false;
    return this.applied && version === this.version - 1 ? this.applied.concat(this.pending) : null;
  }

  private followVersion(): void {
    const { version, updateRanges } = this.buffer;
    this.hasUnknownRanges ||= updateRanges.length > this.knownCount;
    this.knownCount = updateRanges.length;
    if (version === this.version) return;
    this.applied =
      this.isFresh && !this.hasUnknownRanges && version === this.version + 1 ? this.pending : null;
    this.pending = [];
    this.isFresh = this.hasUnknownRanges = false;
    this.version = version;
  }
}

/** The wrapper is not enumerable, so the buffer is cloned, compared and exported as before. */
function callBefore(
  buffer: Buffer,
  name: 'addUpdateRange' | 'clearUpdateRanges',
  listener: (start: number, count: number) => void,
): void {
  const original = buffer[name].bind(buffer);
  const value = (start: number, count: number): void => {
    listener(start, count);
    return original(start, count);
  };
  Reflect.defineProperty(buffer, name, { value, writable: true, configurable: true });
}

const logs = new WeakMap<Buffer, RangeLog>();

/**
 * The parts of a buffer's array that were edited since it had this version, or null if any part may
 * have been. The first call for a buffer starts the record, and so returns null.
 */
export function rangesSince(buffer: Buffer, version: number): DrawRange[] | null {
  if (!logs.has(buffer)) logs.set(buffer, new RangeLog(buffer));
  return logs.get(buffer)!.since(version);
}
