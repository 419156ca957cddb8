import { AabbTree, points, SceneTree } from 'boxwood-bvh';
import * as webgl from 'boxwood-bvh/webgl';
import { GpuQueries, TreeBuffers } from 'boxwood-bvh/webgpu';
import { WebGLRenderer } from 'three';
import { Fn, instancedArray, vec3 } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { knot, treeOf } from '../gpu/shapes.js';
import { defaultRenderer } from './test-renderer.js';

const square = () => treeOf(new THREE.PlaneGeometry());
const RAY = [0.2, 0.1, 1, 0, 0, -1];

/** What each call throws or rejects with, or else its result. */
async function outcomesOf(calls) {
  const outcomes = {};
  for (const name in calls)
    outcomes[name] = await Promise.resolve().then(calls[name]).catch(String);
  return outcomes;
}

export async function giveWrongRenderers() {
  const { renderer } = await defaultRenderer();
  const fallback = await new THREE.WebGPURenderer({ forceWebGL: true }).init();
  const camera = new THREE.PerspectiveCamera();
  return outcomesOf({
    textures: () => new webgl.TreeTextures(renderer, square()),
    queries: () => new webgl.GpuQueries(renderer, square()),
    heatmap: () => new webgl.TraversalHeatmap(renderer, square(), camera),
    tracer: () => new webgl.PathTracer(renderer, new THREE.Scene(), camera),
    webgl: () => new GpuQueries(new WebGLRenderer(), square()),
    early: () => new TreeBuffers(new THREE.WebGPURenderer(), square()),
    fallback: () => new TreeBuffers(fallback, square()),
  });
}

export async function giveWrongArguments() {
  const { renderer } = await defaultRenderer();
  const buffers = new TreeBuffers(renderer, square());
  return outcomesOf({
    cloud: () => new TreeBuffers(renderer, AabbTree.build(points({ positions: [0, 0, 0] }))),
    array: () => buffers.firstHit([0, 0, 1], vec3(1)),
    side: () => buffers.firstHit(vec3(0), vec3(1), { side: 'front' }),
    far: () => buffers.closestPoint(vec3(0), { far: 1 }),
    nan: () => buffers.anyHit(vec3(0), vec3(1), { far: NaN }),
  });
}

export async function exceedLimits() {
  const { renderer } = await defaultRenderer({ maxStorageBufferBindingSize: 4096 * 48 });
  const output = instancedArray(1, 'float');
  const scenes = [0, 1].map(() => new TreeBuffers(renderer, new SceneTree([{ tree: square() }])));
  const queryAll = Fn(() => {
    for (const scene of scenes) output.element(0).addAssign(scene.closestPoint(vec3(0)).distance);
  });
  return outcomesOf({
    size: () => new TreeBuffers(renderer, treeOf(knot())),
    count: () => renderer.compute(queryAll().compute(1)),
  });
}

/** Calls that overlap, on an array that is reused at once, and a call after `dispose`. */
export async function overlapCalls() {
  const { renderer, assertSound } = await defaultRenderer();
  const gpu = new GpuQueries(renderer, square());
  const rays = Float32Array.from(RAY);
  const calls = [1, 2, 3].map((z) => gpu.castRays(rays.fill(z, 2, 3)));
  const distances = (await Promise.all(calls)).map((hits) => hits.distances[0]);
  const pending = gpu.castRays(rays);
  gpu.dispose();
  const outcomes = await outcomesOf({ disposed: () => pending });
  assertSound();
  return { distances, ...outcomes };
}

/** Failures that come after a good answer, which must not be given again. */
export async function breakDevice() {
  const { renderer, device } = await defaultRenderer();
  const gpu = new GpuQueries(renderer, square());
  await gpu.castRays(RAY);
  const { createShaderModule } = device;
  device.createShaderModule = ({ code }) =>
    createShaderModule.call(device, { code: `${code} fn broken() { noSuchFunction(); }` });
  return outcomesOf({
    first: () => gpu.anyHits(RAY),
    second: () => gpu.anyHits(RAY),
    other: async () => (await gpu.castRays(RAY)).distances[0],
    lost: () => (device.destroy(), gpu.castRays(RAY)),
  });
}
