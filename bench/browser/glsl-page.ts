import { AabbTree, triangles } from 'boxwood-bvh';
import { rayCastGlsl, TreeTextures } from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { BVHShaderGLSL, MeshBVHUniformStruct } from 'three-mesh-bvh';
import type { Model } from '../model.js';
import { fetchModel } from './fetch-model.js';
import {
  peerTrees,
  raceContenders,
  SIDE,
  type Contender,
  type FirstHitRace,
} from './first-hit-race.js';
import main from './first-hit.glsl?raw';

const vertexShader = 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }';

function peerMaterials(model: Model): THREE.ShaderMaterial[] {
  const { common_functions, bvh_struct_definitions, bvh_ray_functions } = BVHShaderGLSL;
  const fragmentShader = [common_functions, bvh_struct_definitions, bvh_ray_functions, main].join(
    '',
  );
  return peerTrees(model).map(({ name, bvh }) => {
    const value = new MeshBVHUniformStruct();
    value.updateFrom(bvh);
    const [defines, uniforms] = [{ IS_PEER: 1 }, { bvh: { value } }];
    return new THREE.ShaderMaterial({ name, vertexShader, fragmentShader, defines, uniforms });
  });
}

export async function raceFirstHits(): Promise<FirstHitRace[]> {
  const model = await fetchModel();
  const renderer = new THREE.WebGLRenderer();
  const target = new THREE.WebGLRenderTarget(SIDE, SIDE, {
    type: THREE.FloatType,
    depthBuffer: false,
  });
  renderer.setRenderTarget(target);
  const rays = new THREE.DataTexture(null, 2 * SIDE, SIDE, THREE.RGBAFormat, THREE.FloatType);
  const pixels = new Float32Array(SIDE * SIDE * 4);

  function contender(material: THREE.ShaderMaterial): Contender {
    const quad = new FullScreenQuad(material);
    material.uniforms.rays = { value: rays };
    return {
      name: material.name,
      async trace() {
        quad.render(renderer);
        renderer.readRenderTargetPixels(target, 0, 0, SIDE, SIDE, pixels);
        const distances = new Float32Array(SIDE * SIDE);
        for (let ray = 0; ray < distances.length; ray++) distances[ray] = pixels[4 * ray];
        return distances;
      },
    };
  }

  const fragmentShader = rayCastGlsl + main;
  const ours = new THREE.ShaderMaterial({ name: 'a tree', vertexShader, fragmentShader });
  new TreeTextures(renderer, AabbTree.build(triangles(model))).attach(ours);
  return raceContenders(model, [contender(ours)], peerMaterials(model).map(contender), (rows) => {
    rays.image.data = rows;
    rays.needsUpdate = true;
  });
}
