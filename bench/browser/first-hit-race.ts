import * as THREE from 'three';
import { CENTER, MeshBVH, SAH } from 'three-mesh-bvh';
import { geometryOf, type Model } from '../model.js';
import { Workload } from '../races/workload.js';

export interface FirstHitRace {
  rays: string;
  /** Rays a second. */
  ours: number;
  peer: number;
  peerSetting: string;
  /** Rays on whose hit or distance the two differ. */
  disagreements: number;
}

/** A shader that is ready to trace. It resolves with a distance for each ray, or -1 for a miss. */
export interface Contender {
  name: string;
  trace(): Promise<Float32Array>;
}

export const SIDE = 256;
const ROUNDS = 5;
const LEAF_SIZES = [1, 2, 4, 10, 16];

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

/** three-mesh-bvh's tree at each of the settings that might be its best. */
export function peerTrees(model: Model): { name: string; bvh: MeshBVH }[] {
  return Object.entries({ SAH, CENTER }).flatMap(([split, strategy]) =>
    LEAF_SIZES.map((targetLeafSize) => ({
      name: `${split}, leaves of ${targetLeafSize}`,
      bvh: new MeshBVH(geometryOf(model), { strategy, targetLeafSize }),
    })),
  );
}

/** The least time of each contender. They take turns, so that a busy spell of the machine hits all. */
async function leastTraceTimes(contenders: Contender[]): Promise<number[]> {
  const least = contenders.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, contender] of contenders.entries()) {
      const start = performance.now();
      await contender.trace();
      least[at] = Math.min(least[at], performance.now() - start);
    }
  }
  return least;
}

/**
 * Races each of our shaders against the fastest of the peer's, on two sets of rays.
 *
 * @param loadRays Gives the shaders their rays, as two rows of four floats for each.
 */
export async function raceContenders(
  model: Model,
  ours: Contender[],
  peers: Contender[],
  loadRays: (rows: Float32Array) => void,
): Promise<FirstHitRace[]> {
  const workload = new Workload(model);
  const sets = { primary: primaryRays(workload), incoherent: workload.rays(SIDE * SIDE) };
  const races: FirstHitRace[] = [];
  for (const [name, rays] of Object.entries(sets)) {
    const rows = new Float32Array((rays.length / 3) * 4);
    rays.forEach((value, at) => (rows[at + Math.floor(at / 3)] = value));
    loadRays(rows);
    const times = await leastTraceTimes([...ours, ...peers]);
    const peerTimes = times.slice(ours.length);
    const best = peerTimes.indexOf(Math.min(...peerTimes));
    const peerHits = await peers[best].trace();
    const differs = (distance: number, ray: number): boolean =>
      Math.abs(distance - peerHits[ray]) > 1e-4 * workload.diagonal;
    for (const [at, contender] of ours.entries()) {
      races.push({
        rays: `${name} rays on ${contender.name}`,
        ours: (1000 * SIDE * SIDE) / times[at],
        peer: (1000 * SIDE * SIDE) / peerTimes[best],
        peerSetting: peers[best].name,
        disagreements: (await contender.trace()).filter(differs).length,
      });
    }
  }
  return races;
}
