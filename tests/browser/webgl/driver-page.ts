import { AabbTree, SceneTree, triangles } from 'boxwood-bvh';
import {
  closestPointGlsl,
  GpuQueries,
  PathTracer,
  rayCastGlsl,
  TraversalHeatmap,
  TreeTextures,
} from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import {
  dataTexture,
  glowing,
  meanOf,
  nextFrame,
  overhead,
  physical,
  sceneOf,
  square,
} from './tracing.js';

const STILL = { width: 8, height: 8, samples: 16 };

/** Lends `work` a renderer whose driver gets each shader as `rewrite` returns it. */
async function withDriver(rewrite, work) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(8, 8);
  const gl = renderer.getContext();
  const { shaderSource } = gl;
  gl.shaderSource = (shader, source) => shaderSource.call(gl, shader, rewrite(source));
  try {
    return await work(renderer, gl);
  } finally {
    renderer.dispose();
  }
}

const unchanged = (source) => source;

function treeOf({ attributes, index }) {
  return AabbTree.build(triangles({ positions: attributes.position.array, indices: index.array }));
}

async function runToEnd(tracer) {
  do {
    await nextFrame();
    tracer.advance();
  } while (tracer.isBusy);
}

/** What each call that walks the tree throws, twice over, and whether the renderer is left as it was. */
async function failuresOn(renderer) {
  const tree = treeOf(new THREE.PlaneGeometry());
  const gpu = new GpuQueries(renderer, tree);
  const heatmap = new TraversalHeatmap(renderer, tree, overhead(1));
  const tracer = new PathTracer(renderer, sceneOf(1, square(4, glowing(1))), overhead(1), {
    targetSamples: 1,
  });
  const calls = [
    () => gpu.castRays([0, 0, 1, 0, 0, -1]),
    () => gpu.anyHits([0, 0, 1, 0, 0, -1]),
    () => gpu.closestPoints([0, 0, 1]),
    () => heatmap.survey(),
    () => runToEnd(heatmap),
    () => runToEnd(tracer),
    () => tracer.renderPixels(STILL),
    () => tracer.renderPicture(STILL),
  ];
  const messages = [];
  for (const call of [...calls, ...calls]) {
    try {
      await call();
      messages.push('It answered');
    } catch (error) {
      messages.push(error.message);
    }
  }
  return { messages, isRestored: renderer.getRenderTarget() === null && renderer.autoClear };
}

export function failToCompile() {
  const spoil = (source) =>
    source.includes('bvhHit') ? `${source}\nfloat spoiled() { return undeclaredName; }` : source;
  return withDriver(spoil, (renderer) => {
    renderer.debug.checkShaderErrors = false;
    return failuresOn(renderer);
  });
}

/** The shaders link, and each draw to several attachments ends in an error, as on Direct3D 11. */
export function failToDraw() {
  return withDriver(unchanged, (renderer, gl) => {
    const { drawArrays } = gl;
    gl.drawArrays = (mode, first, count) =>
      drawArrays.call(
        gl,
        mode,
        first,
        renderer.getRenderTarget()?.textures.length > 1 ? -1 : count,
      );
    return failuresOn(renderer);
  });
}

export function castAfterUnrelatedError() {
  return withDriver(unchanged, (renderer, gl) => {
    const gpu = new GpuQueries(renderer, treeOf(new THREE.PlaneGeometry()));
    gl.enable(-1);
    return gpu.castRays([0.1, 0, 3, 0, 0, -1]).distances[0];
  });
}

/** `isCompiling` at first, after a first step, at the end, and around an edit that needs glass. */
export function compilingStates() {
  return withDriver(unchanged, async (renderer) => {
    const follow = async (tracer) => {
      const states = [tracer.isCompiling];
      tracer.advance();
      states.push(tracer.isCompiling);
      await runToEnd(tracer);
      return [...states, tracer.isCompiling];
    };
    const lamp = square(4, glowing(1));
    const tracer = new PathTracer(renderer, sceneOf(1, lamp), overhead(1), { targetSamples: 1 });
    const heatmap = new TraversalHeatmap(renderer, tracer.index.tree, overhead(1));
    const states = { heatmap: await follow(heatmap), tracer: await follow(tracer) };
    lamp.position.x = 0.1;
    tracer.update();
    const moved = await follow(tracer);
    lamp.material.transmission = 1;
    tracer.update();
    return { ...states, moved, glazed: (await follow(tracer)).slice(1) };
  });
}

function glassMean(renderer) {
  const glass = physical({
    transmission: 1,
    thickness: 1,
    roughness: 0.5,
    attenuationColor: new THREE.Color(1, 0.5, 1),
    attenuationDistance: 1,
  });
  const scene = sceneOf(1, new THREE.Mesh(new THREE.SphereGeometry(1, 24, 12), glass));
  const tracer = new PathTracer(renderer, scene, overhead(1), { bounces: 64 });
  return meanImage(tracer, { width: 12, height: 12, samples: 128 });
}

async function meanImage(tracer, still) {
  const values = await tracer.renderPixels(still);
  return meanOf(Array.from({ length: values.length / 4 }, (_, at) => values.slice(at * 4)));
}

/**
 * A glass ball that absorbs only green, in a uniform light of 1. The compiler turns exp(-a * b) into
 * exp2(-a * (b * log2(e))), as one with fast math may. The trip through an integer keeps this
 * machine's compiler from regrouping the product.
 */
export async function glassWithFoldedConstant() {
  let folds = 0;
  let structs = 0;
  const fold = (source) => {
    structs += source.match(/^\s*struct\b/gm)?.length ?? 0;
    return source.replace(/\bexp\(-(.+) \* (.+)\);/g, (_, first, second) => {
      folds++;
      const bits = `floatBitsToUint(${second} * 1.442695) + sampleIndex / 1000000u`;
      return `exp2(-${first} * uintBitsToFloat(${bits}));`;
    });
  };
  return { mean: await withDriver(fold, glassMean), folds, structs };
}

/** The sky's level on a matte square, when some texels of the sky are not radiances at all. */
export function underFaultySky(faults) {
  return withDriver(unchanged, async (renderer) => {
    const scene = sceneOf(1, square(4, physical({ specularIntensity: 0 })));
    const levels = [];
    for (const fault of faults) {
      const texels = Array.from({ length: 128 }, (_, at) => Array(4).fill(at % 2 ? fault : 1));
      scene.environment = dataTexture(16, 8, texels.flat());
      levels.push((await meanImage(new PathTracer(renderer, scene, overhead(1)), STILL))[0]);
    }
    return levels;
  });
}

/**
 * The work of a ray and of a point when no box test rules anything out, the tests of unused children
 * included. A NaN does that where the compiler inverts a comparison.
 */
export function walkEveryBox(isInstanced) {
  const mesh = treeOf(new THREE.TorusKnotGeometry(0.6, 0.2, 40, 6));
  const instances = [0, 3, 6].map((x) => ({
    tree: mesh,
    matrix: new THREE.Matrix4().makeTranslation(x, 0, 0).elements,
  }));
  const tree = isInstanced ? new SceneTree(instances) : mesh;
  for (const { boxes } of isInstanced ? [mesh.data, tree.topLevel] : [mesh.data]) {
    // A node is seven rows of four words: low and high on each axis, and then the links.
    for (let row = 0; row < boxes.length / 4; row++) {
      if (row % 7 < 6) boxes.fill((row % 7) & 1 ? 100 : -100, row * 4, row * 4 + 4);
    }
  }
  return withDriver(unchanged, (renderer) => {
    const gpu = new GpuQueries(renderer, tree);
    const [ray, point] = [0, 1].map(() => ({ nodes: 0, primitives: 0 }));
    gpu.castRays([0, 0, 5, 0, 0, 1], { counts: ray });
    gpu.closestPoints([0, 0, 5], { counts: point });
    const nodesOf = ({ links }) => links.length / 28;
    const nodes = isInstanced
      ? nodesOf(tree.topLevel) + 3 * nodesOf(mesh.data)
      : nodesOf(mesh.data);
    return { ray, point, all: { nodes, primitives: (isInstanced ? 3 : 1) * mesh.size } };
  });
}

/**
 * Asks a unit square from a user's own shader, with each list of (x of the origin, x of the
 * direction, near, far). Gives whether the ray hit, whether the origin has a closest point within
 * `far`, and whether any node was visited.
 */
export function askInOwnMaterial(queries) {
  return withDriver(unchanged, (renderer) => {
    const material = new THREE.ShaderMaterial({
      uniforms: { query: { value: null } },
      vertexShader: 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }',
      fragmentShader: `${rayCastGlsl}${closestPointGlsl}
        uniform vec4 query;
        void main() {
          vec3 origin = vec3(query.x, 0.2, 1.0);
          bool hits = bvhFirstHit(origin, vec3(query.y, 0.0, -1.0), query.z, query.w);
          bool isNear = bvhClosestPoint(origin, query.w);
          gl_FragColor = vec4(hits, isNear, bvhNodesVisited > 0u, 1.0);
        }`,
    });
    new TreeTextures(renderer, treeOf(new THREE.PlaneGeometry())).attach(material);
    const target = new THREE.WebGLRenderTarget(1, 1);
    renderer.setRenderTarget(target);
    return queries.map((query) => {
      const pixel = new Uint8Array(4);
      material.uniforms.query.value = query.map(Number);
      renderer.render(square(2, material), new THREE.Camera());
      renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
      return [...pixel.subarray(0, 3)].map(Boolean);
    });
  });
}
