import * as THREE from 'three';
import {
  dataTexture,
  glowing,
  matte,
  meanOf,
  overhead,
  physical,
  pixelsOf,
  renderer,
  sceneOf,
  square,
  tracerOf,
} from './tracing.js';

const SIDE = 12;
const bytes = (width, height, values, options = {}) =>
  dataTexture(width, height, new Uint8Array(values), options);

/** What three.js's own rasteriser makes of the scene, in linear colour, 8 × 8 samples a pixel. */
function rasterise(scene, camera) {
  const fine = SIDE * 8;
  const target = new THREE.WebGLRenderTarget(fine, fine, { type: THREE.HalfFloatType });
  const halves = new Uint16Array(fine * fine * 4);
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  renderer.setRenderTarget(null);
  renderer.readRenderTargetPixels(target, 0, 0, fine, fine, halves);
  const pixels = Array.from({ length: SIDE * SIDE }, () => [0, 0, 0]);
  halves.forEach((half, at) => {
    const [x, y] = [(at >> 2) % fine, Math.floor((at >> 2) / fine)];
    const pixel = pixels[(y >> 3) * SIDE + (x >> 3)];
    if (at % 4 < 3) pixel[at % 4] += THREE.DataUtils.fromHalfFloat(half) / 64;
  });
  return pixels;
}

/** Lays the meshes, each a unit square, out in a 3 × 3 grid. Gives the worst gap in each cell. */
async function gapsToRaster(meshes, ...lights) {
  const cells = Object.values(meshes);
  cells.forEach((mesh, at) => mesh.position.set((at % 3) - 1, Math.floor(at / 3) - 1, 0));
  const scene = sceneOf(0, ...cells, ...lights);
  scene.background = new THREE.Color(0.1, 0.2, 0.3);
  const traced = await pixelsOf(tracerOf(scene, overhead(3), { bounces: 1 }), SIDE, 128);
  scene.environment = null;
  const drawn = rasterise(scene, overhead(3));
  const gaps = cells.map(() => 0);
  drawn.forEach((pixel, at) => {
    const cell = Math.floor(at / SIDE / 4) * 3 + Math.floor((at % SIDE) / 4);
    const gap = Math.max(...pixel.map((value, channel) => Math.abs(value - traced[at][channel])));
    if (cell < cells.length) gaps[cell] = Math.max(gaps[cell], gap);
  });
  return Object.fromEntries(Object.keys(meshes).map((name, cell) => [name, gaps[cell]]));
}

const unlit = (parameters) => square(1, new THREE.MeshBasicMaterial(parameters));

export function unlitAgainstRaster() {
  const texels = [255, 0, 0, 255, 0, 200, 0, 160, 30, 60, 255, 90, 128, 128, 128, 20];
  const quarters = (options = {}) =>
    bytes(2, 2, texels, { colorSpace: THREE.SRGBColorSpace, ...options });
  const moved = (wrap) =>
    quarters({
      wrapS: wrap,
      wrapT: wrap,
      repeat: new THREE.Vector2(1.7, 1.2),
      offset: new THREE.Vector2(-0.4, 0.3),
      rotation: 0.4,
    });

  const secondChannel = unlit({ map: quarters({ channel: 1, colorSpace: '' }) });
  secondChannel.geometry.setAttribute(
    'uv1',
    new THREE.Float32BufferAttribute([1, 1, 1, 0, 0, 1, 0, 0], 2),
  );
  const painted = unlit({ vertexColors: true, transparent: true });
  painted.geometry.setAttribute('color', new THREE.Uint8BufferAttribute(texels, 4, true));

  const grouped = new THREE.Mesh(new THREE.PlaneGeometry(1, 1, 2, 1));
  grouped.geometry.addGroup(0, 6, 1);
  grouped.geometry.addGroup(6, 6, 0);
  grouped.material = ['red', 'teal'].map((color) => new THREE.MeshBasicMaterial({ color }));

  // One faces the camera, and the other shows its culled back.
  const copies = new THREE.InstancedMesh(
    new THREE.PlaneGeometry(0.5, 1),
    new THREE.MeshBasicMaterial(),
    2,
  );
  copies.setMatrixAt(0, new THREE.Matrix4().makeTranslation(-0.25, 0, 0));
  copies.setMatrixAt(1, new THREE.Matrix4().makeRotationY(Math.PI).setPosition(0.25, 0, 0));
  ['orange', 'blue'].forEach((color, at) => copies.setColorAt(at, new THREE.Color(color)));
  copies.translateY(-0.25).scale.set(-1, 0.5, 1);

  const batch = new THREE.BatchedMesh(2, 8, 12, new THREE.MeshBasicMaterial());
  for (const [color, width, x] of [
    ['green', 0.5, -0.25],
    ['purple', 0.25, 0.375],
  ]) {
    const id = batch.addInstance(batch.addGeometry(new THREE.PlaneGeometry(width, 0.5)));
    batch.setMatrixAt(id, new THREE.Matrix4().makeTranslation(x, 0.25, 0));
    batch.setColorAt(id, new THREE.Color(color));
  }

  return gapsToRaster({
    repeat: unlit({ map: moved(THREE.RepeatWrapping) }),
    mirror: unlit({ map: moved(THREE.MirroredRepeatWrapping) }),
    clamp: unlit({ map: moved(THREE.ClampToEdgeWrapping) }),
    mask: unlit({ map: quarters(), alphaTest: 0.5 }),
    blend: unlit({ map: quarters(), alphaMap: quarters({ colorSpace: '' }), transparent: true }),
    secondChannel,
    painted,
    grouped,
    copies: new THREE.Group().add(copies, batch),
  });
}

export function litAgainstRaster() {
  const normalMap = bytes(
    2,
    2,
    [200, 128, 230, 255, 128, 200, 230, 255, 60, 128, 230, 255, 128, 60, 230, 255],
  );
  const bumpy = (more = {}) => square(1, matte(0.8, { normalMap, ...more }));
  const [mirrored, withTangents, back] = [bumpy(), bumpy(), bumpy()];
  mirrored.scale.x = -1;
  withTangents.geometry.setAttribute(
    'tangent',
    new THREE.Float32BufferAttribute(
      [0, 1, 2, 3].flatMap(() => [0, 1, 0, -1]),
      4,
    ),
  );
  back.rotation.y = Math.PI;
  const metalRough = bytes(2, 1, [0, 255, 0, 255, 0, 130, 255, 255]);
  const sun = new THREE.DirectionalLight('white', 2);
  sun.position.set(1, 0.5, 1.2);
  return gapsToRaster(
    {
      normalMap: bumpy(),
      normalScale: bumpy({ normalScale: new THREE.Vector2(0.5, -1) }),
      mirrored,
      withTangents,
      back,
      metalRough: square(
        1,
        physical({
          color: 'gold',
          metalness: 1,
          roughnessMap: metalRough,
          metalnessMap: metalRough,
        }),
      ),
      emissiveMap: square(1, glowing(0.7, { emissiveMap: normalMap })),
      lambert: square(1, new THREE.MeshLambertMaterial({ color: 'peru' })),
      clearcoat: square(1, matte(0.3, { clearcoat: 1, clearcoatRoughness: 0.6 })),
    },
    sun,
  );
}

/** The light on a floor under a sheet that is a quarter opaque, then masked out, then glass. */
export async function shadowsOfSheets() {
  const sheet = square(9, matte(0, { transparent: true, opacity: 0.25 }), 2).translateX(2);
  const sun = new THREE.DirectionalLight('white', Math.PI).translateY(-1).translateZ(9);
  const tracer = tracerOf(sceneOf(0, square(4, matte(1)), sheet, sun), overhead(1, 1));
  const blended = meanOf(await pixelsOf(tracer, 4, 64))[0];
  sheet.material.alphaTest = 0.5;
  tracer.update();
  const masked = meanOf(await pixelsOf(tracer, 4, 64))[0];
  sheet.material = matte(0.5, { transmission: 1, roughness: 0 });
  tracer.settings.bounces = 1;
  tracer.update();
  return [blended, masked, meanOf(await pixelsOf(tracer, 4, 64))[0]];
}

/**
 * The mean glow from the middle of a black texel to that of a white one, and then on a grey one, for
 * an sRGB map and for a linear one. The maps are large enough to be copied as they are.
 */
export async function betweenTexels() {
  const side = 512;
  const levelAt = (x) => (x < 256 ? 0 : x < 384 ? 255 : 128);
  const texels = Array.from({ length: side * side * 4 }, (_, at) => levelAt((at >> 2) % side));
  const lamps = [THREE.SRGBColorSpace, THREE.NoColorSpace].map((colorSpace, row) => {
    const emissiveMap = bytes(side, side, texels, { colorSpace, magFilter: THREE.LinearFilter });
    return square(side, glowing(1, { emissiveMap })).translateY(2 * side * row);
  });
  const tracer = tracerOf(sceneOf(0, ...lamps), overhead(1));
  const levels = [];
  for (const x of [0, 200]) {
    for (const lamp of lamps) {
      tracer.camera.position.set(x, lamp.position.y, 5);
      levels.push(meanOf(await pixelsOf(tracer, 8, 16))[0]);
    }
  }
  return levels;
}

/** What is seen of a coated lamp of radiance 1, turned by each angle from the camera. */
export async function coatedLamp(clearcoat, angles) {
  const lamp = square(40, glowing(1, { clearcoat }));
  const tracer = tracerOf(sceneOf(0, lamp), overhead(0.1));
  const levels = [];
  for (const angle of angles) {
    lamp.rotation.y = angle;
    tracer.update();
    levels.push(meanOf(await pixelsOf(tracer, 2, 4))[0]);
  }
  return levels;
}

/** A white floor under a wide coated lamp of radiance 1, by each way of finding the lamp. */
export async function underCoatedLamp(samplings) {
  const lamp = new THREE.Mesh(new THREE.CircleGeometry(3, 64), glowing(1, { clearcoat: 1 }));
  const scene = sceneOf(0, square(0.1, matte(1)), lamp.translateZ(1));
  const tracer = tracerOf(scene, overhead(0.01, 0.5), { bounces: 1 });
  const levels = [];
  for (const sampling of samplings) {
    tracer.settings.sampling = sampling;
    levels.push(meanOf(await pixelsOf(tracer, 16, 512))[0]);
  }
  return levels;
}
