import { studioEnvironment } from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { geometryOf } from '../model.js';
import { fetchModel } from './fetch-model.js';
import { TRACERS, type Render, type TracerName } from './tracers.js';

export interface Pace {
  /** From a three.js scene to pixels read back, with building and compiling. */
  firstMilliseconds: number;
  samplesPerSecond: number;
}

export interface Convergence {
  samples: number;
  milliseconds: number;
  /** Root mean square, over values clamped to the 0 to 1 that a screen shows. */
  error: number;
  /** Of the converged image, to show that both tracers drew the same scene. */
  meanLevel: number;
}

const ROUNDS = 3;
const SAMPLES_A_ROUND = 8;
/** The converged image has this many times the samples of the one that is judged. */
const CONVERGED = 16;

function start(name: TracerName, side: number, scene: THREE.Scene, toEye: THREE.Vector3): Render {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(side, side);
  const { center, radius } = new THREE.Box3()
    .setFromObject(scene)
    .getBoundingSphere(new THREE.Sphere());
  const camera = new THREE.PerspectiveCamera(35, 1, radius / 100, radius * 100);
  camera.position.copy(center).addScaledVector(toEye, radius);
  camera.lookAt(center);
  return TRACERS[name](renderer, scene, camera);
}

async function timed(render: Render, samples: number): Promise<[number, Float32Array]> {
  const begin = performance.now();
  const pixels = await render(samples);
  return [performance.now() - begin, pixels];
}

async function millisecondsPerSample(render: Render): Promise<number> {
  const times = [];
  for (let round = 0; round < ROUNDS; round++)
    times.push((await timed(render, SAMPLES_A_ROUND))[0]);
  return Math.min(...times) / SAMPLES_A_ROUND;
}

/** The model in a glossy grey, under the studio's light. */
export async function measurePace({
  name,
  side,
}: {
  name: TracerName;
  side: number;
}): Promise<Pace> {
  const geometry = geometryOf(await fetchModel());
  geometry.computeVertexNormals();
  const material = new THREE.MeshStandardMaterial({ color: 0xcccccc, roughness: 0.5 });
  const scene = new THREE.Scene().add(new THREE.Mesh(geometry, material));
  scene.environment = scene.background = studioEnvironment();

  const begin = performance.now();
  const render = start(name, side, scene, new THREE.Vector3(0.3, 0.5, 1).setLength(2.4));
  await render(1);
  const firstMilliseconds = performance.now() - begin;
  return { firstMilliseconds, samplesPerSecond: 1000 / (await millisecondsPerSample(render)) };
}

/**
 * Unlike the peer, Boxwood starts every image with the same samples. Left in the converged image,
 * those that are being judged would flatter its error.
 */
function withoutFirst(converged: Float32Array, first: Float32Array): Float32Array {
  return converged.map((value, at) => (CONVERGED * value - first[at]) / (CONVERGED - 1));
}

/** The Cornell room, lit by its own lamp, after a number of samples or else a time. */
export async function measureError(request: {
  name: TracerName;
  side: number;
  samples?: number;
  milliseconds?: number;
}): Promise<Convergence> {
  const room = await new GLTFLoader().loadAsync('/assets/cornell-room.glb');
  const scene = new THREE.Scene().add(room.scene);
  scene.environmentIntensity = 0;
  scene.background = new THREE.Color('black');
  const render = start(request.name, request.side, scene, new THREE.Vector3(0, 0, 2.35));
  await render(1);

  const samples =
    request.samples ?? Math.floor(request.milliseconds! / (await millisecondsPerSample(render)));
  const [milliseconds, pixels] = await timed(render, samples);
  const shown = (image: Float32Array): Float32Array =>
    image.filter((_, at) => at % 4 < 3).map((value) => Math.min(value, 1));
  const mean = (values: Float32Array): number => values.reduce((a, b) => a + b) / values.length;
  const longer = await render(CONVERGED * samples);
  const converged = shown(request.name === 'boxwood' ? withoutFirst(longer, pixels) : longer);
  const error = Math.sqrt(mean(shown(pixels).map((value, at) => (value - converged[at]) ** 2)));
  return { samples, milliseconds, error, meanLevel: mean(converged) };
}
