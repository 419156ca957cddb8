import type { WebGLRenderer } from 'three';

/** Below this, a frame's fixed costs outweigh its work on even the slowest GPU. */
const LEAST_PIXELS = 128 * 128;
/** In milliseconds. A fence that takes longer than this was held up by work. */
const MOST_LAG = 50;

/**
 * Learns how many pixels the GPU traces in a given time. Draws return at once, so it times a fence
 * behind them, and lets no more work be queued until the GPU has passed it.
 */
export class Pacer {
  /** How many pixels the next batch should have. */
  pixels = LEAST_PIXELS;
  /** How long even an idle GPU takes to be seen past a fence: a frame or two of the display. */
  private lag = MOST_LAG;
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
    // A fence from before a lost context is no longer a fence.
    if (batch.fence && gl.isSync(batch.fence)) {
      if (gl.getSyncParameter(batch.fence, gl.SYNC_STATUS) !== gl.SIGNALED) return false;
      gl.deleteSync(batch.fence);
    }
    const elapsed = performance.now() - batch.start;
    this.lag = Math.min(elapsed, this.pixels === LEAST_PIXELS ? MOST_LAG : this.lag);
    const pace = (milliseconds + this.lag) / elapsed;
    const next =
      pace < 1
        ? this.pixels * Math.max(pace, 0.5)
        : Math.max(this.pixels, batch.pixels * Math.min(pace, 2));
    this.pixels = Math.max(next, LEAST_PIXELS);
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
