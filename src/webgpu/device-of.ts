import { REVISION, type WebGPURenderer } from 'three/webgpu';

/** Earlier releases never free a storage buffer that has been replaced. */
const LEAST_REVISION = 186;

/** What this folder uses of a `GPUDevice`, so that its declarations need no types for WebGPU. */
export interface Device {
  limits: {
    maxBufferSize: number;
    maxStorageBufferBindingSize: number;
    maxStorageBuffersPerShaderStage: number;
    maxStorageBuffersInVertexStage?: number;
    maxStorageBuffersInFragmentStage?: number;
  };
  pushErrorScope(filter: 'validation' | 'out-of-memory' | 'internal'): void;
  popErrorScope(): Promise<{ message: string } | null>;
}

/** The renderer's device. Throws unless the class that is called `name` can run on it. */
export function deviceOf(name: string, renderer: WebGPURenderer): Device {
  if (parseInt(REVISION) < LEAST_REVISION) {
    throw new Error(
      `boxwood-bvh/webgpu needs three.js r${LEAST_REVISION} or later, and this is r${REVISION}`,
    );
  }
  if (!renderer?.isWebGPURenderer) {
    throw new TypeError(
      `${name} of boxwood-bvh/webgpu takes a WebGPURenderer as its first argument. ` +
        'For a WebGLRenderer, use boxwood-bvh/webgl',
    );
  }
  if (!renderer.initialized) {
    throw new Error(`${name} needs a renderer that has started: first await renderer.init()`);
  }
  const { device } = renderer.backend as { device?: Device };
  if (!device) {
    throw new Error(
      `${name} needs WebGPU, but this WebGPURenderer has fallen back to WebGL2. ` +
        'Where WebGPU is missing, use a WebGLRenderer with boxwood-bvh/webgl',
    );
  }
  return device;
}
