import { accelerateRaycasts, restoreRaycasts } from 'boxwood-bvh/three';
import { DoubleSide, FrontSide, Mesh, MeshBasicMaterial, Raycaster, type Side } from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import { geometryOf, type Model } from '../model.js';
import { answers } from '../races/race.js';
import { PEER_SETTINGS } from '../races/time-contest.js';
import { Workload } from '../races/workload.js';
import type { SuiteContext } from '../suite.js';
import { figure, geometricMean, printTable, times } from '../table.js';
import { leastTimes } from '../timing.js';

const RAYS = 20_000;

const MODES = [
  { name: 'first hit', firstHitOnly: true, side: FrontSide },
  { name: 'all hits', firstHitOnly: false, side: FrontSide },
  { name: 'first hit, two-sided', firstHitOnly: true, side: DoubleSide },
  { name: 'all hits, two-sided', firstHitOnly: false, side: DoubleSide },
];

/** `Raycaster.intersectObject` through the adapter and through three-mesh-bvh's fastest setting. */
export default async function three(context: SuiteContext): Promise<void> {
  const rows: string[][] = [];
  const ratios: number[] = [];
  for await (const model of context.models()) {
    const rays = new Workload(model).rays(RAYS);
    const ours = accelerateRaycasts(meshOf(model));
    const peers = Object.values(PEER_SETTINGS).map((options) => {
      const mesh = meshOf(model);
      mesh.geometry.boundsTree = new MeshBVH(mesh.geometry, options);
      mesh.raycast = acceleratedRaycast;
      return mesh;
    });
    for (const { name, firstHitOnly, side } of MODES) {
      const job = (mesh: BasicMesh) => () => pick(mesh, rays, firstHitOnly, side);
      const trials = leastTimes(peers.map(job), 2);
      const jobs = [ours, peers[trials.indexOf(Math.min(...trials))]].map(job);
      const [found, expected] = jobs.map((run) => run());
      const differing = found.filter((sum, at) => Math.abs(sum - expected[at]) > 1e-7 * sum);
      const milliseconds = leastTimes(jobs, 7);
      ratios.push(milliseconds[1] / milliseconds[0]);
      const rates = milliseconds.map((taken) => figure(RAYS / taken));
      rows.push([`${model.name}, ${name}`, ...rates, times(ratios.at(-1)!), `${differing.length}`]);
    }
    restoreRaycasts(ours);
  }
  printTable(
    'Raycaster, thousands of rays a second',
    ['Model', 'Boxwood', 'three-mesh-bvh', 'Ratio', 'Rays that differ'],
    [...rows, ['Geometric mean', '', '', times(geometricMean(ratios)), '']],
  );
}

type BasicMesh = Mesh<ReturnType<typeof geometryOf>, MeshBasicMaterial>;

/** With normals, as a lit mesh has, so that both libraries interpolate them. */
function meshOf(model: Model): BasicMesh {
  const geometry = geometryOf(model);
  geometry.computeVertexNormals();
  return new Mesh(geometry, new MeshBasicMaterial());
}

/** For each ray, the sum of the distances of its hits. */
function pick(mesh: BasicMesh, rays: Float64Array, firstOnly: boolean, side: Side): Float64Array {
  const raycaster = new Raycaster();
  raycaster.firstHitOnly = firstOnly;
  mesh.material.side = side;
  return answers(RAYS, (index) => {
    raycaster.ray.origin.fromArray(rays, 6 * index);
    raycaster.ray.direction.fromArray(rays, 6 * index + 3);
    return raycaster.intersectObject(mesh).reduce((sum, hit) => sum + hit.distance, 0);
  });
}
