import { DoubleSide, Ray } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';
import { answers, type RaceMaker } from './race.js';

const COUNT = 40_000;

export function castByPeer(rays: Float64Array): (bvh: MeshBVH) => Float64Array {
  const peerRay = new Ray();
  return (bvh) =>
    answers(rays.length / 6, (index) => {
      peerRay.origin.fromArray(rays, 6 * index);
      peerRay.direction.fromArray(rays, 6 * index + 3);
      return bvh.raycastFirst(peerRay, DoubleSide)?.distance ?? Infinity;
    });
}

export const rayRaces: RaceMaker = (workload) => {
  const rays = workload.rays(COUNT);
  const atVertices = workload.raysAtVertices(2000);
  const peer = castByPeer(rays);
  return [
    {
      name: 'firstIntersection',
      peer,
      ours: (tree) =>
        answers(COUNT, (index) => {
          const at = 6 * index;
          const origin = [rays[at], rays[at + 1], rays[at + 2]];
          const direction = [rays[at + 3], rays[at + 4], rays[at + 5]];
          return tree.firstIntersection({ type: 'ray', origin, direction })?.distance ?? Infinity;
        }),
    },
    { name: 'castRays', peer, ours: (tree) => tree.castRays(rays).distances },
    {
      name: 'castRays, aimed at vertices',
      peer: castByPeer(atVertices),
      ours: (tree) => tree.castRays(atVertices).distances,
    },
  ];
};
