import { SceneTree } from 'boxwood-bvh';
import {
  closestPointGlsl,
  GpuQueries,
  rayCastGlsl,
  TraversalHeatmap,
  TreeTextures,
} from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import { knot, placed, treeOf } from '../gpu/shapes.js';
import { modestRenderer } from './test-renderer.js';

const { renderer, assertSound } = modestRenderer();

function withGpu(tree, work) {
  const gpu = new GpuQueries(renderer, tree);
  const result = work(gpu);
  gpu.dispose();
  assertSound();
  return result;
}

/** How many queries each draw takes, on a GPU that needs this long for each, and for any draw. */
export function drawSizes(millisecondsEach, count, lag = 0) {
  const gl = renderer.getContext();
  const { drawArrays } = gl;
  const sizes = [];
  let clock = 0;
  performance.now = () => clock;
  gl.drawArrays = (...args) => {
    const [, , width, height] = gl.getParameter(gl.VIEWPORT);
    sizes.push(width * height);
    clock += lag + width * height * millisecondsEach;
    drawArrays.apply(gl, args);
  };
  const places = Array.from({ length: count }, (_, at) => [0, 0, at]).flat();
  const { distances } = withGpu(treeOf(new THREE.PlaneGeometry()), (gpu) =>
    gpu.closestPoints(places),
  );
  delete performance.now;
  delete gl.drawArrays;
  return { sizes, wrong: distances.filter((found, at) => Math.abs(found - at) > 0.1).length };
}

/** What the heatmap counts on two squares behind each other, under each cut. */
export function surveyUnder(cuts) {
  const tree = treeOf(new THREE.PlaneGeometry(4, 4).rotateZ(0.1));
  const scene = new SceneTree([
    { tree },
    { tree, matrix: placed([0, 1.5, -1], [1, 0.25, 1], 0).elements },
  ]);
  const heatmap = new TraversalHeatmap(
    renderer,
    scene,
    new THREE.OrthographicCamera(-1, 1, 2, 0).translateZ(5),
  );
  const shares = cuts.map((cut) => {
    heatmap.cut = cut;
    const { nodes, leafDepth } = heatmap.survey();
    return { hitShare: nodes.length / 96 ** 2, depths: [...new Set(leafDepth)] };
  });
  heatmap.dispose();
  assertSound();
  return shares;
}

export function exceedTextures() {
  const small = modestRenderer(128);
  try {
    new TreeTextures(small.renderer, treeOf(knot()));
  } catch (error) {
    return `${error.name}: ${error.message}`;
  } finally {
    small.renderer.dispose();
  }
}

/** Both chunks in one ShaderMaterial, as a user would write it. */
export function useInOwnMaterial() {
  const tree = treeOf(new THREE.PlaneGeometry(2, 2, 20, 20));
  const textures = new TreeTextures(renderer, tree);
  const material = new THREE.ShaderMaterial({
    vertexShader: 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }',
    fragmentShader: `${rayCastGlsl}${closestPointGlsl}
      void main() {
        bvhFirstHit(vec3(0.31, 0.22, 2.0), vec3(0.0, 0.0, -1.0), 0.0, BVH_FAR);
        gl_FragColor.xy = vec2(bvhHitDistance, bvhHitIsFront ? bvhNormal(bvhHit).z : 0.0);
        gl_FragColor.z = bvhClosestPoint(vec3(4.0, 0.0, 4.0), 10.0) ? bvhHitDistance : -1.0;
        gl_FragColor.w = float(bvhClosestPoint(vec3(4.0, 0.0, 4.0), 1.0));
      }`,
  });
  textures.attach(material);
  const target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.FloatType });
  const pixel = new Float32Array(4);
  renderer.setRenderTarget(target);
  renderer.render(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), new THREE.Camera());
  renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
  renderer.setRenderTarget(null);
  assertSound();
  const uploaded = material.uniforms.bvhNodes.value.image.data;
  return {
    pixel: [...pixel],
    isVerbatim: tree.data.links.every((word, at) => word === uploaded[at]),
  };
}
