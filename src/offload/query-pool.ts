import type { Remote } from 'comlink';
import { reportDeviation } from '../analysis/deviation/deviation.js';
import type {
  AlignOptions,
  Alignment,
  AnyTree,
  Clash,
  ClashOptions,
  ClashReport,
  Clearance,
  Coverage,
  CoverageOptions,
  Deviation,
  HealthOptions,
  HealthReport,
  SamplingOptions,
  WallThickness,
  thinnestWall,
} from '../analysis/index.js';
import { resolutionOf } from '../analysis/resolution.js';
import type { WeldOptions } from '../analysis/surface-of.js';
import type { PointBatch, RayBatch, RayOptions } from '../index.js';
import { countOf, readSkips } from '../tree/search/batches.js';
import { checkDistanceOptions, checkRayOptions } from '../tree/search/check-options.js';
import { joinColumns, sliceRange, splitIntoRanges, type Range } from './batch-ranges.js';
import { startEmbeddedWorker } from './embedded-worker.js';
import type { QueryArguments, QueryName, QueryResult, QueryService } from './query-service.js';
import type { WorkerFactory } from './running-worker.js';
import { sendTrees, type SendableTree } from './send-trees.js';
import { WorkerPool, type PoolOptions } from './worker-pool.js';

export interface QueryPoolOptions extends PoolOptions {
  /**
   * Makes a worker whose script calls `serveQueries()`.
   * @defaultValue A worker that is embedded in this package.
   */
  createWorker?: WorkerFactory;
}

export interface BatchOptions {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** The options of `QueryPool.anyHits` and `QueryPool.castRays`. */
export interface PoolRayOptions extends BatchOptions, Pick<RayOptions, 'near' | 'far' | 'side'> {
  /** One id for all the rays, or an array with an id for each. An id of -1 skips nothing. */
  skip?: number | ArrayLike<number>;
}

/**
 * The fraction of a deviation's progress that sampling takes. Finding the extremes takes the rest.
 */
const SAMPLING_WEIGHT = 0.6;

type Service = Remote<QueryService>;
type RayBatchName = 'castRays' | 'anyHits';
type BatchName =
  | RayBatchName
  | 'closestPoints'
  | 'containsPoints'
  | 'signedDistances'
  | 'signedOffsets'
  | 'unsignedOffsets';

const createEmbeddedWorker: WorkerFactory = async () => {
  const { default: script } = await import('../../workers/queries.ts?embedded');
  return startEmbeddedWorker(script, 'boxwood queries');
};

/**
 * Runs batches and analyses on several cores. Each method answers as the call of the same name
 * does. Each worker is sent a copy of a tree once. Leave trees and arrays unchanged until a call
 * settles.
 *
 * @example
 * const pool = new QueryPool();
 * const { ids, distances } = await pool.castRays(tree, rays, { signal });
 */
export class QueryPool {
  private readonly workers: WorkerPool<QueryService>;

  constructor({ createWorker = createEmbeddedWorker, ...options }: QueryPoolOptions = {}) {
    this.workers = new WorkerPool(createWorker, options);
  }

  castRays(
    tree: SendableTree,
    rays: ArrayLike<number>,
    options: PoolRayOptions & { barycentrics: true },
  ): Promise<Required<RayBatch>>;
  castRays(
    tree: SendableTree,
    rays: ArrayLike<number>,
    options?: PoolRayOptions & { barycentrics?: boolean },
  ): Promise<RayBatch>;
  castRays(
    tree: SendableTree,
    rays: ArrayLike<number>,
    options: PoolRayOptions = {},
  ): Promise<RayBatch> {
    return this.runRays('castRays', tree, rays, options);
  }

  async anyHits(
    tree: SendableTree,
    rays: ArrayLike<number>,
    options: PoolRayOptions = {},
  ): Promise<Uint8Array> {
    return (await this.runRays('anyHits', tree, rays, options)).values;
  }

  async closestPoints(
    tree: SendableTree,
    points: ArrayLike<number>,
    options: BatchOptions & { maxDistance?: number; skip?: number } = {},
  ): Promise<PointBatch> {
    checkDistanceOptions(options);
    const sent = { maxDistance: options.maxDistance, skip: sendableSkip(options.skip) };
    return this.runBatch('closestPoints', tree, points, options, () => sent);
  }

  async containsPoints(
    tree: SendableTree,
    points: ArrayLike<number>,
    options: BatchOptions = {},
  ): Promise<Uint8Array> {
    return (await this.runBatch('containsPoints', tree, points, options)).values;
  }

  async signedDistances(
    tree: SendableTree,
    points: ArrayLike<number>,
    options: BatchOptions = {},
  ): Promise<Float64Array> {
    return (await this.runBatch('signedDistances', tree, points, options)).values;
  }

  /** Runs in one worker. */
  wallThickness(
    tree: AnyTree,
    options: BatchOptions & SamplingOptions = {},
  ): Promise<WallThickness> {
    return this.run('wallThickness', [tree], [{ spacing: options.spacing }], options);
  }

  /** Runs in one worker. */
  thinnestWall(
    tree: AnyTree,
    options: BatchOptions & WeldOptions = {},
  ): Promise<ReturnType<typeof thinnestWall>> {
    return this.run('thinnestWall', [tree], [{ weld: options.weld }], options);
  }

  async deviation(
    reference: AnyTree,
    measured: AnyTree,
    { spacing, signal, onProgress }: BatchOptions & SamplingOptions = {},
  ): Promise<Deviation> {
    const [samples, vertices] = await Promise.all([
      this.run('deviationSamples', [measured], [{ spacing }], { signal }),
      this.run('vertexSamples', [reference], [], { signal }),
    ]);
    const { points } = samples;
    const halfway = (SAMPLING_WEIGHT * points.length) / (points.length + vertices.points.length);
    const stage = (from: number, to: number): BatchOptions => {
      return { signal, onProgress: (fraction) => onProgress?.(from + fraction * (to - from)) };
    };
    const { values } = await this.runBatch('signedOffsets', reference, points, stage(0, halfway));
    const back = await this.runBatch(
      'unsignedOffsets',
      measured,
      vertices.points,
      stage(halfway, SAMPLING_WEIGHT),
    );

    const extremes = await Promise.all([
      this.run('findExtremes', [measured, reference], [values, true], { signal }),
      this.run('findExtremes', [reference, measured], [back.values, false], { signal }),
    ]);
    const toReference = { values, ...extremes[0] };
    const fromReference = { ...back, ...extremes[1] };
    onProgress?.(1);
    const resolution = Math.max(resolutionOf(reference), resolutionOf(measured));
    return reportDeviation(samples, toReference, fromReference, resolution);
  }

  /** Runs in one worker. */
  align(
    reference: AnyTree,
    measured: AnyTree,
    options: BatchOptions & AlignOptions = {},
  ): Promise<Alignment> {
    return this.run('align', [reference, measured], [{ pairs: options.pairs }], options);
  }

  /** Runs in one worker. */
  coverage(
    reference: AnyTree,
    measured: AnyTree,
    options: BatchOptions & CoverageOptions = {},
  ): Promise<Coverage> {
    return this.run('coverage', [reference, measured], [{ radius: options.radius }], options);
  }

  /** Runs in one worker. */
  meshHealth(tree: AnyTree, options: BatchOptions & HealthOptions = {}): Promise<HealthReport> {
    const { limit, weld } = options;
    return this.run('meshHealth', [tree], [{ limit, weld }], options);
  }

  /** Runs in one worker. */
  async clashes(scene: AnyTree, options?: BatchOptions & ClashOptions): Promise<Clash[]> {
    return (await this.clashReport(scene, options)).clashes;
  }

  /** Runs in one worker. */
  clashReport(scene: AnyTree, options: BatchOptions & ClashOptions = {}): Promise<ClashReport> {
    const { tolerance, allowChordError } = options;
    return this.run('clashReport', [scene], [{ tolerance, allowChordError }], options);
  }

  /** Runs in one worker. */
  clearance(
    first: AnyTree,
    second: AnyTree,
    options: BatchOptions = {},
  ): Promise<Clearance | null> {
    return this.run('clearance', [first, second], [], options);
  }

  /** Runs in one worker. */
  shellClearance(
    tree: AnyTree,
    ids: [number, number],
    options: BatchOptions = {},
  ): Promise<Clearance | null> {
    return this.run('shellClearance', [tree], [ids], options);
  }

  /** Terminates the workers, and rejects every call, pending or later. */
  dispose(): void {
    this.workers.dispose();
  }

  /** Runs a query in one worker. */
  private run<Name extends QueryName>(
    name: Name,
    trees: SendableTree[],
    args: QueryArguments<Name>,
    { signal, onProgress }: BatchOptions,
  ): Promise<QueryResult<Name>> {
    const task = async (remote: Service): Promise<QueryResult<Name>> =>
      remote.run(name, await sendTrees(remote, trees), ...(args as unknown[])) as Promise<
        QueryResult<Name>
      >;
    return this.workers.call(task, { signal, onProgress: (_, fraction) => onProgress?.(fraction) });
  }

  private async runRays<Name extends RayBatchName>(
    name: Name,
    tree: SendableTree,
    rays: ArrayLike<number>,
    options: PoolRayOptions & { barycentrics?: boolean },
  ): Promise<QueryResult<Name>> {
    checkRayOptions(options);
    const { near, far, side, barycentrics } = options;
    const skip = sendableSkip(options.skip);
    const skips = readSkips(skip, countOf(rays, 2 * tree.source.dimensions, 'ray'));
    return this.runBatch(name, tree, rays, options, (range) => {
      return { near, far, side, barycentrics, skip: skips ? sliceRange(skips, 1, range) : skip };
    });
  }

  /** Splits a batch of rays or points into ranges, and runs each in the next free worker. */
  private async runBatch<Name extends BatchName>(
    name: Name,
    tree: SendableTree,
    numbers: ArrayLike<number>,
    { signal, onProgress }: BatchOptions,
    optionsOf?: (range: Range) => object,
  ): Promise<QueryResult<Name>> {
    const { revision, source } = tree;
    const kind = name === 'castRays' || name === 'anyHits' ? 'ray' : 'point';
    const stride = kind === 'ray' ? 2 * source.dimensions : source.dimensions;
    const ranges = splitIntoRanges(countOf(numbers, stride, kind), this.workers.size);
    const run = async (remote: Service, range: Range): Promise<QueryResult<Name>> => {
      if (tree.revision !== revision) throw new Error('The tree changed during the batch');
      const keys = await sendTrees(remote, [tree]);
      const args = [sliceRange(numbers, stride, range), optionsOf?.(range)];
      return remote.runRange(name, keys, range.start, ...args) as Promise<QueryResult<Name>>;
    };
    return joinColumns(await this.workers.map(ranges, run, { signal, onProgress }));
  }
}

function sendableSkip<Skip>(skip: Skip): Skip {
  if (typeof skip === 'function') throw new TypeError('A skip function cannot run in a worker');
  return skip;
}
