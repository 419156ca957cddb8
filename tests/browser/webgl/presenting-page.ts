import { SceneIndex } from 'boxwood-bvh/three';
import { TraversalHeatmap } from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import {
  canvasLevels,
  finish,
  glowing,
  lampTracer,
  nextFrame,
  overhead,
  pixelsOf,
  renderer,
  square,
} from './tracing.js';

/** An empty pixel of the picture, under each alpha of the renderer's clear colour. */
export async function emptyPixels(alphas) {
  const { scene, tracer } = lampTracer();
  scene.background = null;
  tracer.camera.position.x = 10;
  const pixels = [];
  for (const alpha of alphas) {
    renderer.setClearColor('#204080', alpha);
    pixels.push([...(await tracer.renderPicture({ width: 1, height: 1, samples: 1 })).data]);
  }
  renderer.setClearColor('black', 0);
  return pixels;
}

export async function runLive() {
  renderer.setSize(200, 150);
  const { tracer } = lampTracer({ targetSamples: 3 });
  const log = { hasPictureAtFirst: tracer.present() };
  await finish(tracer);
  log.finished = [tracer.samples, tracer.progress, canvasLevels()[0]];

  renderer.toneMappingExposure = 0.5;
  tracer.render();
  log.darker = [tracer.samples, canvasLevels()[0]];
  renderer.toneMappingExposure = 1;

  tracer.settings.paused = true;
  tracer.camera.position.x = 10;
  await finish(tracer);
  log.pausedAndMoved = [tracer.samples <= 1, canvasLevels()[0]];
  tracer.settings.paused = false;
  await finish(tracer);
  log.resumed = tracer.samples;
  return log;
}

/** The red beside a lamp and on it, traced and rasterised, for each place that a picture goes. */
export async function againstRaster() {
  renderer.setSize(2, 1);
  renderer.toneMapping = THREE.ReinhardToneMapping;
  const { lamp, scene, tracer } = lampTracer({ targetSamples: 1, denoise: false }, glowing(3));
  scene.background = new THREE.Color(0.5, 0, 0);
  lamp.position.x = 2;
  tracer.update();
  await finish(tracer);
  const both = (read) => {
    tracer.present();
    const traced = [...read()];
    renderer.render(scene, tracer.camera);
    return { traced, raster: [...read()] };
  };
  const reds = (values) => [values[0], values[4]];

  const canvas = both(canvasLevels);
  const { data } = await tracer.renderPicture({ width: 2, height: 1, samples: 1 });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  const linearCanvas = both(canvasLevels);
  renderer.outputColorSpace = THREE.SRGBColorSpace;

  const floats = new THREE.WebGLRenderTarget(2, 1, { type: THREE.FloatType });
  renderer.setRenderTarget(floats);
  const target = both(() => {
    const values = new Float32Array(8);
    renderer.readRenderTargetPixels(floats, 0, 0, 2, 1, values);
    return reds(values);
  });
  renderer.setRenderTarget(null);
  renderer.toneMapping = THREE.NoToneMapping;
  return {
    canvas,
    picture: { traced: reds(data), raster: canvas.raster },
    linearCanvas,
    target,
    pixels: { traced: reds((await pixelsOf(tracer, 2, 1)).flat()), raster: target.raster },
  };
}

/** The current face after frames that went to a face of a cube, and the red of another and of it. */
export async function drawToCubeFace() {
  renderer.setSize(2, 2);
  const { tracer } = lampTracer({ targetSamples: 1 });
  await finish(tracer);
  const cube = new THREE.WebGLCubeRenderTarget(4, { depthBuffer: false });
  renderer.setRenderTarget(cube, 3);
  tracer.camera.position.x = 0.1;
  await finish(tracer);
  const face = renderer.getActiveCubeFace();
  const reds = [0, 3].map((side) => {
    const bytes = new Uint8Array(4);
    renderer.readRenderTargetPixels(cube, 0, 0, 1, 1, bytes, side);
    return bytes[0];
  });
  renderer.setRenderTarget(null);
  return { face, reds };
}

/** A grey heatmap on a canvas that three.js fills from a linear buffer of its own. */
export async function heatThroughOutputBuffer() {
  const buffered = new THREE.WebGLRenderer({ outputBufferType: THREE.HalfFloatType });
  buffered.setSize(1, 1);
  buffered.toneMapping = THREE.LinearToneMapping;
  const heatmap = new TraversalHeatmap(buffered, SceneIndex.build(square(4)).tree, overhead(1));
  while (!heatmap.advance()) await nextFrame();
  heatmap.present({ metric: 'nodes', min: 0, max: 1, colours: ['#808080', '#808080'] });
  const [level] = canvasLevels(buffered);
  heatmap.dispose();
  buffered.dispose();
  return level;
}

/** The red of a lamp of 0.5 with the renderer's grading, with another exposure, and tone mapped. */
export async function gradedPictures() {
  const { tracer } = lampTracer();
  const gradings = [{}, { toneMappingExposure: 0.5 }, { toneMapping: THREE.ReinhardToneMapping }];
  const reds = [];
  for (const grading of gradings) {
    reds.push(
      (await tracer.renderPicture({ width: 1, height: 1, samples: 1, ...grading })).data[0],
    );
  }
  return reds;
}
