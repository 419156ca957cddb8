import { AabbTree, SceneTree, triangles } from 'boxwood-bvh';
import { TreeBuffers } from 'boxwood-bvh/webgpu';
import { getBVHExtremes, type MeshBVH } from 'three-mesh-bvh';
import * as peer from 'three-mesh-bvh/webgpu';
import { Fn, instancedArray, instanceIndex } from 'three/tsl';
import { WebGPURenderer, type Node } from 'three/webgpu';
import { fetchModel } from './fetch-model.js';
import {
  peerTrees,
  raceContenders,
  SIDE,
  type Contender,
  type FirstHitRace,
} from './first-hit-race.js';

/** The distance to a ray's first hit, or -1. */
type FirstHit = (origin: Node<'vec3'>, direction: Node<'vec3'>) => Node<'float'>;

function ourFirstHit(renderer: WebGPURenderer, tree: AabbTree | SceneTree): FirstHit {
  const buffers = new TreeBuffers(renderer, tree);
  return (origin, direction) => {
    const { isHit, distance } = buffers.firstHit(origin, direction);
    return isHit.select(distance, -1);
  };
}

async function peerFirstHit(bvh: MeshBVH): Promise<FirstHit> {
  // Its stack is cleared for each ray, so it is fastest with no more entries than the tree needs.
  (peer.BVH_STACK_DEPTH as { value: number }).value = getBVHExtremes(bvh)[0].depth.max + 2;
  const data = new peer.BVHComputeData(bvh);
  await data.update();
  return peer.wgslTagFn`
    fn firstHit(origin: vec3f, direction: vec3f) -> f32 {
      var hit: ${peer.rayIntersectionResultStruct};
      let isHit = ${data.fns.raycastFirstHit}(${peer.rayStruct}(origin, direction, 0.0), &hit);
      return select(-1.0, hit.dist, isHit);
    }` as FirstHit;
}

export async function raceFirstHits(): Promise<FirstHitRace[]> {
  const model = await fetchModel();
  const renderer = await new WebGPURenderer().init();
  const rays = instancedArray(2 * SIDE * SIDE, 'vec4');
  const distances = instancedArray(SIDE * SIDE, 'float');

  async function contender(name: string, firstHit: FirstHit): Promise<Contender> {
    const row = (offset: number): Node<'vec3'> =>
      rays.element(instanceIndex.mul(2).add(offset)).xyz;
    const main = Fn(() => void distances.element(instanceIndex).assign(firstHit(row(0), row(1))));
    const kernel = main().compute(SIDE * SIDE);
    async function trace(): Promise<Float32Array> {
      // A shader that fails must not pass on the answers of the one before it.
      distances.value.needsUpdate = true;
      await renderer.computeAsync(kernel);
      return new Float32Array(await renderer.getArrayBufferAsync(distances.value));
    }
    // The peer's stack size is global, so each shader is built before the next tree sets it.
    await renderer.compileComputeAsync(kernel);
    return { name, trace };
  }

  const tree = AabbTree.build(triangles(model));
  const ours = [
    await contender('a tree', ourFirstHit(renderer, tree)),
    await contender('a scene of one instance', ourFirstHit(renderer, new SceneTree([{ tree }]))),
  ];
  const peers: Contender[] = [];
  for (const { name, bvh } of peerTrees(model)) {
    peers.push(await contender(name, await peerFirstHit(bvh)));
  }
  return raceContenders(model, ours, peers, (rows) => {
    rays.value.array.set(rows);
    rays.value.needsUpdate = true;
  });
}
