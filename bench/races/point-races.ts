import { Vector3 } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';
import { answers, type Race, type RaceMaker } from './race.js';

export function closestByPeer(points: Float64Array): (bvh: MeshBVH) => Float64Array {
  const peerPoint = new Vector3();
  const target = { point: new Vector3(), distance: 0, faceIndex: 0 };
  return (bvh) =>
    answers(
      points.length / 3,
      (at) => bvh.closestPointToPoint(peerPoint.fromArray(points, 3 * at), target)!.distance,
    );
}

function racesOver(points: Float64Array, where: string): Race[] {
  const count = points.length / 3;
  const peer = closestByPeer(points);
  return [
    {
      name: `closestPoint, ${where}`,
      peer,
      ours: (tree) =>
        answers(count, (index) => {
          const at = 3 * index;
          return tree.closestPoint([points[at], points[at + 1], points[at + 2]])!.distance;
        }),
    },
    { name: `closestPoints, ${where}`, peer, ours: (tree) => tree.closestPoints(points).distances },
  ];
}

export const pointRaces: RaceMaker = (workload) => [
  ...racesOver(workload.pointsInBox(4000), 'in the box'),
  ...racesOver(workload.pointsNearSurface(10_000), 'near the surface'),
];
