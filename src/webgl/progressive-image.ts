import { Vector2, type WebGLRenderer } from 'three';
import { AccumulationBuffer, type DrawSample } from './accumulation-buffer.js';
import { GpuThrottle } from './gpu-throttle.js';

const ONE_PIXEL = /* @__PURE__ */ new Vector2(1, 1);

/**
 * An image the size of the canvas, refined a little in each frame. After a change it first renders
 * a preview that is small enough to finish in one frame.
 */
export class ProgressiveImage {
  /** The newest whole image, which may be a preview. */
  shown: AccumulationBuffer | null = null;
  private full: AccumulationBuffer | null = null;
  private preview: AccumulationBuffer | null = null;
  private isPreviewDue = false;
  private inputs = '';
  private readonly throttle: GpuThrottle;

  /** @param startsWithPreview Whether even the first image has one. */
  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly attachments: number,
    private readonly startsWithPreview = false,
  ) {
    this.throttle = new GpuThrottle(renderer);
  }

  /** Whole samples at full size. */
  get samples(): number {
    return this.full?.samples ?? 0;
  }

  /** The same, with the finished share of the sample in progress. */
  get progress(): number {
    return this.full?.progress ?? 0;
  }

  /** Whether `advance` has more to do before there are this many samples. */
  needsWork(samples: number): boolean {
    return this.isPreviewDue || this.samples < samples;
  }

  /** Starts again if the canvas was resized, or `inputs` differ from the last ones. */
  restartIfChanged(inputs: unknown): void {
    // A canvas that its layout has collapsed has no pixels, and a render target needs one.
    const [width, height] = this.renderer.getDrawingBufferSize(new Vector2()).max(ONE_PIXEL);
    const description = JSON.stringify([width, height, inputs]);
    if (description === this.inputs) return;
    this.inputs = description;
    this.isPreviewDue ||= this.startsWithPreview || this.shown !== null;
    this.full = this.emptyBuffer(this.full, width, height);
  }

  /** Traces for about `milliseconds`, and returns whether `shown` has a new image. */
  advance(draw: DrawSample, samples: number, milliseconds: number): boolean {
    const { full, throttle } = this;
    if (!full || !this.needsWork(samples) || !throttle.isReady(milliseconds)) return false;
    const buffer = this.isPreviewDue ? this.emptyPreview(full) : full;
    const before = buffer.samples;
    const drawn = this.isPreviewDue
      ? buffer.accumulate(draw, 1, Infinity)
      : buffer.accumulate(draw, samples, throttle.pixels);
    throttle.submit(drawn);
    this.isPreviewDue = false;
    if (buffer.samples > before) this.shown = buffer;
    return buffer.samples > before;
  }

  /** Frees the buffers. The next `restartIfChanged` makes new ones. */
  clear(): void {
    this.full?.dispose();
    this.preview?.dispose();
    this.throttle.dispose();
    this.full = this.preview = this.shown = null;
    this.isPreviewDue = false;
    this.inputs = '';
  }

  /** A restarted buffer for the preview: the full-size one, if the GPU is fast enough for that. */
  private emptyPreview(full: AccumulationBuffer): AccumulationBuffer {
    const excess = (full.width * full.height) / this.throttle.pixels;
    if (excess <= 1) return full;
    // Whole-number steps give few distinct sizes, so a preview's textures can usually be reused.
    const step = Math.ceil(Math.sqrt(excess));
    const [width, height] = [Math.ceil(full.width / step), Math.ceil(full.height / step)];
    return (this.preview = this.emptyBuffer(this.preview, width, height));
  }

  private emptyBuffer(
    old: AccumulationBuffer | null,
    width: number,
    height: number,
  ): AccumulationBuffer {
    if (old?.width === width && old.height === height) {
      old.restart();
      return old;
    }
    if (this.shown === old) this.shown = null;
    old?.dispose();
    return new AccumulationBuffer(width, height, this.attachments);
  }
}
