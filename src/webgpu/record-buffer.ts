import { storage } from 'three/tsl';
import { StorageBufferAttribute, type StorageBufferNode } from 'three/webgpu';
import { ROW_BYTES, ROW_WORDS, RecordArray, type WordRange } from '../gpu/record-array.js';
import type { Device } from './device-of.js';

/** Ranges wait for the next draw. If more than this many pile up, one range replaces them. */
const MAX_PENDING_RANGES = 4096;

export const rowAttribute = (rows: number): StorageBufferAttribute =>
  new StorageBufferAttribute(new Uint32Array(rows * ROW_WORDS), ROW_WORDS);

/** Records as a storage buffer that shaders read as an `array<vec4u>`. */
export class RecordBuffer extends RecordArray {
  /** Its attribute is replaced when the size changes, which needs no new shader. */
  readonly node: StorageBufferNode<'uvec4'> = storage(rowAttribute(1), 'uvec4').toReadOnly();

  /** @param contents What the records are, in the plural, for an error message. */
  constructor(
    private readonly device: Device,
    private readonly contents: string,
  ) {
    super();
  }

  dispose(): void {
    this.node.value.dispose();
  }

  protected allocate(count: number, rowsEach: number): Uint32Array<ArrayBuffer> {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.device.limits;
    const maxBytes = Math.min(maxBufferSize, maxStorageBufferBindingSize);
    const maxCount = Math.floor(maxBytes / (rowsEach * ROW_BYTES));
    if (count > maxCount) {
      throw new RangeError(
        `The model is too large for this GPU: it has ${count.toLocaleString('en')} ` +
          `${this.contents}, and a storage buffer holds ${maxCount.toLocaleString('en')}. ` +
          "Raise maxStorageBufferBindingSize and maxBufferSize in the renderer's requiredLimits",
      );
    }
    // WebGPU cannot bind an empty buffer.
    const rows = Math.max(count * rowsEach, 1);
    if (rows === this.node.value.count) {
      this.upload([[0, rows * ROW_WORDS]]);
    } else {
      this.dispose();
      this.node.value = rowAttribute(rows);
    }
    return this.node.value.array as Uint32Array<ArrayBuffer>;
  }

  protected upload(ranges: WordRange[]): void {
    const attribute = this.node.value;
    if (attribute.updateRanges.length > MAX_PENDING_RANGES) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, attribute.array.length);
    }
    for (const [start, end] of ranges) attribute.addUpdateRange(start, end - start);
    attribute.needsUpdate = true;
  }
}
