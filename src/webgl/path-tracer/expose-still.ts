import type { WebGLRenderer } from 'three';
import { Film, type DrawSample } from '../film.js';
import { Pacer } from '../pacer.js';
import { FILM_ATTACHMENTS, type Integrator } from './integrator.js';

/** An image apart from the canvas. It keeps the camera's height of view. */
export interface StillOptions {
  width: number;
  height: number;
  /** Per pixel. */
  samples: number;
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

const BATCH_MILLISECONDS = 100;
/** A film and its denoising take 84 bytes a pixel. */
const MOST_SIDE = 4096;

/** A hidden page's timers fire once a second or less, but its messages are not held back. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    if (!globalThis.document?.hidden) return void setTimeout(resolve);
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
  const mostSide = Math.min(renderer.capabilities.maxTextureSize, MOST_SIDE);
  if (Math.max(width, height) > mostSide) {
    throw new RangeError(`An image can have ${mostSide} pixels a side, not ${width} × ${height}`);
  }
}

/**
 * Exposes a film in batches, between which the page stays responsive, and hands it to `read`.
 * It starts again if the scene changes, and waits while the context is lost.
 */
export async function exposeStill<Result>(
  renderer: WebGLRenderer,
  integrator: Integrator,
  options: StillOptions,
  sampler: () => DrawSample,
  read: (film: Film) => Result,
): Promise<Result> {
  checkStill(renderer, options);
  const { width, height, samples, signal, onProgress } = options;
  const film = new Film(width, height, FILM_ATTACHMENTS);
  const pacer = new Pacer(renderer);
  let exposure: { revision: number; draw: DrawSample } | undefined;
  try {
    for (; ; await nextTask()) {
      signal?.throwIfAborted();
      if (!integrator.prepare() || !pacer.isReady(BATCH_MILLISECONDS)) continue;
      if (exposure?.revision !== integrator.revision) {
        exposure = { revision: integrator.revision, draw: sampler() };
        film.restart();
      }
      onProgress?.(film.progress / samples);
      if (film.samples === samples) return read(film);
      pacer.submit(film.expose(exposure.draw, samples, pacer.pixels));
    }
  } finally {
    film.dispose();
    pacer.dispose();
  }
}
