import { DoubleSide, Ray } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';
import { answers, type RaceMaker } from './race.js';

const COUNT = 40_000;

export const rayRaces: RaceMaker = (workload) => {
  const rays = workload.rays(COUNT);
  const peerRay = new Ray();
  const peer = (bvh: MeshBVH): Float64Array =>
    answers(COUNT, (index) => {
      peerRay.origin.fromArray(rays, 6 * index);
      peerRay.direction.fromArray(rays, 6 * index + 3);
      return bvh.raycastFirst(peerRay, DoubleSide)?.distance ?? Infinity;
    });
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
  ];
};
