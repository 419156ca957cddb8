// Runs in Node and in a page alike.

import { AabbTree, triangles } from 'boxwood-bvh';
import { MeshBVH } from 'three-mesh-bvh';
import { geometryOf, type Model } from '../model.js';
import { millisecondsOf } from '../timing.js';
import { overlapRaces } from './overlap-races.js';
import { pointRaces } from './point-races.js';
import type { Race, Result } from './race.js';
import { rayRaces } from './ray-races.js';
import { PEER_SETTINGS, peerTrees, timeContest, type Peer } from './time-contest.js';
import { Workload } from './workload.js';

export interface ModelReport {
  name: string;
  triangles: number;
  results: Result[];
  /** Beyond the caller's arrays, for each triangle. */
  bytes: { tree: number; withKernel: number; peer: number };
}

let isWarm = false;

export function runRaces(model: Model): ModelReport {
  const cold = isWarm ? [] : [coldBuild(model)];
  const tree = AabbTree.build(triangles(model));
  const peers = peerTrees(model);
  const workload = new Workload(model);
  const races = [rayRaces, pointRaces, overlapRaces].flatMap((make) => make(workload));
  // Every type of query runs first, so that shared code is as polymorphic as in a real program.
  for (const race of isWarm ? [] : races) {
    race.ours(tree);
    race.peer(peers[0].bvh);
  }
  isWarm = true;

  const results = [
    ...races.map((race) => timeRace(race, tree, peers)),
    timeBuild('build, against SAH', model, 'SAH 10'),
    timeBuild('build, against centre split', model, 'centre 10'),
    timeRace(refitRace(tree.size), tree, peers),
    ...cold,
  ];
  const { bytes, kernelBytes, primitives } = tree.stats();
  const peerBytes = MeshBVH.serialize(peers[0].bvh).roots[0].byteLength;
  tree.dispose();
  return {
    name: model.name,
    triangles: primitives,
    results,
    bytes: {
      tree: bytes / primitives,
      withKernel: (bytes + kernelBytes) / primitives,
      peer: peerBytes / primitives,
    },
  };
}

/** A small model is refitted many times, since a page's clock is coarse. */
function refitRace(size: number): Race {
  const repeats = Math.ceil(200_000 / size);
  const refit = (tree: AabbTree | MeshBVH): Float64Array => {
    for (let done = 0; done < repeats; done++) tree.refit();
    return new Float64Array();
  };
  return { name: 'refit', ours: refit, peer: refit };
}

function timeRace(race: Race, tree: AabbTree, peers: Peer[]): Result {
  return timeContest(race.name, {
    ours: () => race.ours(tree),
    peers: Object.fromEntries(peers.map(({ setting, bvh }) => [setting, () => race.peer(bvh)])),
  });
}

/** Ours includes the checks of the input and the kernel's copy. */
function timeBuild(name: string, model: Model, peerSetting: string, rounds = 4): Result {
  let [oursMs, peerMs] = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    const geometry = geometryOf(model);
    oursMs = Math.min(
      oursMs,
      millisecondsOf(() => AabbTree.build(triangles(model)).dispose()),
    );
    peerMs = Math.min(
      peerMs,
      millisecondsOf(() => new MeshBVH(geometry, PEER_SETTINGS[peerSetting])),
    );
  }
  return { name, oursMs, peerMs, peerSetting, queries: 0, differences: 0 };
}

const coldBuild = (model: Model): Result =>
  timeBuild('first build of the process', model, 'SAH 10', 1);
