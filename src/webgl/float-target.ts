import {
  FloatType,
  HalfFloatType,
  NearestFilter,
  WebGLRenderTarget,
  type WebGLRenderer,
} from 'three';

export function assertFloatTargets(renderer: WebGLRenderer): void {
  if (!renderer.extensions.has('EXT_color_buffer_float')) {
    throw new Error('This GPU cannot draw to floating-point textures (EXT_color_buffer_float)');
  }
}

/**
 * A target whose first attachment holds floats and whose others hold half floats. Only half floats
 * can be filtered on every GPU.
 */
export function floatTarget(width: number, height: number, attachments = 1): WebGLRenderTarget {
  const target = new WebGLRenderTarget(width, height, {
    count: attachments,
    type: HalfFloatType,
    depthBuffer: false,
  });
  Object.assign(target.texture, {
    type: FloatType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  return target;
}

/** The first attachment as RGBA, from the bottom row up. Waits for the GPU. */
export function readFloats(renderer: WebGLRenderer, target: WebGLRenderTarget): Float32Array {
  const pixels = new Float32Array(target.width * target.height * 4);
  renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, pixels);
  return pixels;
}
