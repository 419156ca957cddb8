import type { WebGLRenderer } from 'three';

/** Below this, a frame's fixed costs outweigh its work on even the slowest GPU. */
const MIN_PIXELS = 128 * 128;
/** In milliseconds. A fence that takes longer than this was held up by work. */
const MAX_LATENCY = 50;

/**
 * Limits the work that is queued on the GPU, and measures how many pixels it traces in a given
 * time. Draw calls return at once, so it times a fence placed after them, and allows no more work
 * until that fence is signalled.
 */
export class GpuThrottle {
  /** How many pixels the next batch should have. */
  pixels = MIN_PIXELS;
  /**
   * How long a fence takes to be seen as signalled even on an idle GPU: a frame or two of the
   * display.
   */
  private latency = MAX_LATENCY;
  private readonly gl: WebGL2RenderingContext;
  private batch: { fence: WebGLSync | null; start: number; pixels: number } | null = null;

  constructor(renderer: WebGLRenderer) {
    this.gl = renderer.getContext() as WebGL2RenderingContext;
  }

  /** Whether the last batch is done. If so, the next is sized to take about `milliseconds`. */
  isReady(milliseconds: number): boolean {
    const { gl, batch } = this;
    if (gl.isContextLost()) return false;
    if (!batch) return true;
    // A fence becomes invalid when the context is lost.
    if (batch.fence && gl.isSync(batch.fence)) {
      if (gl.getSyncParameter(batch.fence, gl.SYNC_STATUS) !== gl.SIGNALED) return false;
      gl.deleteSync(batch.fence);
    }
    const elapsed = performance.now() - batch.start;
    this.latency = Math.min(elapsed, this.pixels === MIN_PIXELS ? MAX_LATENCY : this.latency);
    const speedup = (milliseconds + this.latency) / elapsed;
    const next =
      speedup < 1
        ? this.pixels * Math.max(speedup, 0.5)
        : Math.max(this.pixels, batch.pixels * Math.min(speedup, 2));
    this.pixels = Math.max(next, MIN_PIXELS);
    this.batch = null;
    return true;
  }

  /** Call after queueing a batch of this many pixels. */
  submit(pixels: number): void {
    const fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.gl.flush();
    this.batch = { fence, start: performance.now(), pixels };
  }

  dispose(): void {
    if (this.batch?.fence && this.gl.isSync(this.batch.fence)) this.gl.deleteSync(this.batch.fence);
    this.batch = null;
  }
}
