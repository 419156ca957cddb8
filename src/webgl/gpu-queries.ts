import pointsMain from '../../shaders/queries/points.glsl?raw';
import raysMain from '../../shaders/queries/rays.glsl?raw';
import {
  NearestFilter,
  RGBAIntegerFormat,
  UnsignedIntType,
  WebGLRenderTarget,
  type WebGLRenderer,
} from 'three';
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
import type { AabbTree, SceneTree } from '../index.js';
import { MULTIPLE_TARGETS_REVISION, checkRenderer } from './check-renderer.js';
import { Pass } from './pass.js';
import { wordTexture } from './record-texture.js';
import { closestPointGlsl, rayCastGlsl } from './tree-glsl.js';
import { TreeTextures } from './tree-textures.js';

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
  private readonly queries = wordTexture(
    new Uint32Array(this.input.buffer),
    BATCH_SIDE * 2,
    BATCH_SIDE,
  );
  /** Each query is one pixel. A draw covers one or more whole rows. */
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
    checkRenderer('GpuQueries', renderer, MULTIPLE_TARGETS_REVISION);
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
    const batch = new QueryBatch('ray', rays, options);
    return this.run(this.rayPass.define({ ANY_HIT: 'false' }), batch);
  }

  /** 1 for each ray that hits anything, and 0 for the others. */
  anyHits(rays: ArrayLike<number>, options?: GpuQueryOptions): Uint8Array {
    const batch = new QueryBatch('ray', rays, options);
    return hitFlags(this.run(this.rayPass.define({ ANY_HIT: 'true' }), batch));
  }

  /** The closest point of the triangles to each point. */
  closestPoints(points: ArrayLike<number>, options?: GpuQueryOptions): GpuClosestPoints {
    const batch = new QueryBatch('point', points, options);
    return { ...this.run(this.pointPass, batch), points: batch.points };
  }

  dispose(): void {
    for (const part of [this.textures, this.rayPass, this.pointPass, this.queries, this.target]) {
      part.dispose();
    }
  }

  private run(pass: Pass, batch: QueryBatch): GpuHits {
    this.textures.update();
    const origin = this.textures.origin.toArray();
    for (let first = 0; first < batch.size;) {
      const count = Math.min(batch.size - first, this.sizers.get(pass)!.rows * BATCH_SIDE);
      batch.writeQueries(first, count, origin, this.input);
      this.queries.needsUpdate = true;
      this.runBatch(pass, count);
      batch.readHits(first, count, this.output.buffer);
      if (pass === this.pointPass) {
        this.read(count, 1);
        batch.readPoints(first, count, origin, this.output.buffer);
      }
      first += count;
    }
    return batch.hits;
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

  private read(count: number, attachment: number): void {
    const { renderer, target, output } = this;
    const rows = Math.ceil(count / BATCH_SIDE);
    renderer.readRenderTargetPixels(target, 0, 0, BATCH_SIDE, rows, output, undefined, attachment);
    if (renderer.getContext().isContextLost()) {
      throw new Error('The WebGL context was lost before the GPU answered');
    }
  }
}
