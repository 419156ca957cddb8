import { REVISION, type WebGLRenderer } from 'three';

/** The first release of three.js whose `readRenderTargetPixels` can choose an attachment. */
export const MULTIPLE_TARGETS_REVISION = 177;

/** Throws unless the class that is called `name` can run on this renderer and this three.js. */
export function checkRenderer(name: string, renderer: WebGLRenderer, leastRevision = 0): void {
  if (!renderer || !('isWebGLRenderer' in renderer)) {
    const isWebGpu = renderer && 'isWebGPURenderer' in renderer;
    throw new TypeError(
      isWebGpu
        ? `${name} of boxwood-bvh/webgl runs only on a WebGLRenderer, and was given a ` +
            'WebGPURenderer. To query a tree on that renderer, use boxwood-bvh/webgpu'
        : `${name} takes a WebGLRenderer as its first argument`,
    );
  }
  if (parseInt(REVISION) < leastRevision) {
    throw new Error(`${name} needs three.js r${leastRevision} or later, and this is r${REVISION}`);
  }
  // Before r163, three.js falls back to WebGL1.
  if (!renderer.capabilities.isWebGL2) throw new Error(`${name} needs WebGL2`);
}
