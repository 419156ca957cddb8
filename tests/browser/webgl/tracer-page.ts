import { AabbTree } from 'boxwood-bvh';
import * as THREE from 'three';
import {
  assertSound,
  canvasLevels,
  dataTexture,
  finish,
  glowing,
  lampTracer,
  levelOf,
  matte,
  meanOf,
  nextFrame,
  overhead,
  pixelsOf,
  renderer,
  sceneOf,
  square,
  tracerOf,
} from './tracing.js';

export async function edit() {
  const { lamp, tracer } = lampTracer();
  const build = AabbTree.build;
  let builds = 0;
  AabbTree.build = (...args) => (builds++, build(...args));
  const levels = [];
  for (const change of [
    () => {},
    () => (lamp.material.emissiveIntensity = 2),
    () => (lamp.position.x = 2),
    () => (tracer.settings.cut = { point: [0, 0.25, 0], normal: [0, 2, 0] }),
    () => (lamp.visible = false),
  ]) {
    change();
    tracer.update();
    levels.push(await levelOf(tracer));
  }
  AabbTree.build = build;
  return { levels, builds };
}

/** The level after each change to what the scene holds, and how many trees that change built. */
export async function restock() {
  const { lamp, scene, tracer } = lampTracer();
  const cover = square(4, glowing(2), 1).translateX(2);
  const build = AabbTree.build;
  let builds;
  AabbTree.build = (...args) => (builds++, build(...args));
  const steps = [];
  for (const change of [
    () => scene.add(cover),
    () => scene.add(cover.clone().translateX(-4)),
    () => scene.remove(cover, lamp),
    () => cover.geometry.translate(0, 2, 0),
    () => (scene.children[0].geometry = new THREE.PlaneGeometry(9, 9)),
    () => scene.clear(),
  ]) {
    builds = 0;
    change();
    tracer.update();
    steps.push([await levelOf(tracer), builds]);
  }
  AabbTree.build = build;
  return steps;
}

const each = (...values) =>
  new THREE.Float32BufferAttribute(Array(4).fill(values).flat(), values.length);

function skinnedLamp() {
  const geometry = new THREE.PlaneGeometry(4, 4);
  geometry.setAttribute('skinIndex', each(0, 0, 0, 0)).setAttribute('skinWeight', each(1, 0, 0, 0));
  geometry.morphAttributes.position = [each(2, 0, 0)];
  geometry.morphTargetsRelative = true;
  geometry.addGroup(0, 6, 0);
  const [lamp, bone] = [new THREE.SkinnedMesh(geometry, glowing(1)), new THREE.Bone()];
  lamp.add(bone).bind(new THREE.Skeleton([bone]));
  return { lamp, bone, geometry };
}

/** The level after each new pose of a skin with a morph target, and after new groups. */
export async function repose() {
  const { lamp, bone, geometry } = skinnedLamp();
  const tracer = tracerOf(sceneOf(0, lamp), overhead(1));
  const levels = [];
  for (const change of [
    () => (lamp.morphTargetInfluences[0] = 1),
    () => (bone.position.y = 2),
    () => (geometry.morphAttributes.position[0] = each(0, 0, 0)),
    () => (lamp.material = [glowing(2), glowing(4)]),
    () => (geometry.groups[0].materialIndex = 1),
  ]) {
    change();
    tracer.update();
    levels.push(await levelOf(tracer));
  }
  return levels;
}

/** Whether the tracer keeps its trees after each change to a skin, one of whose bones is missing. */
export function carrySkin() {
  const { lamp, bone } = skinnedLamp();
  lamp.skeleton.bones.push(undefined);
  lamp.skeleton.calculateInverses();
  bone.rotation.z = 0.3;
  const tracer = tracerOf(sceneOf(0, lamp), overhead(1));
  return [
    () => lamp.position.set(0.1, 20, 3),
    () => lamp.rotation.set(1, 2, 3),
    () => lamp.scale.setScalar(0.01),
    () => (bone.rotation.z += 1e-6),
  ].map((change) => {
    const { index } = tracer;
    change();
    tracer.update();
    return tracer.index === index;
  });
}

/** What a tracer leaves on the GPU once it has drawn, followed an addition and been disposed. */
export async function leftovers() {
  const before = { ...renderer.info.memory };
  const { scene, tracer } = lampTracer({ targetSamples: 1 });
  await tracer.renderPicture({ width: 2, height: 2, samples: 1 });
  scene.add(square(1, glowing(1)));
  tracer.update();
  await levelOf(tracer);
  tracer.advance();
  tracer.dispose();
  return Object.entries(before).map(([kind, count]) => renderer.info.memory[kind] - count);
}

/** The sky's level after each capture by a cube camera. */
export async function capturedSkies(levels) {
  const { scene, tracer } = lampTracer();
  const target = new THREE.WebGLCubeRenderTarget(4, { type: THREE.HalfFloatType });
  Object.assign(scene, { environment: target.texture, environmentIntensity: 1 });
  tracer.camera.position.x = 10;
  const seen = [];
  for (const level of levels) {
    const sky = Object.assign(new THREE.Scene(), { background: new THREE.Color(level, 0, 0) });
    new THREE.CubeCamera(1, 2, target).update(renderer, sky);
    seen.push(await levelOf(tracer));
  }
  return seen;
}

/** The samples that a tracer reaches after its canvas has had no height for a while. */
export async function collapseCanvas() {
  renderer.setSize(16, 16);
  const { tracer } = lampTracer({ targetSamples: 2 });
  await finish(tracer);
  for (const height of [0, 0, 0, 0, ...Array(30).fill(16)]) {
    renderer.setSize(16, height);
    await levelOf(tracer);
    tracer.advance();
    if (height > 0 && !tracer.isBusy) break;
  }
  return tracer.samples;
}

/** The share of light beside the edge of a lamp 5 away, with the focus at each distance. */
export async function blurAt(focusDistances) {
  const lamp = square(4, glowing(1)).translateX(2);
  const camera = new THREE.PerspectiveCamera(10).translateZ(5);
  const tracer = tracerOf(sceneOf(0, lamp), camera, { aperture: 0.2 });
  const spills = [];
  for (const focusDistance of focusDistances) {
    tracer.settings.focusDistance = focusDistance;
    spills.push(meanOf((await pixelsOf(tracer, 8, 64)).filter((_, at) => at % 8 === 3))[0]);
  }
  return spills;
}

/** The ground under a black square, beside it from a near plane below it, its rim, and none. */
export async function groundLevels() {
  const shade = square(1, glowing(0), 1);
  const foot = square(0.01, glowing(0)).translateY(0.4);
  const sun = new THREE.DirectionalLight('white', Math.PI).translateY(-1).translateZ(9);
  const scene = sceneOf(0, shade, foot, sun);
  scene.background = null;
  scene.up.set(0, 0, 1);
  const tracer = tracerOf(scene, overhead(0.1, 0.5), { ground: true });
  const shadowed = (await pixelsOf(tracer, 1, 16))[0];
  tracer.camera.position.set(0.6, 0, -1);
  const lit = (await pixelsOf(tracer, 1, 16))[0];
  tracer.camera.position.x = 2.6;
  const rim = (await pixelsOf(tracer, 1, 1))[0][3];
  tracer.settings.ground = false;
  return { shadowed, lit, rim, without: (await pixelsOf(tracer, 1, 16))[0] };
}

/** What is seen along -z: of an equirectangular sky, of it turned, and of a cube map. */
export async function skies() {
  const { scene, lamp, tracer } = lampTracer();
  lamp.visible = false;
  tracer.update();
  scene.environmentIntensity = 2;
  const columns = [1, 2, 2, 3, 3, 4, 4, 1].flatMap((level) => [level, level, level, 1]);
  scene.environment = dataTexture(8, 1, columns, { magFilter: THREE.LinearFilter });
  const levels = [await levelOf(tracer)];
  scene.environmentRotation.y = Math.PI / 2;
  levels.push(await levelOf(tracer));
  const faces = [10, 20, 30, 40, 50, 60].map((level) =>
    dataTexture(8, 8, new Uint8Array(256).fill(level)),
  );
  scene.environment = Object.assign(new THREE.CubeTexture(faces), { needsUpdate: true });
  scene.environmentRotation.y = 0;
  return [...levels, (await levelOf(tracer)) * 255];
}

/** The errors of a noisy picture with and without the denoiser, on and off a texture's edge. */
export async function denoise() {
  const map = dataTexture(2, 1, new Uint8Array([255, 255, 255, 255, 40, 40, 40, 255]));
  const scene = sceneOf(0, square(2, matte(1, { map })), square(3, glowing(1), 1));
  const tracer = tracerOf(scene, overhead(1, 0.5), { denoise: false, bounces: 1 });
  const picture = async (samples) =>
    (await tracer.renderPicture({ width: 24, height: 24, samples })).data.filter(
      (_, at) => at % 4 === 0,
    );
  const [converged, noisy] = [await picture(128), await picture(2)];
  tracer.settings.denoise = true;
  const denoised = await picture(2);
  assertSound();
  const error = (image, isCounted) => {
    const squares = [...image].map((level, at) => (level - converged[at]) ** 2).filter(isCounted);
    return Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
  };
  return [() => true, (_, at) => at % 24 === 11 || at % 24 === 12].map((isCounted) => ({
    noisy: error(noisy, isCounted),
    denoised: error(denoised, isCounted),
  }));
}

/** A texture and a sky that are both wider than the GPU allows. */
export async function oversizedImages() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 5000, height: 4 });
  Object.assign(canvas.getContext('2d'), { fillStyle: '#808080' }).fillRect(0, 0, 5000, 4);
  const { scene, tracer } = lampTracer(
    {},
    glowing(1, { emissiveMap: new THREE.CanvasTexture(canvas) }),
  );
  const textured = await levelOf(tracer);
  const wide = new Uint16Array(5000 * 2 * 4).fill(THREE.DataUtils.toHalfFloat(3));
  scene.environment = new THREE.DataTexture(wide, 5000, 2, THREE.RGBAFormat, THREE.HalfFloatType);
  scene.environment.needsUpdate = true;
  scene.environmentIntensity = 1;
  tracer.camera.position.x = 10;
  return [textured, await levelOf(tracer)];
}

export async function renderWhileHidden() {
  const { tracer } = lampTracer();
  await levelOf(tracer);
  const { setTimeout } = window;
  Object.defineProperty(document, 'hidden', { value: true, configurable: true });
  window.setTimeout = () => 0;
  try {
    return await levelOf(tracer);
  } finally {
    window.setTimeout = setTimeout;
    delete document.hidden;
  }
}

export async function refusals() {
  const { tracer } = lampTracer();
  const reason = (options) =>
    tracer.renderPixels({ width: 4, height: 4, samples: 1, ...options }).catch(String);
  const reasons = [
    await reason({ width: 0 }),
    await reason({ samples: NaN }),
    await reason({ height: 5000 }),
  ];
  const cancel = new AbortController();
  reasons.push(
    await reason({ samples: 1e6, signal: cancel.signal, onProgress: () => cancel.abort() }),
  );
  return reasons;
}

/** Loses the context in the middle of a still and of the live view. */
export async function loseContext() {
  renderer.setSize(16, 16);
  const map = dataTexture(1, 1, new Uint8Array([255, 128, 0, 255]));
  const scene = sceneOf(1, square(4, matte(1, { map })));
  const tracer = tracerOf(scene, overhead(1), { targetSamples: 16 });
  await finish(tracer);
  const before = [await pixelsOf(tracer, 4, 256), [...canvasLevels()]];

  const event = (name) =>
    new Promise((resolve) => renderer.domElement.addEventListener(name, resolve));
  let isLost = false;
  const still = tracer.renderPixels({
    ...{ width: 4, height: 4, samples: 256 },
    onProgress(fraction) {
      if (fraction > 0 && !isLost) renderer.forceContextLoss();
      isLost ||= fraction > 0;
    },
  });
  await event('webglcontextlost');
  await nextFrame();
  tracer.render();
  renderer.forceContextRestore();
  await event('webglcontextrestored');
  await finish(tracer);
  const levels = [...canvasLevels()];
  return { before: [before[0].flat(), before[1]], after: [[...(await still)], levels] };
}
