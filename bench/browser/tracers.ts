import { PathTracer } from 'boxwood-bvh/webgl';
import type { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { WebGLPathTracer } from 'three-gpu-pathtracer';

export const BOUNCES = 5;

/** Starts an image afresh, and resolves with its linear RGBA once it has that many samples. */
export type Render = (samples: number) => Promise<Float32Array>;
type Start = (renderer: WebGLRenderer, scene: Scene, camera: PerspectiveCamera) => Render;

const startBoxwood: Start = (renderer, scene, camera) => {
  const tracer = new PathTracer(renderer, scene, camera, { bounces: BOUNCES });
  const { width, height } = renderer.domElement;
  return (samples) => tracer.renderPixels({ width, height, samples });
};

/** With one tile, and without its delays, its preview and its drawing to the canvas. */
const startPeer: Start = (renderer, scene, camera) => {
  const tracer = new WebGLPathTracer(renderer);
  Object.assign(tracer, { bounces: BOUNCES, renderDelay: 0, renderToCanvas: false });
  tracer.tiles.set(1, 1);
  tracer.setScene(scene, camera);
  return async (samples) => {
    tracer.reset();
    while (tracer.samples < samples) {
      const before = tracer.samples;
      tracer.renderSample();
      // It takes no sample while it waits for a shader.
      if (tracer.samples === before) await new Promise((resolve) => setTimeout(resolve));
    }
    const { width, height } = tracer.target;
    const pixels = new Float32Array(width * height * 4);
    renderer.readRenderTargetPixels(tracer.target, 0, 0, width, height, pixels);
    return pixels;
  };
};

export const TRACERS = { boxwood: startBoxwood, peer: startPeer };
export type TracerName = keyof typeof TRACERS;
