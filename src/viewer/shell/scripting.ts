import type { Vec3 } from 'boxwood-bvh';
import { renderImage, type ImageRequest } from '../tools/path-trace/render-image.js';
import type { Viewer } from '../viewer.js';
import { pickAt } from '../workspace/pick-at.js';
import type { Opener, Source } from './opener.js';

/** The viewer's interface for scripts and tests: `window.boxwood`. */
export interface Scripting {
  /**
   * Resolves once the model is framed and can be picked, with figures in the file's own
   * coordinates. Rejects with the message that the page shows.
   */
  open(source: Source): Promise<{ triangles: number; area: number; min: Vec3; max: Vec3 }>;
  /** `x` and `y` run from -1 to 1 across the canvas, with y up. */
  pick(x: number, y: number): { id: number; point: Vec3 } | null;
  /**
   * Path-traced linear RGBA from the current camera, before denoising and tone mapping. The bottom
   * row comes first.
   */
  render(request: ImageRequest): Promise<Float32Array>;
}

declare global {
  interface Window {
    boxwood: Scripting;
  }
}

export function scripting(viewer: Viewer, opener: Opener): Scripting {
  return {
    async open(source) {
      const { triangles, area, min, max } = await opener.open(source);
      return { triangles, area, min: [...min], max: [...max] };
    },
    pick(x, y) {
      const hit = pickAt(viewer, { x, y });
      return hit && { id: hit.id, point: hit.point };
    },
    render: (request) => renderImage(viewer, request),
  };
}

/** For a page on which the viewer could not start. */
export function unavailableScripting(reason: string): Scripting {
  const refuse = (): Promise<never> => Promise.reject(new Error(reason));
  return { open: refuse, pick: () => null, render: refuse };
}
