import { Fn, If, bitcast, instanceIndex, storage, uniform, uvec4 } from 'three/tsl';
import {
  StorageBufferAttribute,
  type ComputeNode,
  type Node,
  type WebGPURenderer,
} from 'three/webgpu';
import { BatchSizer } from '../gpu/batch-sizer.js';
import {
  BATCH_SIDE,
  QUERY_WORDS,
  QueryBatch,
  hitFlags,
  type GpuClosestPoints,
  type GpuHits,
  type GpuQueryOptions,
} from '../gpu/query-batch.js';
import { ROW_BYTES, ROW_WORDS } from '../gpu/record-array.js';
import type { AabbTree, SceneTree } from '../index.js';
import { deviceOf, type Device } from './device-of.js';
import { rowAttribute } from './record-buffer.js';
import { TreeBuffers } from './tree-buffers.js';

/** With 64 queries in a workgroup, this stays far below the 65,535 workgroups that WebGPU allows. */
const MAX_QUERIES = BATCH_SIDE ** 2;

type QueryKind = 'firstHit' | 'anyHit' | 'closestPoint';

/** Importing `floatBitsToUint` would stop this file from loading on an older three.js. */
const bitsOf = <Type extends string>(value: Node, type: Type): Node<Type> =>
  bitcast(value, type) as unknown as Node<Type>;

/**
 * Runs batches of queries through the WGSL and reads the answers back. It works in float32, so
 * distances differ from the CPU's by rounding, and ids may differ at ties. Calls run one after
 * another, each on the tree as it is when its turn comes.
 *
 * @example
 * const { ids, distances } = await new GpuQueries(renderer, tree).castRays([0, 0, 5, 0, 0, -1]);
 */
export class GpuQueries {
  private readonly device: Device;
  private readonly buffers: TreeBuffers;
  private readonly shaders = new Map<QueryKind, { kernel: ComputeNode; sizer: BatchSizer }>();
  private readonly input = new Float32Array(MAX_QUERIES * QUERY_WORDS);
  private readonly queries = new StorageBufferAttribute(this.input, ROW_WORDS);
  /** The number of the dispatch that wrote it, then a row for each hit, then one for each point. */
  private readonly answers = rowAttribute(1 + 2 * MAX_QUERIES);
  private readonly dispatches = uniform(0, 'uint');
  private readonly firstPointRow = uniform(0, 'uint');
  private lastCall: Promise<unknown> = Promise.resolve();
  private isDisposed = false;

  /**
   * @param renderer One whose `init` has finished.
   * @throws RangeError if the model is too large for the GPU's storage buffers.
   */
  constructor(
    private readonly renderer: WebGPURenderer,
    tree: AabbTree | SceneTree,
  ) {
    this.device = deviceOf('GpuQueries', renderer);
    this.buffers = new TreeBuffers(renderer, tree, { relative: true });
  }

  /** The first hit of each ray, given as an origin and a direction of any length. */
  async castRays(rays: ArrayLike<number>, options?: GpuQueryOptions): Promise<GpuHits> {
    return (await this.enqueue('firstHit', rays, options)).hits;
  }

  /** 1 for each ray that hits anything, and 0 for the others. */
  async anyHits(rays: ArrayLike<number>, options?: GpuQueryOptions): Promise<Uint8Array> {
    return hitFlags((await this.enqueue('anyHit', rays, options)).hits);
  }

  /** The closest point of the triangles to each point. */
  async closestPoints(
    points: ArrayLike<number>,
    options?: GpuQueryOptions,
  ): Promise<GpuClosestPoints> {
    const batch = await this.enqueue('closestPoint', points, options);
    return { ...batch.hits, points: batch.points };
  }

  /** Frees the buffers. Calls that have work left to send to the GPU are rejected. */
  dispose(): void {
    this.isDisposed = true;
    for (const { kernel } of this.shaders.values()) kernel.dispose();
    for (const part of [this.buffers, this.queries, this.answers]) part.dispose();
  }

  /** The values are copied, so that the caller may reuse the array at once. */
  private enqueue(
    kind: QueryKind,
    values: ArrayLike<number>,
    options?: GpuQueryOptions,
  ): Promise<QueryBatch> {
    const shape = kind === 'closestPoint' ? 'point' : 'ray';
    const batch = new QueryBatch(shape, new Float64Array(values), options);
    const call = this.lastCall.then(() => this.run(kind, batch));
    this.lastCall = call.catch(() => {});
    return call;
  }

  /** One query may test every triangle, so the time of each dispatch sets the size of the next. */
  private async run(kind: QueryKind, batch: QueryBatch): Promise<QueryBatch> {
    this.assertUsable();
    this.buffers.update();
    const origin = this.buffers.origin.toArray();
    const { kernel, sizer } = this.shaderFor(kind);
    for (let first = 0; first < batch.size;) {
      const count = Math.min(batch.size - first, sizer.rows * BATCH_SIDE);
      const hasPoints = kind === 'closestPoint';
      batch.writeQueries(first, count, origin, this.input);
      const start = performance.now();
      const rows = await this.dispatch(kernel, count, hasPoints ? 2 * count : count);
      sizer.record(Math.ceil(count / BATCH_SIDE), performance.now() - start);
      batch.readHits(first, count, rows);
      if (hasPoints) batch.readPoints(first, count, origin, rows.slice(count * ROW_BYTES));
      first += count;
    }
    return batch;
  }

  /**
   * three.js only logs a shader that fails, and the buffer then holds older answers. So each
   * dispatch writes its own number, and a wrong number is an error.
   */
  private async dispatch(kernel: ComputeNode, count: number, rows: number): Promise<ArrayBuffer> {
    const { renderer, device, queries, answers } = this;
    this.assertUsable();
    queries.clearUpdateRanges();
    queries.addUpdateRange(0, count * QUERY_WORDS);
    queries.needsUpdate = true;
    kernel.count = count;
    this.firstPointRow.value = 1 + count;
    const number = ++this.dispatches.value;

    let fault;
    device.pushErrorScope('validation');
    try {
      void renderer.compute(kernel);
    } finally {
      fault = device.popErrorScope().catch(() => null);
    }
    const bytes = await renderer
      .getArrayBufferAsync(answers, null, 0, (1 + rows) * ROW_BYTES)
      .catch((cause: unknown) => {
        throw new Error('The WebGPU device was lost before it answered', { cause });
      });
    if (new Uint32Array(bytes)[0] === number) return bytes.slice(ROW_BYTES);
    const reason = (await fault)?.message ?? 'three.js has logged the reason';
    throw new Error(`The graphics driver could not run a shader: ${reason}`);
  }

  private assertUsable(): void {
    if (this.isDisposed) throw new Error('This GpuQueries has been disposed');
  }

  private shaderFor(kind: QueryKind): { kernel: ComputeNode; sizer: BatchSizer } {
    let shader = this.shaders.get(kind);
    shader ??= { kernel: this.kernelFor(kind), sizer: new BatchSizer(BATCH_SIDE) };
    this.shaders.set(kind, shader);
    return shader;
  }

  private kernelFor(kind: QueryKind): ComputeNode {
    const { buffers } = this;
    const queries = storage(this.queries, 'vec4').toReadOnly();
    const answers = storage(this.answers, 'uvec4');
    const queryRow = (row: number): Node<'vec3'> =>
      queries.element(instanceIndex.mul(QUERY_WORDS / ROW_WORDS).add(row)).xyz;
    const main = Fn(() => {
      const hit =
        kind === 'closestPoint'
          ? buffers.closestPoint(queryRow(0))
          : buffers[kind](queryRow(0), queryRow(1));
      const { id, distance, nodesVisited, trianglesTested } = hit;
      answers
        .element(instanceIndex.add(1))
        .assign(uvec4(id.toUint(), bitsOf(distance, 'uint'), nodesVisited, trianglesTested));
      if (kind === 'closestPoint') {
        answers
          .element(instanceIndex.add(this.firstPointRow))
          .assign(uvec4(bitsOf(hit.point, 'uvec3'), 0));
      }
      If(instanceIndex.equal(0), () => void answers.element(0).assign(uvec4(this.dispatches)));
    });
    return main().compute(MAX_QUERIES);
  }
}
