import { ray, sphere } from 'boxwood-bvh';
import { SceneIndex } from 'boxwood-bvh/three';
import { GpuQueries, PathTracer } from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import { countUploads, modestRenderer } from './test-renderer.js';

// Narrow textures have many lines, so that some changes run from one line into the next.
const { renderer, assertSound } = modestRenderer(512);
const bytesUploaded = (work) => countUploads(renderer, work);

/** A floor of 20,000 triangles, which lies after another mesh in the textures. */
function floorScene() {
  const material = new THREE.MeshStandardMaterial({ roughness: 1 });
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(4, 4, 100, 100), material);
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.BoxGeometry()).translateX(9), floor);
  const index = SceneIndex.build(scene);
  const { tree } = index.tree.instances[1];
  const raise = (x) => {
    const touched = tree.intersectedIds(sphere([x, 0, 0], 0.21));
    const { position } = floor.geometry.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) {
      const reach = Math.hypot(position.getX(vertex) - x, position.getY(vertex));
      if (reach < 0.2) position.setZ(vertex, 0.2 - reach);
    }
    tree.refit(touched);
  };
  return { scene, index, floor, raise };
}

/** The path tracer's picture after a stroke, beside that of a tracer which starts afresh. */
export async function traceStroke() {
  const { scene, index, floor, raise } = floorScene();
  const camera = new THREE.OrthographicCamera(-0.3, 0.3, 0.3, -0.3).translateZ(2);
  const start = () => new PathTracer(renderer, scene, camera, { index, bounces: 1 });
  const render = (tracer) => tracer.renderPixels({ width: 24, height: 24, samples: 1 });
  const tracer = start();
  let before, after;
  const whole = await bytesUploaded(async () => (before = await render(tracer)));
  const part = await bytesUploaded(async () => {
    raise(0);
    floor.geometry.computeVertexNormals();
    tracer.update();
    after = await render(tracer);
  });
  const fresh = start();
  const expected = await render(fresh);
  [tracer, fresh].forEach((each) => each.dispose());
  assertSound();
  const differing = (pixels) => pixels.filter((value, at) => value !== expected[at]).length;
  return { share: part / whole, changed: differing(before), wrong: differing(after) };
}

/** Distances to a part that was raised and to one that was not, after the context came back. */
export async function refitAfterLostContext() {
  const { index, raise } = floorScene();
  const gpu = new GpuQueries(renderer, index.tree);
  const origins = [0.01, 1.51].map((x) => [x, 0.02, 1]);
  const rays = origins.flatMap((origin) => [...origin, 0, 0, -1]);
  gpu.castRays(rays);
  const event = (name) =>
    new Promise((resolve) => renderer.domElement.addEventListener(name, resolve, { once: true }));
  const [lost, restored] = [event('webglcontextlost'), event('webglcontextrestored')];
  renderer.forceContextLoss();
  await lost;
  await new Promise((resolve) => setTimeout(resolve));
  renderer.forceContextRestore();
  await restored;
  raise(0);
  return {
    found: [...gpu.castRays(rays).distances],
    expected: origins.map((from) => index.tree.firstIntersection(ray(from, [0, 0, -1])).distance),
  };
}
