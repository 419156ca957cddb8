import { AabbTree, triangles } from 'boxwood-bvh';
import { rayCastGlsl, TreeTextures } from 'boxwood-bvh/webgl';
import * as THREE from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { BVHShaderGLSL, CENTER, MeshBVH, MeshBVHUniformStruct, SAH } from 'three-mesh-bvh';
import { geometryOf, type Model } from '../model.js';
import { Workload } from '../races/workload.js';
import { leastTimes } from '../timing.js';
import { fetchModel } from './fetch-model.js';
import main from './first-hit.glsl?raw';

export interface FirstHitRace {
  rays: string;
  /** Rays a second. */
  ours: number;
  peer: number;
  peerSetting: string;
  /** Rays on whose hit or distance the two differ. */
  disagreements: number;
}

const SIDE = 256;
const ROUNDS = 5;
const LEAF_SIZES = [1, 2, 4, 10];
const vertexShader = 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }';

/** From one eye, through a grid that the model about fills. */
function primaryRays({ box, diagonal }: Workload): Float64Array {
  const camera = new THREE.PerspectiveCamera(30);
  const centre = box.getCenter(new THREE.Vector3());
  camera.position
    .set(0.3, 0.5, 1)
    .setLength(1.5 * diagonal)
    .add(centre);
  camera.lookAt(centre);
  camera.updateMatrixWorld();
  const caster = new THREE.Raycaster();
  const rays = Array.from({ length: SIDE * SIDE }, (_, pixel) => {
    const place = new THREE.Vector2(pixel % SIDE, Math.floor(pixel / SIDE)).addScalar(0.5);
    caster.setFromCamera(place.multiplyScalar(2 / SIDE).subScalar(1), camera);
    return [...caster.ray.origin, ...caster.ray.direction];
  });
  return Float64Array.from(rays.flat());
}

function rayTexture(rays: Float64Array): THREE.DataTexture {
  const texels = new Float32Array((rays.length / 3) * 4);
  rays.forEach((value, at) => (texels[at + Math.floor(at / 3)] = value));
  const texture = new THREE.DataTexture(texels, 2 * SIDE, SIDE, THREE.RGBAFormat, THREE.FloatType);
  texture.needsUpdate = true;
  return texture;
}

function peerMaterials(model: Model): THREE.ShaderMaterial[] {
  const { common_functions, bvh_struct_definitions, bvh_ray_functions } = BVHShaderGLSL;
  const fragmentShader = [common_functions, bvh_struct_definitions, bvh_ray_functions, main].join(
    '',
  );
  return Object.entries({ SAH, CENTER }).flatMap(([split, strategy]) =>
    LEAF_SIZES.map((targetLeafSize) => {
      const bvh = new MeshBVHUniformStruct();
      bvh.updateFrom(new MeshBVH(geometryOf(model), { strategy, targetLeafSize }));
      const name = `${split}, leaves of ${targetLeafSize}`;
      const [defines, uniforms] = [{ IS_PEER: 1 }, { bvh: { value: bvh } }];
      return new THREE.ShaderMaterial({ name, vertexShader, fragmentShader, defines, uniforms });
    }),
  );
}

export async function raceFirstHits(): Promise<FirstHitRace[]> {
  const model = await fetchModel();
  const renderer = new THREE.WebGLRenderer();
  const target = new THREE.WebGLRenderTarget(SIDE, SIDE, {
    type: THREE.FloatType,
    depthBuffer: false,
  });
  renderer.setRenderTarget(target);
  const ours = new THREE.ShaderMaterial({ vertexShader, fragmentShader: rayCastGlsl + main });
  new TreeTextures(renderer, AabbTree.build(triangles(model))).attach(ours);
  const peers = peerMaterials(model);
  const workload = new Workload(model);
  const sets = { primary: primaryRays(workload), incoherent: workload.rays(SIDE * SIDE) };

  return Object.entries(sets).map(([name, rays]) => {
    const uniform = { value: rayTexture(rays) };
    const jobs = [ours, ...peers].map((material) => {
      const quad = new FullScreenQuad(material);
      const pixels = new Float32Array(SIDE * SIDE * 4);
      (material.uniforms.rays ??= uniform).value = uniform.value;
      return () => {
        quad.render(renderer);
        renderer.readRenderTargetPixels(target, 0, 0, SIDE, SIDE, pixels);
        return pixels;
      };
    });
    const [ourTime, ...peerTimes] = leastTimes(jobs, ROUNDS);
    const best = peerTimes.indexOf(Math.min(...peerTimes));
    const [ourHits, peerHits] = [jobs[0](), jobs[best + 1]()];
    const differs = (distance: number, at: number): boolean =>
      at % 4 === 0 && Math.abs(distance - peerHits[at]) > 1e-4 * workload.diagonal;
    return {
      rays: name,
      ours: (1000 * SIDE * SIDE) / ourTime,
      peer: (1000 * SIDE * SIDE) / peerTimes[best],
      peerSetting: peers[best].name,
      disagreements: ourHits.filter(differs).length,
    };
  });
}
