import {
  NearestFilter,
  RGBAIntegerFormat,
  UnsignedIntType,
  Vector3,
  WebGLRenderTarget,
  type WebGLRenderer,
} from 'three';
import pointsMain from '../../shaders/queries/points.glsl?raw';
import raysMain from '../../shaders/queries/rays.glsl?raw';
import type { AabbTree, SceneTree } from '../index.js';
import { BatchSizer } from './batch-sizer.js';
import { Pass } from './pass.js';
import { wordTexture } from './record-texture.js';
import { closestPointGlsl, rayCastGlsl } from './tree-glsl.js';
import { TreeTextures } from './tree-textures.js';

/**
 * Each query is one pixel of a square target with this side. A draw covers one or more whole rows.
 */
const BATCH_SIDE = 256;
const QUERY_WORDS = 8;

/**
 * Options that only the CPU supports. Ignoring one would silently give wrong answers, so they
 * throw.
 */
const CPU_OPTIONS = ['near', 'far', 'side', 'skip', 'maxDistance'];

export interface GpuQueryOptions {
  /** The nodes visited and the triangles tested are added to this. */
  counts?: { nodes: number; primitives: number };
}

/** One entry for each query. A miss is -1 and Infinity. */
export interface GpuHits {
  ids: Int32Array;
  distances: Float32Array;
}

export interface GpuClosestPoints extends GpuHits {
  /** Three numbers for each query; NaN where there is no triangle. */
  points: Float64Array;
}

function countQueries(values: ArrayLike<number>, stride: number): number {
  if (values.length % stride === 0) return values.length / stride;
  const what = stride === 6 ? 'ray' : 'point';
  throw new RangeError(`Expected ${stride} numbers for each ${what}, but got ${values.length}`);
}

/**
 * Runs batches of queries through the GLSL and reads the answers back. It works in float32, so
 * distances differ from the CPU's by rounding, and ids may differ at ties. Each call waits for the
 * GPU. The first of each kind compiles a shader, and throws with the driver's log if that fails.
 *
 * @example
 * const { ids, distances } = new GpuQueries(renderer, tree).castRays([0, 0, 5, 0, 0, -1]);
 */
export class GpuQueries {
  private readonly textures: TreeTextures;
  private readonly rayPass: Pass;
  private readonly pointPass: Pass;
  private readonly sizers = new Map<Pass, BatchSizer>();
  private readonly input = new Float32Array(BATCH_SIDE ** 2 * QUERY_WORDS);
  private readonly output = new Uint32Array(BATCH_SIDE ** 2 * 4);
  private readonly outputFloats = new Float32Array(this.output.buffer);
  private readonly queries = wordTexture(
    new Uint32Array(this.input.buffer),
    BATCH_SIDE * 2,
    BATCH_SIDE,
  );
  private readonly target = new WebGLRenderTarget(BATCH_SIDE, BATCH_SIDE, {
    count: 2,
    format: RGBAIntegerFormat,
    type: UnsignedIntType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
    depthBuffer: false,
  });

  /** @throws RangeError if the model is too large for the GPU's textures. */
  constructor(
    private readonly renderer: WebGLRenderer,
    tree: AabbTree | SceneTree,
  ) {
    this.textures = new TreeTextures(renderer, tree);
    this.rayPass = new Pass(renderer, rayCastGlsl + raysMain);
    this.pointPass = new Pass(renderer, closestPointGlsl + pointsMain);
    for (const pass of [this.rayPass, this.pointPass]) {
      this.textures.attach(pass.set({ queries: this.queries }).material);
      this.sizers.set(pass, new BatchSizer(BATCH_SIDE));
    }
  }

  /** The first hit of each ray, given as an origin and a direction of any length. */
  castRays(rays: ArrayLike<number>, options?: GpuQueryOptions): GpuHits {
    return this.run(this.rayPass.define({ ANY_HIT: 'false' }), rays, 6, options);
  }

  /** 1 for each ray that hits anything, and 0 for the others. */
  anyHits(rays: ArrayLike<number>, options?: GpuQueryOptions): Uint8Array {
    const { ids } = this.run(this.rayPass.define({ ANY_HIT: 'true' }), rays, 6, options);
    return Uint8Array.from(ids, (id) => Number(id >= 0));
  }

  /** The closest point of the triangles to each point. */
  closestPoints(points: ArrayLike<number>, options?: GpuQueryOptions): GpuClosestPoints {
    const closest = new Float64Array(countQueries(points, 3) * 3);
    const hits = this.run(this.pointPass, points, 3, options, (first, count) => {
      this.read(count, 1);
      const point = new Vector3();
      for (let query = 0; query < count; query++) {
        point.fromArray(this.outputFloats, query * 4).add(this.textures.origin);
        point.toArray(closest, (first + query) * 3);
      }
    });
    hits.ids.forEach((id, query) => id < 0 && closest.fill(NaN, query * 3, query * 3 + 3));
    return { ...hits, points: closest };
  }

  dispose(): void {
    for (const part of [this.textures, this.rayPass, this.pointPass, this.queries, this.target]) {
      part.dispose();
    }
  }

  private run(
    pass: Pass,
    values: ArrayLike<number>,
    stride: number,
    options: GpuQueryOptions = {},
    afterBatch?: (first: number, count: number) => void,
  ): GpuHits {
    const refused = CPU_OPTIONS.find((name) => name in options);
    if (refused) throw new TypeError(`GpuQueries takes no ${refused}: ask the tree itself`);
    const { counts } = options;
    const total = countQueries(values, stride);
    this.textures.update();
    const hits = { ids: new Int32Array(total), distances: new Float32Array(total) };
    for (let first = 0; first < total;) {
      const count = Math.min(total - first, this.sizers.get(pass)!.rows * BATCH_SIDE);
      this.write(values, stride, first, count);
      this.runBatch(pass, count);
      for (let query = 0; query < count; query++) {
        const id = this.output[query * 4] | 0;
        hits.ids[first + query] = id;
        hits.distances[first + query] = id < 0 ? Infinity : this.outputFloats[query * 4 + 1];
        if (counts) counts.nodes += this.output[query * 4 + 2];
        if (counts) counts.primitives += this.output[query * 4 + 3];
      }
      afterBatch?.(first, count);
      first += count;
    }
    return hits;
  }

  /** Draws and reads back. One query may test every triangle, so the next draw is sized by this. */
  private runBatch(pass: Pass, count: number): void {
    const rows = Math.ceil(count / BATCH_SIDE);
    const start = performance.now();
    this.target.viewport.set(0, 0, Math.min(count, BATCH_SIDE), rows);
    pass.draw(this.target);
    this.read(count, 0);
    this.sizers.get(pass)!.record(rows, performance.now() - start);
  }

  private write(values: ArrayLike<number>, stride: number, first: number, count: number): void {
    const vector = new Vector3();
    for (let query = 0; query < count; query++) {
      const start = (first + query) * stride;
      const record = query * QUERY_WORDS;
      vector.fromArray(values, start).sub(this.textures.origin).toArray(this.input, record);
      if (stride === 3) continue;
      vector.fromArray(values, start + 3).normalize();
      vector.toArray(this.input, record + 4);
    }
    this.queries.needsUpdate = true;
  }

  private read(count: number, attachment: number): void {
    const { renderer, target, output } = this;
    const rows = Math.ceil(count / BATCH_SIDE);
    renderer.readRenderTargetPixels(target, 0, 0, BATCH_SIDE, rows, output, undefined, attachment);
    if (renderer.getContext().isContextLost()) {
      throw new Error('The WebGL context was lost before the GPU answered');
    }
  }
}
