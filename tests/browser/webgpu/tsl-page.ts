import { AabbTree, SceneTree, triangles } from 'boxwood-bvh';
import { TreeBuffers } from 'boxwood-bvh/webgpu';
import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import { knot, placed, random, treeOf } from '../gpu/shapes.js';
import { defaultRenderer } from './test-renderer.js';

const { Fn, float, instancedArray, instanceIndex, uniform, vec3, vec4 } = TSL;
const { renderer, assertSound } = await defaultRenderer();
const DOWN = new THREE.Vector3(0, 0, -1);

/** A user's compute shader that writes some vec4s for each of `count` invocations. */
function computeShader(count, rowsEach, rowsOf) {
  const output = instancedArray(count * rowsEach, 'vec4');
  const kernel = Fn(() => {
    rowsOf().forEach((row, at) => output.element(instanceIndex.mul(rowsEach).add(at)).assign(row));
  })().compute(count);
  async function run() {
    renderer.compute(kernel);
    const values = [...new Float32Array(await renderer.getArrayBufferAsync(output.value))];
    assertSound();
    return values;
  }
  return { kernel, run };
}

const square = () => treeOf(new THREE.PlaneGeometry(2, 2));
const at = (z) => new THREE.Matrix4().makeTranslation(0, 0, z);

/** Every member of some hits on mirrored and stretched instances, beside three.js's own raycast. */
export async function describeHits(count) {
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const meshes = [
    [new THREE.PlaneGeometry(3, 3, 4, 4), placed([0, 0, -1], [1, -2, 1], 0.2)],
    [new THREE.PlaneGeometry(1, 1, 4, 4), placed([-0.5, 0, 0], [1, 2, 3], 1)],
    [knot(), placed([0.5, 0, 0], [-1, 0.7, 0.5])],
  ].map(([geometry, matrixWorld]) =>
    Object.assign(new THREE.Mesh(geometry, material), { matrixWorld }),
  );
  const scene = new SceneTree(
    meshes.map((mesh) => ({ tree: treeOf(mesh.geometry), matrix: mesh.matrixWorld.elements })),
  );
  const buffers = new TreeBuffers(renderer, scene);
  THREE.MathUtils.seededRandom(3);
  const origins = Float32Array.from({ length: 4 * count }, (_, k) => (k % 4 < 2 ? random() : 3));
  const input = instancedArray(origins, 'vec4');
  const found = await computeShader(count, 4, () => {
    const hit = buffers.firstHit(input.element(instanceIndex).xyz, DOWN);
    return [
      vec4(hit.point, hit.distance),
      vec4(hit.normal, float(hit.isFront)),
      vec4(hit.barycentric, float(hit.isHit)),
      vec4(float(hit.instance), float(hit.id), float(hit.leafDepth), 0),
    ];
  }).run();

  const expected = Array.from({ length: count }, (_, query) => {
    const origin = new THREE.Vector3().fromArray(origins, 4 * query);
    const [hit] = new THREE.Raycaster(origin, DOWN).intersectObjects(meshes);
    const normalMatrix = new THREE.Matrix3().getNormalMatrix(hit.object.matrixWorld);
    const normal = hit.face.normal.clone().applyNormalMatrix(normalMatrix);
    const instance = meshes.indexOf(hit.object);
    const id = scene.instances[instance].firstId + hit.faceIndex;
    return [
      [...hit.point, hit.distance],
      [...normal, Number(normal.z > 0)],
      [...hit.barycoord, 1],
      [instance, id, leafDepthOf(scene, id), 0],
    ];
  });
  buffers.dispose();
  return { found, expected };
}

function leafDepthOf(scene, wanted) {
  let [depth, found] = [0, 0];
  scene.traverse({
    enter: (_, boxDepth) => ((depth = boxDepth), true),
    visit: (id) => void (id === wanted && (found = depth)),
  });
  return found;
}

/**
 * The instance and the distance that each set of options gives, on squares at z = 0, -1 and -2.
 * The first faces down. The options are uniforms, since each call takes long to compile.
 */
export async function applyOptions(cases) {
  const tree = square();
  const turned = new THREE.Matrix4().makeRotationX(Math.PI);
  const scene = new SceneTree(
    [turned, at(-1), at(-2)].map(({ elements }) => ({ tree, matrix: elements })),
  );
  const buffers = new TreeBuffers(renderer, scene);
  const defaults = {
    speed: 1,
    near: 0,
    far: 9,
    stops: false,
    onlyFront: false,
    ceiling: 9,
    rays: 1,
  };
  const given = Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, uniform(value)]),
  );
  const { speed, near, far, stops, onlyFront, ceiling, rays } = given;
  const mask = new THREE.DataTexture(new Uint8Array(4), 1, 1);
  const accepts = (hit) =>
    TSL.texture(mask, hit.barycentric.xy)
      .a.greaterThan(0.5)
      .and(hit.isFront.or(onlyFront.not()))
      .and(hit.point.z.lessThan(ceiling));
  const { run } = computeShader(1, 1, () => {
    const [skip, result] = [TSL.uvec2(0xffffffff).toVar(), vec4(0).toVar()];
    TSL.Loop(TSL.int(rays), () => {
      const direction = vec3(0, 0, speed.negate());
      const hit = buffers.trace(vec3(0.3, 0.1, 1), direction, stops, { near, far, skip, accepts });
      skip.assign(hit.key);
      result.assign(vec4(float(hit.instance), hit.distance.min(99), 0, 0));
    });
    return [result];
  });
  const results = [];
  for (const options of cases) {
    for (const name in given) given[name].value = options[name] ?? defaults[name];
    mask.image.data.fill(options.alpha ?? 255);
    mask.needsUpdate = true;
    results.push((await run()).slice(0, 2));
  }
  buffers.dispose();
  return results;
}

/** The closest point to one that is 5 above a square at z = 1,000, and whether there is one within 4. */
export async function askFarAway(relative) {
  const buffers = new TreeBuffers(
    renderer,
    new SceneTree([{ tree: square(), matrix: at(1000).elements }]),
    { relative },
  );
  const query = uniform(new THREE.Vector3(0.3, 0.1, 1005).sub(buffers.origin));
  const [z, distance, isHit, , , , isNearHit] = await computeShader(2, 1, () => {
    const hit = buffers.closestPoint(query, {
      maxDistance: float(6).sub(float(instanceIndex).mul(2)),
    });
    return [vec4(hit.point.z, hit.distance, float(hit.isHit), 0)];
  }).run();
  buffers.dispose();
  return { origin: buffers.origin.z, z, distance, isHit, isNearHit };
}

/** Two trees in one shader, one of them inside a function with a layout, and in a loop. */
export async function useTwoTrees() {
  const [near, far] = [0, -2].map(
    (z) => new TreeBuffers(renderer, treeOf(new THREE.PlaneGeometry(2, 2).translate(0, 0, z))),
  );
  const depthAt = Fn(
    ({ z }) => far.firstHit(vec3(0.3, 0.1, z), DOWN, { near: 2.5, far: 3.5 }).distance,
    {
      z: 'float',
      return: 'float',
    },
  );
  return computeShader(1, 1, () => {
    const sum = float(0).toVar();
    TSL.Loop(3, ({ i }) => void sum.addAssign(depthAt({ z: float(i) }).min(10)));
    const { point, distance } = near.closestPoint(vec3(0.5, 0, 7));
    return [vec4(sum, distance, point.x, 0)];
  }).run();
}

/** The red that `draw` leaves in a target of one pixel. */
async function redAfter(draw) {
  const target = new THREE.RenderTarget(1, 1, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  draw();
  renderer.setRenderTarget(null);
  const [red] = await renderer.readRenderTargetPixelsAsync(target, 0, 0, 1, 1);
  target.dispose();
  assertSound();
  return red;
}

/** A lit material that moves its vertices into view by one query, and takes its glow from another. */
export async function useInBothStages() {
  const buffers = new TreeBuffers(renderer, square());
  const material = new THREE.MeshStandardNodeMaterial({
    positionNode: buffers.closestPoint(TSL.positionLocal).point,
    emissiveNode: vec3(buffers.firstHit(TSL.positionWorld.add(vec3(0, 0, 3)), DOWN).distance),
  });
  const behindCamera = new THREE.PlaneGeometry(4, 4).rotateZ(0.1).translate(0, 0, 9);
  const mesh = Object.assign(new THREE.Mesh(behindCamera, material), { frustumCulled: false });
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1).translateZ(2);
  return redAfter(() => renderer.render(mesh, camera));
}

/**
 * The triangles tested by a compute shader and by two materials, all of which were built before the
 * scene outgrew their stacks.
 */
export async function outgrowStack(layerCount) {
  const scene = new SceneTree([{ tree: square(), matrix: at(-50).elements }]);
  const buffers = new TreeBuffers(renderer, scene);
  const tested = () =>
    vec4(float(buffers.firstHit(vec3(0.1, 0.2, 1), DOWN).trianglesTested), 0, 0, 1);
  const fragmentNode = tested();
  const materials = [0, 1].map(() => Object.assign(new THREE.NodeMaterial(), { fragmentNode }));
  const { kernel, run } = computeShader(1, 1, () => [tested()]);
  let inits = 0;
  kernel.onInit(() => inits++);
  const quads = materials.map((material) => new THREE.QuadMesh(material));
  const ask = async () => [
    (await run())[0],
    await redAfter(() => quads[0].render(renderer)),
    await redAfter(() => quads[1].render(renderer)),
  ];
  const before = await ask();

  // The ray enters the box of every layer and hits none. So the stack fills up, and an entry that
  // does not fit shows in the count.
  const layers = Array.from({ length: layerCount }, (_, layer) => {
    const z = (-40 * layer) / layerCount;
    return [-1, -1, z, 0.5, -1, z, -1, 0.5, z];
  });
  scene.add({ tree: AabbTree.build(triangles({ positions: new Float32Array(layers.flat()) })) });
  buffers.update();
  const after = await ask();
  buffers.dispose();
  return { before, after, inits };
}
