import { PathTracer } from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import { modestRenderer } from './test-renderer.js';

export const { renderer, assertSound } = modestRenderer();
// A tracer that outlives the tests keeps its shader for the next one with the same features.
const tracers = [];

export function dataTexture(width, height, texels, options = {}) {
  const isBytes = texels instanceof Uint8Array;
  const texture = new THREE.DataTexture(isBytes ? texels : new Float32Array(texels), width, height);
  texture.type = isBytes ? THREE.UnsignedByteType : THREE.FloatType;
  return Object.assign(texture, options, { needsUpdate: true });
}

/** A scene of these objects in a uniform white light of this radiance. */
export function sceneOf(radiance, ...objects) {
  const scene = new THREE.Scene().add(...objects);
  scene.environment = scene.background = dataTexture(1, 1, [1, 1, 1, 1]);
  scene.environmentIntensity = radiance;
  return scene;
}

export function physical(parameters) {
  return new THREE.MeshPhysicalMaterial({ side: THREE.DoubleSide, ...parameters });
}

export const matte = (level, more = {}) =>
  physical({ color: new THREE.Color(level, level, level), specularIntensity: 0, ...more });

export const glowing = (radiance, more = {}) =>
  matte(0, { emissive: 'white', emissiveIntensity: radiance, ...more });

/** A square that faces +z. */
export function square(side, material, z = 0) {
  return new THREE.Mesh(new THREE.PlaneGeometry(side, side), material).translateZ(z);
}

/** Looks down the z axis at a square of this side. */
export function overhead(side, z = 5) {
  const camera = new THREE.OrthographicCamera(-side / 2, side / 2, side / 2, -side / 2, 0, 100);
  return camera.translateZ(z);
}

export function tracerOf(scene, camera, settings = {}) {
  const tracer = new PathTracer(renderer, scene, camera, settings);
  tracers.push(tracer);
  return tracer;
}

/** Rows of RGBA pixels, from the bottom up. */
export async function pixelsOf(tracer, side, samples) {
  const values = await tracer.renderPixels({ width: side, height: side, samples });
  assertSound();
  if (!values.every(Number.isFinite)) throw new Error('A pixel is not finite');
  return Array.from({ length: side * side }, (_, at) => [...values.subarray(at * 4, at * 4 + 4)]);
}

export const meanOf = (pixels) =>
  [0, 1, 2].map(
    (channel) => pixels.reduce((sum, pixel) => sum + pixel[channel], 0) / pixels.length,
  );

export const levelOf = async (tracer) => meanOf(await pixelsOf(tracer, 4, 4))[0];

/** A lamp of radiance 0.5 that fills the view. */
export function lampTracer(settings = {}, material = glowing(0.5)) {
  const lamp = square(4, material);
  const scene = sceneOf(0, lamp);
  return { lamp, scene, tracer: tracerOf(scene, overhead(1), settings) };
}

export const nextFrame = () => new Promise(requestAnimationFrame);

export async function finish(tracer) {
  do {
    await nextFrame();
    tracer.render();
  } while (tracer.isBusy);
  assertSound();
}

/** The red of each pixel of a renderer's canvas. */
export function canvasLevels(owner = renderer) {
  const gl = owner.getContext();
  const { width, height } = gl.canvas;
  const bytes = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return bytes.filter((_, at) => at % 4 === 0);
}
