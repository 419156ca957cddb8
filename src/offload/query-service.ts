import { transfer } from 'comlink';
import { deviationSamples, vertexSamples } from '../analysis/deviation/deviation.js';
import { findExtremes } from '../analysis/deviation/extremes.js';
import { fastestQueriesOf } from '../analysis/fastest-queries.js';
import {
  align,
  clashReport,
  clearance,
  coverage,
  meshHealth,
  shellClearance,
  signedOffsets,
  thinnestWall,
  wallThickness,
  type AlignOptions,
  type AnyTree,
  type ClashOptions,
  type HealthOptions,
  type SamplingOptions,
} from '../analysis/index.js';
import type { WeldOptions } from '../analysis/surface-of.js';
import type { CastRaysOptions, DistanceOptions, RayBatchOptions } from '../index.js';
import { BatchError } from '../tree/search/batches.js';
import { exposeService, reportProgress } from './expose-service.js';
import { transferList } from './transfer-list.js';
import { TreeShelf } from './tree-shelf.js';

const onProgress = (fraction: number): void => reportProgress('analysing', fraction);

/** What a pool's workers can run. Each takes its trees first, and returns an object or null. */
const QUERIES = {
  castRays: (tree: AnyTree, rays: Float64Array, options: CastRaysOptions) =>
    tree.castRays(rays, options),
  anyHits: (tree: AnyTree, rays: Float64Array, options: RayBatchOptions) => ({
    values: tree.anyHits(rays, options),
  }),
  containsPoints: (tree: AnyTree, points: Float64Array) => ({
    values: tree.containsPoints(points),
  }),
  signedDistances: (tree: AnyTree, points: Float64Array) => ({
    values: tree.signedDistances(points),
  }),
  closestPoints: (tree: AnyTree, points: Float64Array, options: DistanceOptions) =>
    tree.closestPoints(points, options),
  signedOffsets: (tree: AnyTree, points: Float64Array) => ({ values: signedOffsets(tree, points) }),
  unsignedOffsets: (tree: AnyTree, points: Float64Array) => ({
    values: fastestQueriesOf(tree).closestPoints(points).distances,
  }),
  vertexSamples: (tree: AnyTree) => ({ points: vertexSamples(tree) }),
  wallThickness: (tree: AnyTree, options: SamplingOptions) =>
    wallThickness(tree, { ...options, onProgress }),
  thinnestWall: (tree: AnyTree, options: WeldOptions) =>
    thinnestWall(tree, { ...options, onProgress }),
  meshHealth: (tree: AnyTree, options: HealthOptions) =>
    meshHealth(tree, { ...options, onProgress }),
  align: (reference: AnyTree, measured: AnyTree, options: AlignOptions) =>
    align(reference, measured, { ...options, onProgress }),
  coverage,
  clashReport: (tree: AnyTree, options: ClashOptions) =>
    clashReport(tree, { ...options, onProgress }),
  deviationSamples,
  findExtremes,
  clearance,
  shellClearance,
};

type AfterTrees<Args> = Args extends [AnyTree, ...infer Rest] ? AfterTrees<Rest> : Args;

export type QueryName = keyof typeof QUERIES;
/** The arguments of a query that follow its trees. */
export type QueryArguments<Name extends QueryName> = AfterTrees<Parameters<(typeof QUERIES)[Name]>>;
export type QueryResult<Name extends QueryName> = ReturnType<(typeof QUERIES)[Name]>;

export class QueryService extends TreeShelf {
  /** The typed arrays of the result, and of its `cells`, are transferred rather than copied. */
  run(name: QueryName, keys: number[], ...args: unknown[]): unknown {
    const query = QUERIES[name] as (...args: unknown[]) => { cells?: object } | null;
    const result = query(...keys.map((key) => this.treeAt(key)), ...args);
    if (!result) return null;
    return transfer(result, transferList([result, result.cells ?? {}].flatMap(Object.values)));
  }

  /** Runs the range of a batch that begins at `start`. An error gives the index in the whole batch. */
  runRange(name: QueryName, keys: number[], start: number, ...args: unknown[]): unknown {
    try {
      return this.run(name, keys, ...args);
    } catch (error) {
      if (!(error instanceof BatchError)) throw error;
      throw new BatchError(error.kind, start + error.index, error.cause);
    }
  }
}

/** Call this in a worker script of your own to make it serve a {@link QueryPool}. */
export function serveQueries(): void {
  exposeService(new QueryService());
}
