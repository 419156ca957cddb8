import { sphere } from 'boxwood-bvh';
import * as webgl from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import { treeOf } from './shapes.js';

function errorOf(make) {
  try {
    make();
  } catch (error) {
    return error.message;
  }
}

/** The distance that a user's material finds before and after `refit(ids)`, and what is refused. */
export function useWebGl() {
  const renderer = new THREE.WebGLRenderer();
  const tree = treeOf(new THREE.PlaneGeometry(2, 2, 20, 20));
  const textures = new webgl.TreeTextures(renderer, tree);
  const material = new THREE.ShaderMaterial({
    vertexShader: 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }',
    fragmentShader: `${webgl.rayCastGlsl}
      void main() {
        bvhFirstHit(vec3(0.0, 0.0, 2.0), vec3(0.0, 0.0, -1.0), 0.0, BVH_FAR);
        gl_FragColor = vec4(bvhHitDistance);
      }`,
  });
  textures.attach(material);
  const target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.FloatType });
  function trace() {
    const pixel = new Float32Array(4);
    textures.update();
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), new THREE.Camera());
    renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
    return pixel[0];
  }
  const before = trace();
  const touched = tree.intersectedIds(sphere([0, 0, 0], 0.01));
  const middleVertex = 10 * 21 + 10;
  tree.primitives.positions[3 * middleVertex + 2] = 0.5;
  tree.refit(touched);

  const camera = new THREE.PerspectiveCamera();
  return {
    distances: [before, trace()],
    errors: [
      () => new webgl.GpuQueries(renderer, tree),
      () => new webgl.TraversalHeatmap(renderer, tree, camera),
      () => new webgl.PathTracer(renderer, new THREE.Scene(), camera),
    ].map(errorOf),
  };
}
