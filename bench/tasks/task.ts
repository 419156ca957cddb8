import type { AabbTree } from 'boxwood-bvh';
import type { MeshBVH } from 'three-mesh-bvh';
import type { Model } from '../model.js';
import type { Workload } from '../races/workload.js';

/** One way of doing a task. It returns a number for each query, and these are compared. */
export interface Contender {
  (): ArrayLike<number>;
  /** Undoes what a run changed. It is not timed. */
  reset?: () => void;
}

export interface Contest {
  ours: Contender;
  /** The peer's ways of doing the task, by name. The fastest of them counts. */
  peers: Record<string, Contender>;
  /** Answers may differ by this fraction. @defaultValue 1e-7 */
  tolerance?: number;
}

/** A model with a tree of each library. A task that changes the model must reset it. */
export interface TaskContext {
  model: Model;
  workload: Workload;
  tree: AabbTree;
  /** Calls `make` with a tree for each of the peer's build settings. */
  eachPeer: (make: (bvh: MeshBVH) => Contender) => Record<string, Contender>;
}

/** Something that users do with a BVH. It runs on each model that suits it, or once on input of its own. */
export type Task =
  | { name: string; onModel: (context: TaskContext) => Contest | null }
  | { name: string; alone: () => Contest | Promise<Contest> };
