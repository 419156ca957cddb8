import { accelerateRaycastsAsync, boundsTreeOf } from 'boxwood-bvh/three';
import { TreeWorker } from 'boxwood-bvh/worker';
import { Group, MathUtils, Mesh, Raycaster, Vector3 } from 'three';
import { batched, knot, material, skinned } from '../../three/objects.js';

function makeScene() {
  MathUtils.seededRandom(1);
  const mesh = new Mesh(knot(), material());
  const root = new Group().add(mesh, mesh.clone(), batched(), skinned());
  root.updateMatrixWorld();
  return { mesh, root };
}

const raycaster = new Raycaster(new Vector3(5, 0.11, 0.07), new Vector3(-1, 0, 0));
const faces = (root) => raycaster.intersectObject(root).map(({ faceIndex }) => faceIndex);
const isAccelerated = (mesh) => Object.hasOwn(mesh, 'raycast');

/** The geometry is moved while its tree is in the worker. */
export async function buildWhileEditing() {
  const { mesh, root } = makeScene();
  const worker = new TreeWorker();
  const built = [];
  const progress = [];
  async function build(primitives, options) {
    built.push(await worker.build(primitives, options));
    if (built.length === 1) mesh.geometry.rotateY(1);
    return built.at(-1);
  }
  const onProgress = (fraction) => progress.push(fraction);
  await accelerateRaycastsAsync(root, { worker: { build }, onProgress });
  worker.dispose();
  const stock = makeScene();
  stock.mesh.geometry.rotateY(1);
  const keepsTree = isAccelerated(mesh) && boundsTreeOf(mesh).tree === built[0];
  return {
    builds: built.length,
    keepsTree,
    progress,
    found: faces(root),
    expected: faces(stock.root),
  };
}

export async function cancel() {
  const { mesh, root } = makeScene();
  const controller = new AbortController();
  const building = accelerateRaycastsAsync(root, { signal: controller.signal });
  controller.abort();
  return { error: await building.catch(({ name }) => name), isAccelerated: isAccelerated(mesh) };
}
