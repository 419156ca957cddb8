// Runs in the page, for loader.test.ts.
import { ray } from 'boxwood-bvh';
import { OrthographicCamera, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { droppedFiles, ModelLoader } from '../../../src/viewer/model/index.js';

const renderer = new WebGLRenderer({ alpha: true });
renderer.setSize(16, 16);
const loader = new ModelLoader(renderer);

/** A URL stays as it is; `{ path: text or bytes }` becomes files. */
function sourceOf(given) {
  if (typeof given === 'string' || Array.isArray(given)) return given;
  return Object.entries(given).map(([path, content]) => new File([content], path));
}

function hitBelow(model, x, y) {
  const hit = model.index.tree.firstIntersection(ray([x, y, 1e3], [0, 0, -1]));
  if (!hit) return null;
  const material = model.index.materialOf(hit.instance, hit.primitive);
  const { opacity, transmission, map } = material;
  const look = { color: material.color.getHexString(), opacity, transmission };
  return { ...model.describe(hit.instance, hit.primitive), ...look, texture: map?.image.width };
}

/** What a model is like, and what lies under a point of it; or the message that refuses it. */
export async function inspect(given, [x, y] = [0.25, 0.25]) {
  try {
    const model = await loader.load(sourceOf(given));
    const { name, summary, notices, fingerprint, geometryBytes } = model;
    const trees = new Set(model.index.tree.instances.map(({ tree }) => tree));
    let bytes = geometryBytes + model.index.tree.topLevel.boxes.byteLength;
    for (const tree of trees) bytes += tree.stats().bytes + tree.stats().kernelBytes;
    const hit = hitBelow(model, x, y);
    model.dispose();
    return { name, ...summary, notices, fingerprint, bytes, hit };
  } catch (error) {
    return error.message;
  }
}

/** How much of a square around a point, seen from above, the model is drawn on. */
export async function drawnShare(given, [x, y], reach) {
  const model = await loader.load(sourceOf(given));
  const camera = new OrthographicCamera(-reach, reach, reach, -reach);
  camera.position.set(x, y, 10);
  renderer.render(new Scene().add(model.root), camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * 16 * 16);
  gl.readPixels(0, 0, 16, 16, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  model.dispose();
  return pixels.filter((value, at) => at % 4 === 3 && value > 0).length / (16 * 16);
}

/** The linear colours of the material under a point. */
export async function linearColors(given) {
  const model = await loader.load(sourceOf(given));
  const hit = model.index.tree.firstIntersection(ray([0.25, 0.25, 1], [0, 0, -1]));
  const { color, emissive, emissiveIntensity } = model.index.materialOf(
    hit.instance,
    hit.primitive,
  );
  model.dispose();
  return { color: color.toArray(), emission: emissive.multiplyScalar(emissiveIntensity).toArray() };
}

export async function rebuild(given) {
  const model = await loader.load(sourceOf(given));
  const before = model.index.tree.instances[0].tree.data.order.join();
  await model.rebuild({ split: 'median' });
  const isNewTree = model.index.tree.instances[0].tree.data.order.join() !== before;
  return { split: model.split, isNewTree, face: hitBelow(model, 0.25, 0.25).face };
}

export async function cancelAt(given, stageToStop) {
  const controller = new AbortController();
  const onProgress = (stage) => stage === stageToStop && controller.abort();
  const loading = loader.load(sourceOf(given), { signal: controller.signal, onProgress });
  return loading.then(
    () => 'opened',
    ({ name }) => name,
  );
}

/** What the renderer holds while a model is drawn and once it is disposed, beyond what it had. */
export async function gpuResources(given) {
  const drawAndDispose = async () => {
    const model = await loader.load(sourceOf(given));
    model.root.traverse((object) => (object.frustumCulled = false));
    renderer.render(new Scene().add(model.root), new PerspectiveCamera());
    const open = { ...renderer.info.memory };
    model.dispose();
    return open;
  };
  // The first draw also makes lookup tables of three.js's own.
  await drawAndDispose();
  const before = { ...renderer.info.memory };
  const open = await drawAndDispose();
  const extra = ({ geometries, textures }) => [
    geometries - before.geometries,
    textures - before.textures,
  ];
  return { open: extra(open), disposed: extra(renderer.info.memory) };
}

export function acceptDrops() {
  addEventListener('dragover', (event) => event.preventDefault());
  window.dropped = new Promise((resolve) => {
    addEventListener('drop', (event) => {
      event.preventDefault();
      resolve(droppedFiles(event.dataTransfer).then(inspect));
    });
  });
}
