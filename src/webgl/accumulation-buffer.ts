import type { WebGLRenderTarget } from 'three';
import { floatTarget } from './float-target.js';

/** Draws one sample to the part of `buffer.pending` that its scissor leaves. */
export type DrawSample = (buffer: AccumulationBuffer) => void;

/** A driver resets the GPU when one draw takes too long, so no tile is larger than this. */
const MAX_TILE_PIXELS = 512 * 512;
/** A smaller tile counts as this many pixels, to allow for the fixed cost of a draw call. */
const MIN_TILE_PIXELS = 256;
/** GPUs shade blocks of pixels, and a tile that splits them wastes work. */
const ROW_STEP = 8;

/** Two float targets that accumulate an image sample by sample, and each sample tile by tile. */
export class AccumulationBuffer {
  /** The image as of its last whole sample. */
  finished: WebGLRenderTarget;
  /** Receives the sample in progress. */
  pending: WebGLRenderTarget;
  samples = 0;
  private nextRow = 0;

  constructor(
    readonly width: number,
    readonly height: number,
    attachments: number,
  ) {
    this.finished = floatTarget(width, height, attachments);
    this.pending = floatTarget(width, height, attachments);
    this.finished.scissorTest = this.pending.scissorTest = true;
  }

  /** The samples taken, with the finished share of the one in progress. */
  get progress(): number {
    return this.samples + this.nextRow / this.height;
  }

  restart(): void {
    this.samples = 0;
    this.nextRow = 0;
  }

  /** Draws tiles until it has `samples` or has drawn `pixels`. Returns how many it drew. */
  accumulate(draw: DrawSample, samples: number, pixels: number): number {
    const { width, height } = this;
    let drawn = 0;
    while (this.samples < samples && drawn < pixels) {
      const wanted = Math.min(pixels - drawn, MAX_TILE_PIXELS) / width;
      const rows = Math.min(Math.ceil(wanted / ROW_STEP) * ROW_STEP, height - this.nextRow);
      this.pending.scissor.set(0, this.nextRow, width, rows);
      draw(this);
      drawn += Math.max(rows * width, MIN_TILE_PIXELS);
      this.nextRow = (this.nextRow + rows) % height;
      if (this.nextRow === 0) {
        [this.finished, this.pending] = [this.pending, this.finished];
        this.samples++;
      }
    }
    return drawn;
  }

  dispose(): void {
    this.finished.dispose();
    this.pending.dispose();
  }
}
