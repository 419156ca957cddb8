import type { WebGLRenderer } from 'three';
import { AccumulationBuffer, type DrawSample } from '../accumulation-buffer.js';
import { GpuThrottle } from '../gpu-throttle.js';
import { BUFFER_ATTACHMENTS, type Integrator } from './integrator.js';

/** An offscreen image. It keeps the camera's vertical field of view. */
export interface StillOptions {
  width: number;
  height: number;
  /** Per pixel. */
  samples: number;
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

const BATCH_MILLISECONDS = 100;
/** The accumulation buffer and the denoiser take 84 bytes a pixel. */
const MAX_SIDE = 4096;

/** A hidden page's timers fire once a second or less, but its messages are not held back. */
function nextTask(): Promise<unknown> {
  if (!globalThis.document?.hidden) return new Promise((resolve) => setTimeout(resolve));
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

function checkStill(renderer: WebGLRenderer, { width, height, samples }: StillOptions): void {
  for (const [name, value] of Object.entries({ width, height, samples })) {
    if (!Number.isInteger(value) || value < 1) {
      throw new RangeError(`The ${name} of an image must be a whole number from 1, not ${value}`);
    }
  }
  const maxSide = Math.min(renderer.capabilities.maxTextureSize, MAX_SIDE);
  if (Math.max(width, height) > maxSide) {
    throw new RangeError(`An image can have ${maxSide} pixels a side, not ${width} × ${height}`);
  }
}

/**
 * Accumulates samples in batches, between which the page stays responsive, and passes the buffer to
 * `read`. It starts again if the scene changes, and waits while the context is lost.
 */
export async function accumulateStill<Result>(
  renderer: WebGLRenderer,
  integrator: Integrator,
  options: StillOptions,
  sampler: () => DrawSample,
  read: (buffer: AccumulationBuffer) => Result,
): Promise<Result> {
  checkStill(renderer, options);
  const { width, height, samples, signal, onProgress } = options;
  const buffer = new AccumulationBuffer(width, height, BUFFER_ATTACHMENTS);
  const throttle = new GpuThrottle(renderer);
  let current: { revision: number; draw: DrawSample } | undefined;
  try {
    for (; ; await nextTask()) {
      signal?.throwIfAborted();
      if (!integrator.prepare() || !throttle.isReady(BATCH_MILLISECONDS)) continue;
      if (current?.revision !== integrator.revision) {
        current = { revision: integrator.revision, draw: sampler() };
        buffer.restart();
      }
      onProgress?.(buffer.progress / samples);
      if (buffer.samples === samples) return read(buffer);
      throttle.submit(buffer.accumulate(current.draw, samples, throttle.pixels));
    }
  } finally {
    buffer.dispose();
    throttle.dispose();
  }
}
