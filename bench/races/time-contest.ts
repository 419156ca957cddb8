import { AVERAGE, CENTER, MeshBVH, SAH, type BVHOptions } from 'three-mesh-bvh';
import { geometryOf, type Model } from '../model.js';
import type { Contender, Contest } from '../tasks/task.js';
import { leastTimes } from '../timing.js';
import type { Result } from './race.js';

/** Each row takes whichever of these is fastest for it. None is indirect, which is slower. */
export const PEER_SETTINGS: Record<string, BVHOptions> = {
  'SAH 10': { strategy: SAH, targetLeafSize: 10 },
  'SAH 4': { strategy: SAH, targetLeafSize: 4 },
  'SAH 1': { strategy: SAH, targetLeafSize: 1 },
  'centre 10': { strategy: CENTER, targetLeafSize: 10 },
  'centre 4': { strategy: CENTER, targetLeafSize: 4 },
  'average 4': { strategy: AVERAGE, targetLeafSize: 4 },
};

export interface Peer {
  setting: string;
  bvh: MeshBVH;
}

export const peerTrees = (model: Model): Peer[] =>
  Object.entries(PEER_SETTINGS).map(([setting, options]) => ({
    setting,
    bvh: new MeshBVH(geometryOf(model), options),
  }));

/** Finds the peer's fastest way, and then times that and ours in turn. */
export function timeContest(name: string, { ours, peers, tolerance = 1e-7 }: Contest): Result {
  const trials = leastTimes(Object.values(peers), 2);
  const trial = Math.min(...trials);
  const [peerSetting, peer] = Object.entries(peers)[trials.indexOf(trial)];
  const [found, expected] = [ours, peer].map(answersOf);
  const [oursMs, peerMs] = leastTimes([ours, peer], trial < 20 ? 12 : trial < 200 ? 6 : 3);
  const differs = (value: number, at: number): boolean =>
    value !== expected[at] &&
    !(
      Math.abs(value - expected[at]) <=
      tolerance * Math.min(Math.abs(value), Math.abs(expected[at]))
    );
  const differences = found.filter(differs).length + Math.max(expected.length - found.length, 0);
  return { name, oursMs, peerMs, peerSetting, queries: found.length, differences };
}

function answersOf(contender: Contender): number[] {
  const answers = Array.from(contender());
  contender.reset?.();
  return answers;
}
