import type { AabbTree } from 'boxwood-bvh';
import type { MeshBVH } from 'three-mesh-bvh';
import type { Workload } from './workload.js';

/** One job done by both libraries. Each returns a number for each query, and they are compared. */
export interface Race {
  name: string;
  ours(tree: AabbTree): ArrayLike<number>;
  peer(bvh: MeshBVH): ArrayLike<number>;
}

export type RaceMaker = (workload: Workload) => Race[];

/** One row of the report. */
export interface Result {
  name: string;
  oursMs: number;
  peerMs: number;
  peerSetting: string;
  queries: number;
  /** Queries whose answers differ. */
  differences: number;
}

export function answers(count: number, answer: (index: number) => number): Float64Array {
  const all = new Float64Array(count);
  for (let index = 0; index < count; index++) all[index] = answer(index);
  return all;
}
